"""A finite list that holds every case that `given` allows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import (
    FALSE,
    TRUE,
    Clause,
    Comprehension,
    Display,
    Expr,
    Field,
    For,
    Prim,
    Quantifier,
    Var,
)
from verify.language.types import BOOL, INT, ListType, TupleType
from verify.search.counterexamples.plans import plan_of
from verify.search.counterexamples.widening import widening

_FARTHEST = 1 << 62
_MOST_CASES = 2_000_000  # at the default budget
_LONGEST_LIST = 24


class _Unbounded(Exception):
    """There are too many cases, as far as the solver can tell."""


def pinned(claim: Claim) -> Expr | None:
    """Cases in the form of `check`, if `given` names the values of every parameter."""
    plan = plan_of(claim)
    return widening(plan) if all(choice.among for choice in plan.choices) else None


def box(claim: Claim, follows: Callable[[Expr], bool]) -> Expr | None:
    """Cases in the form of `check`. `follows` asks whether a fact follows from `given`."""
    finder = _Finder(follows, _MOST_CASES * claim.budget)
    known = set(claim.tied)
    items: list[Expr] = []
    try:
        for param in claim.free:
            items.append(finder.listed(param, claim, known) or finder.values(param))
            known.update([param] if items[-1] is param else [])
    except _Unbounded:
        return None
    case = items[0] if len(items) == 1 else build.tuple_of(items)
    return Comprehension(ListType(case.type), tuple(finder.clauses), case)


@dataclass
class _Finder:
    follows: Callable[[Expr], bool]
    room: float  # for how many more cases, as a factor
    clauses: list[Clause] = field(default_factory=list)

    def listed(self, param: Var, claim: Claim, known: set[Var]) -> Var | None:
        """For `given(param in items)`, those items."""
        for part in build.conjuncts(claim.given):
            match part:
                case Prim(op="in", args=(item, items)) if item is param:
                    if set(walk.free_variables(items)) <= known - set(claim.tied):
                        self.clauses.append(For(param, items))
                        return param
        return None

    def values(self, part: Expr) -> Expr:
        """Add the clauses that run over a part of a case; return what stands for it in them."""
        if isinstance(part.type, TupleType):
            fields = (Field(type_, part, i) for i, type_ in enumerate(part.type.items))
            return build.tuple_of([self.values(item) for item in fields])
        if part.type == ListType(INT):
            item, length = Var(INT, "item"), Var(INT, "length")
            lengths = self._bounds(Prim(INT, "len", (part,)), ())
            numbers = self._bounds(item, [For(item, part)]) if lengths[-1] else range(1)
            if lengths[-1] > _LONGEST_LIST:
                raise _Unbounded
            self.clauses.append(For(length, _range(lengths)))
            rows = Prim(ListType(part.type), "lists", (length, _range(numbers)))
            return self._each(part, rows, sum((numbers.stop - numbers.start) ** n for n in lengths))
        if part.type == BOOL:
            return self._each(part, Display(ListType(BOOL), (FALSE, TRUE)), 2)
        if part.type != INT:
            raise _Unbounded
        numbers = self._bounds(part, ())
        return self._each(part, _range(numbers), numbers.stop - numbers.start)

    def _each(self, part: Expr, items: Expr, count: int) -> Var:
        if not 0 < count <= self.room:
            raise _Unbounded
        self.room /= count
        self.clauses.append(For(var := Var(part.type, "value"), items))
        return var

    def _bounds(self, number: Expr, within: Sequence[Clause]) -> range:
        def at_most(sign: int) -> Callable[[int], bool]:
            def ask(bound: int) -> bool:
                fact = build.test("le" if sign > 0 else "ge", number, build.integer(sign * bound))
                return self.follows(Quantifier(BOOL, True, tuple(within), fact) if within else fact)

            return ask

        highest = _least(at_most(1))
        numbers = range(-_least(at_most(-1)), highest + 1)
        if not numbers:
            raise _Unbounded
        return numbers


def _least(is_bound: Callable[[int], bool]) -> int:
    """By doubling, then halving. Most claims have no bound, and cost one question."""
    if not is_bound(_FARTHEST):
        raise _Unbounded
    low, high = -1, 0
    while not is_bound(high):
        low, high = high, min(4 * high + 4, _FARTHEST)
    while low < 0 and low > -_FARTHEST and is_bound(low):
        low, high = 4 * low, low
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_bound(middle) else (middle, high)
    return high


def _range(numbers: range) -> Expr:
    bounds = numbers.start, numbers.stop, 1
    return Prim(ListType(INT), "range", tuple(map(build.integer, bounds)))
