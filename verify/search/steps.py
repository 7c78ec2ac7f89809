"""Building the steps of a proof, and the places in an expression that steps can lead to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from verify.frozen import frozen, unique
from verify.language import build, walk
from verify.language.claims import (
    Assert,
    Cases,
    Claim,
    Each,
    Inline,
    Instance,
    Name,
    Pick,
    Step,
    Use,
    Witness,
)
from verify.language.source import NOWHERE
from verify.language.tree import (
    Clause,
    Comprehension,
    Const,
    Expr,
    Filter,
    For,
    IfElse,
    Pattern,
    Prim,
    Quantifier,
    Var,
)
from verify.search.terms import all_, and_, as_value, body_of, not_

Steps: TypeAlias = list[Step]
Path: TypeAlias = tuple[Clause, ...]


@unique
class Written(Step):
    """Steps that only source text can say, as they pass games or functions. They bind nothing."""

    text: str  # with a `{}` for each argument
    args: tuple[Expr, ...]


def written(text: str, *args: Expr) -> Step:
    return Written(text, args, span=NOWHERE)


def assert_(fact: Expr, label: str | None = None) -> Step:
    return Assert((fact,), span=NOWHERE, label=label)


def name(pattern: Pattern, value: Expr) -> Step:
    return Name(pattern, value, span=NOWHERE)


def use(claim: Claim, args: Sequence[Expr], instance: Instance | None = None) -> Step:
    return Use(claim.id, tuple(args), instance, span=NOWHERE)


def witness(goal: Quantifier, values: Sequence[Expr]) -> Step:
    return Witness(goal, tuple(values), span=NOWHERE)


def each(pattern: Pattern, items: Expr, body: Sequence[Step]) -> Step:
    return Each(pattern, items, tuple(body), span=NOWHERE)


def pick(*clauses: Clause) -> Step:
    """The variables of the clauses keep their values afterwards."""
    chosen = walk.variables_of(tuple(c.pattern for c in clauses if isinstance(c, For)))
    pattern = chosen[0] if len(chosen) == 1 else tuple(chosen)
    return Pick(pattern, clauses, as_value(pattern), span=NOWHERE)


def when(condition: Expr, then: Sequence[Step], otherwise: Sequence[Step] = ()) -> Steps:
    if isinstance(condition, Const):
        return list(then if condition.value else otherwise)
    if not then:
        return when(not_(condition), otherwise) if otherwise else []
    match then, otherwise:
        case [Cases(otherwise=()) as inner], []:
            return when(and_(condition, inner.condition), inner.then)
    return [Cases(condition, tuple(then), tuple(otherwise), span=NOWHERE)]


def along(path: Sequence[Clause], steps: Sequence[Step], fact: Expr) -> Steps:
    """`steps` inside the clauses of `path`. What they show, `fact`, outlives the loops."""
    if not path:
        return list(steps)
    first, inner = path[0], along(path[1:], steps, fact)
    if not isinstance(first, For):
        return when(build.subject(first), inner)
    shown = all_(path[1:], fact)
    if not build.is_unbounded(first.items):
        return [each(first.pattern, first.items, [*inner, assert_(shown)])]
    # No loop runs over all numbers, so suppose that the fact fails at one.
    fails = not_(all_(path, fact))
    return when(fails, [pick(first, Filter(not_(shown))), *inner, assert_(not_(fails))])


@frozen
class Site:
    node: Expr
    path: Path  # the `for` and `if` clauses under which it is evaluated

    @property
    def in_loop(self) -> bool:
        return any(isinstance(clause, For) for clause in self.path)


def sites(node: Expr, wanted: Callable[[Expr], bool], path: Path = ()) -> Iterator[Site]:
    """In an expression that names nothing, such as `substitute` leaves."""

    def inside(part: Expr, *more: Clause) -> Iterator[Site]:
        return sites(part, wanted, (*path, *more))

    if wanted(node):
        yield Site(node, path)
    match node:
        case IfElse():
            yield from inside(node.condition)
            yield from inside(node.then, Filter(node.condition))
            yield from inside(node.otherwise, Filter(not_(node.condition)))
        case Prim(op="and" | "or"):
            guards: list[Clause] = []
            for part in node.args:
                found = list(inside(part, *guards))
                yield from found
                guards += [] if found else [Filter(part if node.op == "and" else not_(part))]
        case Comprehension() | Quantifier():
            for i, clause in enumerate(node.clauses):
                yield from inside(build.subject(clause), *node.clauses[:i])
            yield from inside(body_of(node), *node.clauses)
        case _:
            for part in walk.children(node):
                yield from inside(part)


def scope_at(claim: Claim, target: Step | None) -> list[Var]:
    """The variables that a step can name; for None, those that are left at the end."""

    def search(steps: Sequence[Step], known: list[Var]) -> list[Var]:
        for step in steps:
            if target in set(walk.all_steps([step])):
                if isinstance(step, Each) and step is not target:
                    return search(step.body, known + walk.variables_of(step.pattern))
                if isinstance(step, Cases) and step is not target:
                    taken = (
                        step.then if target in set(walk.all_steps(step.then)) else step.otherwise
                    )
                    return search(taken, known)
                break
            known = known + walk.names_bound([step])
        return known

    return search(claim.proof, list(claim.params))


def inserted(
    proof: Sequence[Step], before: dict[Step | None, Steps], origins: dict[Step, Step]
) -> tuple[Step, ...]:
    """A proof with more steps before some of its own. `origins` learns what each copy was."""

    def block(steps: Sequence[Step]) -> Iterator[Step]:
        for step in steps:
            # The steps of an `@argument` are not the proof's own, so the new ones precede its call.
            for part in walk.all_steps([step]) if isinstance(step, Inline) else [step]:
                yield from before.get(part, ())
            copy = step
            if isinstance(step, Cases):
                copy = replace(step, then=(*block(step.then),), otherwise=(*block(step.otherwise),))
            elif isinstance(step, Each):
                copy = replace(step, body=(*block(step.body),))
            origins[copy] = step
            yield copy

    return (*block(proof), *before.get(None, ()))
