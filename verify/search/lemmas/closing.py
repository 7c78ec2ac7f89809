"""The fewest instances of lemmas from which an open goal follows."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TypeAlias

from verify.engines.evaluate.interpreter import Env, Interpreter
from verify.kernel.steps import Demand
from verify.language import build, walk
from verify.language.obligations import Fact, Premise, Split
from verify.language.standard import standard_name
from verify.language.tree import Bind, Call, Expr, Filter, For, Var
from verify.language.values import BrokenGame, OutOfBudget, Undecided, Undefined
from verify.search.drafts import NoProof
from verify.search.lemmas.heads import Lemma
from verify.search.lemmas.selection import Instance, Terms
from verify.search.steps import Path, Steps, sites
from verify.search.terms import (
    all_,
    bind,
    not_,
    opened,
    recursive_calls,
    substitute,
    unfolded,
    variables,
)

Source: TypeAlias = Callable[[Collection[Hashable]], Iterable[Lemma]]  # for the heads of a goal
Follows: TypeAlias = Callable[[Demand, int], bool]  # in so many rounds of gathering facts

_ROUNDS = (8, 12)  # new instances; those of one round bring the terms for the next
_BRIEFLY, _IN_FULL = 2, 4
_PER_ROUND = 500
_ROWS = 16
_STEPS = 20_000  # of the interpreter, for one question about the rows
_UNKNOWN = (Undecided, OutOfBudget, BrokenGame, KeyError)


@dataclass
class OpenGoal:
    demand: Demand
    scope: Sequence[Var]  # what a new step could name
    cases: Sequence[Env]  # of the claim
    follows: Follows
    charge: Callable[[int], None]  # for so many terms that were compared
    interpreter: Interpreter
    unfolds: bool = False  # whether the terms in the bodies of its recursive calls matter

    def closing(self, lemmas_on: Source, just_one: bool = False) -> list[Instance] | None:
        """No lemma in the result can be spared, so a run checks only those that it needs."""
        terms, chosen = self._terms(), list[Instance]()
        for most in _ROUNDS if terms.heads else ():
            new = terms.best(terms.instances(lemmas_on(terms.heads)), most, self._truth)
            self.charge(terms.work + _PER_ROUND)
            terms.work = 0
            if not new:
                break
            if not chosen and (new[1:] or just_one) and self._closes(new[:1]):
                return new[:1]
            if just_one:
                break
            chosen += new
            if self._closes(chosen):
                return self._fewest(chosen)
            for instance in new[: most // 2]:
                terms.notice(instance.show, 0.4, instance.path, in_loops=False)
                terms.notice(instance.given, 0.3, instance.path, in_loops=False)
        return None

    def likeliest(self, lemmas: Iterable[Lemma]) -> list[Instance]:
        """The best instances of a few lemmas. The solver is not asked whether they help."""
        terms = self._terms()
        return terms.best(terms.instances(lemmas), _ROUNDS[0], self._truth)

    def steps(self, instances: Iterable[Instance]) -> Steps:
        """A call is guarded by the lemma's `given`, unless that is known to hold."""
        steps: Steps = []
        for instance in instances:
            wanted = replace(self.demand, goal=all_(instance.path, instance.given))
            is_met = self._truth(instance) in (1, None) and self.follows(wanted, _BRIEFLY)
            steps += instance.steps(guarded=not is_met)
        return steps

    def _closes(self, instances: Sequence[Instance]) -> bool:
        facts = tuple(Fact(instance.fact) for instance in instances)
        rounds = _IN_FULL if len(instances) == 1 and instances[0].is_loose else _BRIEFLY
        return self.follows(replace(self.demand, premises=self.demand.premises + facts), rounds)

    def _fewest(self, instances: list[Instance]) -> list[Instance]:
        width = len(instances) // 2
        while width:
            for end in range(len(instances), 0, -width):
                others = instances[: max(end - width, 0)] + instances[end:]
                if others and self._closes(others):
                    instances = others
            width = min(width // 2, len(instances) - 1)
        return instances

    def _terms(self) -> Terms:
        terms, names = Terms(self.scope), dict[Expr, Expr]()
        with suppress(NoProof):
            facts = list(self._facts(self.demand.premises, (), names))
            goal = substitute(self.demand.goal, names)
            terms.notice(goal, 1)
            for fact, path in reversed(facts):
                terms.notice(fact, 0.8, path)
            calls = recursive_calls(goal := opened(goal)) if self.unfolds else []
            for site in islice(sites(goal, calls.__contains__), 4):
                if isinstance(site.node, Call) and not standard_name(site.node.function):
                    terms.notice(unfolded(site.node), 0.5, site.path)
        return terms

    def _facts(
        self, premises: Sequence[Premise], path: Path, names: dict[Expr, Expr]
    ) -> Iterator[tuple[Expr, Path]]:
        """Each premise in the variables of the scope, without the names that the proof gave."""
        for premise in premises:
            if isinstance(premise, Bind):
                value = substitute(premise.value, names)
                for var, part in bind(premise.pattern, value).items():
                    if variables(part) <= set(self.scope):
                        names[var] = part
                    elif isinstance(part, Var):  # a value that was picked
                        names[part] = var
        for premise in premises:
            if isinstance(premise, Split):
                test = substitute(premise.condition, names)
                yield test, path
                yield from self._facts(premise.then, (*path, Filter(test)), names)
                yield from self._facts(premise.otherwise, (*path, Filter(not_(test))), names)
            else:
                stated = premise.holds if isinstance(premise, Fact) else build.subject(premise)
                yield substitute(stated, names), path

    @cached_property
    def _rows(self) -> list[Env]:
        """Values that the variables can have at the goal."""
        rows: list[Env] = []
        with suppress(*_UNKNOWN), self.interpreter.meter.at_most(4 * _STEPS):
            for case in self.cases:
                with suppress(Undefined, Undecided):
                    rows += islice(self._reaching(self.demand.premises, case), 2)
                if len(rows) >= _ROWS:
                    break
        return rows

    def _reaching(self, premises: Sequence[Premise], env: Env) -> Iterator[Env]:
        if not premises:
            yield env
            return
        first, rest, run = premises[0], premises[1:], self.interpreter
        if isinstance(first, Split):
            taken = first.then if run.evaluate(first.condition, env) else first.otherwise
            yield from self._reaching([*taken, *rest], env)
        elif isinstance(first, Filter):
            yield from self._reaching(rest, env) if run.evaluate(first.condition, env) else ()
        elif isinstance(first, Fact) or set(walk.variables_of(first.pattern)) <= env.keys():
            yield from self._reaching(rest, env)
        else:
            source = build.subject(first)
            many = isinstance(first, For)
            for value in run.stream(source, env) if many else [run.evaluate(source, env)]:
                yield from self._reaching(rest, {**env, **dict(_unpacked(first.pattern, value))})

    def _truth(self, instance: Instance) -> float | None:
        fact, rows = all_(instance.path, instance.given), self._rows
        with suppress(*_UNKNOWN, ZeroDivisionError), self.interpreter.meter.at_most(_STEPS):
            return sum(not self.interpreter.failing_part(fact, row) for row in rows) / len(rows)
        return None


def _unpacked(pattern: object, value: object) -> Iterator[tuple[Var, object]]:
    if isinstance(pattern, Var):
        yield pattern, value
    elif isinstance(pattern, tuple) and isinstance(value, tuple):
        for part, item in zip(pattern, value, strict=False):
            yield from _unpacked(part, item)
