"""The rules of proof. Each step demands some obligations and, in return, adds premises."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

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
from verify.language.obligations import Fact, Premise, Split
from verify.language.tree import (
    TRUE,
    Bind,
    Clause,
    Expr,
    Filter,
    For,
    IfElse,
    Let,
    Pattern,
    Quantifier,
)
from verify.language.types import BOOL

Premises = tuple[Premise, ...]


@dataclass(frozen=True)
class Demand:
    """Under `premises`, `goal` must be defined and true."""

    step: Step | None  # None for the claim's own `show`
    premises: Premises
    goal: Expr


def hypotheses(claim: Claim) -> Premises:
    free = [For(param, build.every(param.type)) for param in claim.free]
    tied = [Bind(param, value) for param, value in zip(claim.tied, claim.fixed, strict=True)]
    return (*free, *tied, Filter(claim.given))


def demands(claim: Claim, lemmas: Mapping[str, Claim]) -> list[Demand]:
    """If all of these hold, and the lemmas called do, then the claim does."""
    proof, known = _Proof(claim, lemmas), hypotheses(claim)
    known += proof.block(claim.proof, known)
    return [*proof.demands, Demand(None, known, claim.show)]


class _Proof:
    def __init__(self, claim: Claim, lemmas: Mapping[str, Claim]) -> None:
        self.claim, self.lemmas = claim, lemmas
        self.demands: list[Demand] = []

    def block(self, steps: Sequence[Step], known: Premises) -> Premises:
        """What the steps add to `known`."""
        gained: Premises = ()
        for step in steps:
            gained += tuple(self.step(step, known + gained))
        return gained

    def step(self, step: Step, known: Premises) -> Iterator[Premise]:
        def demand(goal: Expr, *more: Premise) -> None:
            self.demands.append(Demand(step, known + more, goal))

        match step:
            case Assert(links=links):
                for i, link in enumerate(links):
                    demand(link, *map(Fact, links[:i]))
                yield from map(Fact, links)

            case Name(pattern=pattern, value=value):
                demand(_fits(pattern, value))
                yield Bind(pattern, value)

            case Cases(condition=condition):
                demand(build.defined(condition))
                then = self.block(step.then, (*known, Filter(condition)))
                negated = build.test("not", condition)
                otherwise = self.block(step.otherwise, (*known, Filter(negated)))
                yield Split(condition, then, otherwise)

            case Each(pattern=pattern, items=items, body=body):
                each = For(pattern, items)
                demand(_all([each], TRUE))
                self.block(body, (*known, each))
                yield Fact(_all([each], _last_assertion(body)))

            case Pick(pattern=pattern, clauses=clauses, element=element):
                demand(_all(clauses, _fits(pattern, element)))
                demand(_any(clauses, TRUE))
                yield from (*clauses, Bind(pattern, element))

            case Witness(goal=goal, values=values):
                demand(_all(goal.clauses, build.defined(goal.body)))
                demand(build.instance(goal, values))
                yield Fact(goal)

            case Use(claim=name, args=args):
                lemma = self.claim if name == self.claim.id else self.lemmas[name]
                if len(lemma.fixed) != len(lemma.tied):
                    raise ValueError(f"{lemma.id} has not read its values from its lesson")
                stated = step.instance or lemma
                if lemma is self.claim and stated is not lemma:
                    raise ValueError(f"{lemma.id} calls itself at other types or functions")
                for variables, fact in step.instance.demands if step.instance else ():
                    demand(fact, *(For(var, build.every(var.type)) for var in variables))
                if [arg.type for arg in args] != [param.type for param in stated.params]:
                    raise ValueError(f"a call does not fit the parameters of {lemma.id}")
                premise = build.at(stated.params, args, stated.given)
                if lemma is self.claim:
                    premise = build.conjunction([premise, _descent(lemma, args)])
                demand(premise)
                yield Fact(build.at(stated.params, args, stated.show))

            case Inline(params=params, args=args, given=given):
                demand(build.at(params, args, given))
                entered = Bind(params, build.tuple_of(args)), Fact(given)
                yield from (*entered, *self.block(step.body, known + entered))

            case _:
                raise TypeError(f"the kernel has no rule for {type(step).__name__}")


def _descent(claim: Claim, args: Sequence[Expr]) -> Expr:
    if claim.measure is None:
        raise ValueError(f"{claim.id} calls itself without a measure")
    return build.descends(claim.params, args, claim.measure, claim.measure)


def _last_assertion(body: Sequence[Step]) -> Expr:
    """What a loop says of one element."""
    for i, step in reversed(list(enumerate(body))):
        if isinstance(step, Assert):
            return _closed(build.conjunction(step.links), body[:i])
    return TRUE


def _closed(fact: Expr, steps: Sequence[Step]) -> Expr:
    """`fact` without the names that `steps` bind. A picked value becomes "some value"."""
    for step in reversed(steps):
        if not set(walk.names_bound([step])) & set(walk.free_variables(fact)):
            continue
        match step:
            case Name():
                fact = Let(BOOL, step.pattern, step.value, fact)
            case Pick():
                # Other values may leave the fact undefined, so only `holds` is claimed of it.
                chosen = Let(BOOL, step.pattern, step.element, fact)
                fact = _any(step.clauses, build.test("holds", chosen))
            case Cases():
                branches = _closed(fact, step.then), _closed(fact, step.otherwise)
                fact = IfElse(BOOL, step.condition, *branches)
    return fact


def _fits(pattern: Pattern, value: Expr) -> Expr:
    return Let(BOOL, pattern, value, TRUE)


def _all(clauses: Sequence[Clause], body: Expr) -> Expr:
    return Quantifier(BOOL, True, tuple(clauses), body)


def _any(clauses: Sequence[Clause], body: Expr) -> Expr:
    return Quantifier(BOOL, False, tuple(clauses), body)
