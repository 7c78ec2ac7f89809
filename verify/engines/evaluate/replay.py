"""Running the steps of a proof on one case."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from verify.engines.evaluate.interpreter import Env, Interpreter
from verify.engines.evaluate.primitives import read
from verify.frozen import frozen
from verify.language import build, walk
from verify.language.claims import (
    Assert,
    Cases,
    Claim,
    Each,
    Inline,
    Name,
    Pick,
    Step,
    Use,
    Witness,
)
from verify.language.tree import Comprehension, Expr, Pattern, Var
from verify.language.types import ListType
from verify.language.values import Undecided, Undefined, Value, brief_value


@frozen
class FalseStep:
    step: int  # its place in `walk.all_steps`
    text: str  # the part of it that is false
    cause: str  # empty if it is plainly false
    where: dict[str, str]  # the parameters, and what was looped over or picked
    values: dict[str, str]  # other names that it uses
    # False in a branch that may never be taken, since its condition could not be decided.
    certain: bool


@frozen
class _Path:
    env: Env
    chosen: tuple[Var, ...]
    certain: bool = True


@dataclass
class Trace:
    reached: set[int] = field(default_factory=set)
    false_steps: list[FalseStep] = field(default_factory=list)


# A pick keeps a copy of the names for each of its values, where a `for` needs one at a time.
_STEPS_PER_PICK = 20


class _Stop(Exception):
    """A step is certainly false, so there is no need to go on."""


class Replayer:
    def __init__(self, claim: Claim, lemmas: Mapping[str, Claim], interpreter: Interpreter) -> None:
        self._claim, self._lemmas, self._interpreter = claim, lemmas, interpreter
        self._index = {step: i for i, step in enumerate(walk.all_steps(claim.proof))}
        self._demands: dict[Step, list[tuple[Expr, str]]] = {}
        self._lists: dict[Step, Expr] = {}
        self._binds = {step for step in self._index if walk.names_bound([step])}
        self._trace = Trace()

    def replay(self, env: Env) -> Trace:
        self._trace = Trace()
        with suppress(_Stop):
            self._block(self._claim.proof, _Path(env, self._claim.free))
        return self._trace

    def _block(self, steps: Sequence[Step], start: _Path) -> list[_Path]:
        paths = [start]
        for step in steps:
            if paths:
                self._trace.reached.add(self._index[step])
            paths = [after for path in paths for after in self._guarded(step, path)]
        return paths

    def _guarded(self, step: Step, path: _Path) -> list[_Path]:
        try:
            return self._step(step, path)
        except Undefined as error:
            return self._fail(step, path, None, f"it is undefined: {error}")
        except Undecided:
            # Without its value the rest of this path cannot be followed.
            return [] if isinstance(step, Name | Pick) else [path]

    def _step(self, step: Step, path: _Path) -> list[_Path]:
        evaluate = self._interpreter.evaluate
        match step:
            case Name():
                return [_bind(path, step.pattern, evaluate(step.value, path.env))]
            case Cases():
                return self._cases(step, path)
            case Each():
                for item in evaluate(step.items, path.env):
                    self._interpreter.meter.spend(1 + len(path.env) // 8)
                    self._block(step.body, _choose(path, step.pattern, item))
                return [path]
            case Pick():
                return self._pick(step, path)
        if step not in self._demands:
            self._demands[step] = self._demands_of(step)
        for fact, cause in self._demands[step]:
            try:
                failing = self._interpreter.failing_part(fact, path.env)
            except Undecided:
                continue
            if failing:
                undefined = failing[1] and f"it is undefined: {failing[1]}"
                return self._fail(step, path, fact, undefined or cause)
        if isinstance(step, Inline):
            values = tuple(evaluate(arg, path.env) for arg in step.args)
            self._block(step.body, _bind(path, step.params, values))
        return [path]

    def _demands_of(self, step: Step) -> list[tuple[Expr, str]]:
        """What must be true at a step, and what to say if it is not."""
        match step:
            case Assert():
                return [(link, "") for link in step.links]
            case Witness():
                return [(build.instance(step.goal, step.values), "these values are no witness")]
            case Inline():
                return _conditions(step.name, step.params, step.args, step.given)
            case Use():
                inductive = step.claim == self._claim.id
                lemma = self._claim if inductive else self._lemmas[step.claim]
                stated = step.instance or lemma
                demands = _conditions(lemma.name, stated.params, step.args, stated.given)
                if inductive and lemma.measure:
                    smaller = build.descends(lemma.params, step.args, lemma.measure, lemma.measure)
                    demands.append((smaller, "the measure does not fall, or falls below 0"))
                return demands
        raise TypeError(step)

    def _cases(self, step: Cases, path: _Path) -> list[_Path]:
        try:
            taken = self._interpreter.evaluate(step.condition, path.env)
        except Undecided:
            maybe = replace(path, certain=False)
            after = self._block(step.then, maybe) + self._block(step.otherwise, maybe)
        else:
            after = self._block(step.then if taken else step.otherwise, path)
        return after if step in self._binds else [path]

    def _pick(self, step: Pick, path: _Path) -> list[_Path]:
        if step not in self._lists:
            type_ = ListType(step.element.type)
            self._lists[step] = Comprehension(type_, step.clauses, step.element)
        listed, meter = self._lists[step], self._interpreter.meter
        values = dict.fromkeys(
            read(listed.type, meter)(self._interpreter.evaluate(listed, path.env))
        )
        meter.spend(len(values) * (_STEPS_PER_PICK + len(path.env)))
        if not values and not build.has_unbounded(step.clauses):
            return self._fail(step, path, None, "there is nothing to pick")
        return [_choose(path, step.pattern, value) for value in values]

    def _fail(self, step: Step, path: _Path, fact: Expr | None, cause: str) -> list[_Path]:
        def shown(variables: Sequence[Var]) -> dict[str, str]:
            named = (var for var in variables if var.name != "_")
            return {var.name: brief_value(path.env[var], var.type) for var in named}

        used = [n for n in walk.nodes(fact or step) if isinstance(n, Var) and n in path.env]
        others = shown([var for var in used if var not in path.chosen])
        chained = isinstance(step, Assert) and len(step.links) > 1
        text = f"assert {fact.span.text}" if chained and fact else step.span.text
        found = FalseStep(self._index[step], text, cause, shown(path.chosen), others, path.certain)
        self._trace.false_steps.append(found)
        if path.certain:
            raise _Stop
        return []


def _conditions(
    name: str, params: Sequence[Var], args: Sequence[Expr], given: Expr
) -> list[tuple[Expr, str]]:
    """Each part of the `given` of what a step calls, and what to say if it is false."""
    found = []
    for part in build.conjuncts(given) or [given]:
        text = " ".join(part.span.text.split())
        cause = f"the `given` of {name} does not hold" + (text and f": `{text}`")
        found.append((build.at(params, args, part), cause))
    return found


def _bind(path: _Path, pattern: Pattern, value: Value) -> _Path:
    if isinstance(pattern, Var):
        return _Path({**path.env, pattern: value}, path.chosen, path.certain)
    if len(pattern) != len(value):
        raise Undefined(f"a list of {len(value)} items is unpacked into {len(pattern)} names")
    for part, item in zip(pattern, value, strict=True):
        path = _bind(path, part, item)
    return path


def _choose(path: _Path, pattern: Pattern, value: Value) -> _Path:
    chosen = (*path.chosen, *walk.variables_of(pattern))
    return _Path(_bind(path, pattern, value).env, chosen, path.certain)
