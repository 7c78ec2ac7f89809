"""The small cases that every claim is tried on, and what "smaller" means."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product
from typing import TypeAlias

from verify.engines.algebra import numbers
from verify.engines.evaluate.interpreter import Interpreter
from verify.language import build, kinds, walk
from verify.language.claims import Claim
from verify.language.tree import Expr, Prim, Var
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, Type
from verify.language.values import (
    BrokenGame,
    OutOfBudget,
    Undecided,
    Undefined,
    Value,
    blank,
    canonical,
)

Case: TypeAlias = tuple[Value, ...]  # a value for each free parameter

_INTEGERS = (0, 1, -1, 2, -2, 3, -3, 4, 5, 6)
_CANDIDATES = 400
_EDGE_STEPS = 10_000
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge", "in")


def size(value: Value) -> tuple[Value, ...]:
    """A sort key: by total size, then positive before negative, then item by item."""
    return _weight(value), _order(value)


def _weight(value: Value) -> int:
    if isinstance(value, tuple):
        return sum(1 + _weight(item) for item in value)
    if isinstance(value, int | Fraction):
        return abs(value.numerator) + value.denominator - 1
    return len(str(value))


def _order(value: Value) -> tuple[Value, ...]:
    if isinstance(value, tuple):
        return tuple(map(_order, value))
    return _weight(value), not isinstance(value, int | Fraction) or value < 0


def small_cases(claim: Claim, interpreter: Interpreter) -> list[Case]:
    """Smallest first. Those that fail `given` are still among them."""
    edges = _edges(claim, interpreter)
    types = [param.type for param in claim.free]
    plain = _combinations([_values(type_, []) for type_ in types], _CANDIDATES)
    near = []
    # With many values or parameters, few of the first combinations would satisfy `given`.
    if edges or len(types) > 3:
        columns = [_allowed(p, _values(p.type, edges), claim, interpreter) for p in claim.free]
        near = _combinations(columns, _CANDIDATES)
    return sorted(dict.fromkeys([*plain, *near]), key=size)


def _allowed(param: Var, values: list[Value], claim: Claim, run: Interpreter) -> list[Value]:
    """The values that pass each part of `given` that speaks of `param` alone."""
    parts = [part for part in build.conjuncts(claim.given) if walk.free_variables(part) == [param]]
    with suppress(Undecided, OutOfBudget, BrokenGame), run.meter.at_most(_EDGE_STEPS):
        test = build.conjunction(parts)
        return [value for value in values if not run.failing_part(test, {param: value})] or values
    return values


def _values(type_: Type, edges: Sequence[Value]) -> list[Value]:
    if type_ == BOOL:
        return [False, True]
    if type_ == INT:
        whole = [edge for edge in edges if type(edge) is int]
        return list(dict.fromkeys([*whole, *_INTEGERS]))
    if type_ == REAL:
        return list(dict.fromkeys([*edges, *numbers.small_reals()]))
    if isinstance(type_, TupleType):
        return list(_combinations([_values(item, edges) for item in type_.items], 100))
    if not isinstance(type_, ListType):
        raise TypeError(type_)
    items = (
        _values(type_.element, edges)
        if type_.kind not in ("game", "normal game")
        else [blank(type_.element)]
    )
    items = (
        [*(edge for edge in edges if type(edge) is int and edge >= 32), *b"ab0"]
        if type_.kind == "str"
        else items
    )
    found = [(), *(c for n in (1, 2, 3) for c in _combinations([items] * n, 30))]
    for length in (edge for edge in edges if type(edge) is int and 3 < edge <= 100):
        for column in (items, sorted(items, key=size)):
            found += _combinations([column] * length, 6)
    found += kinds.samples(type_, lambda part: _values(part, edges))
    return sorted(dict.fromkeys(canonical(value, type_) for value in found), key=size)


def _combinations(columns: Sequence[Sequence[Value]], most: int) -> list[Case]:
    """Those that use the earliest values of each column come first."""

    def layers() -> Iterator[Case]:
        for last in range(max(map(len, columns), default=1)):
            # Ranks up to `last`; `first` is the first column that reaches it.
            for first in range(len(columns)):
                before = [c[:last] for c in columns[:first]]
                after = [c[: last + 1] for c in columns[first + 1 :]]
                yield from product(*before, columns[first][last : last + 1], *after)

    diagonal = [tuple(c[min(i, len(c) - 1)] for c in columns) for i in range(min(most // 3, 10))]
    return list(dict.fromkeys([*diagonal, *islice(layers(), most)]))


def _edges(claim: Claim, interpreter: Interpreter) -> list[Value]:
    """The numbers that `given` compares with, and their neighbours."""
    sides: list[Expr] = []
    for node in walk.nodes(claim.given):
        if isinstance(node, Prim) and node.op in _COMPARISONS:
            sides += [arg for arg in node.args if set(walk.free_variables(arg)) <= set(claim.tied)]
    edges: list[Value] = []
    for side in sides:
        with (
            suppress(Undefined, Undecided, OutOfBudget, BrokenGame),
            interpreter.meter.at_most(_EDGE_STEPS),
        ):
            value = interpreter.evaluate(side, fixed_values(claim, interpreter))
            ends = [*value[:2], *value[-1:]] if isinstance(value, tuple) else [value]
            edges += [n + d for n in ends if type(n) not in (tuple, bool) for d in (0, 1, -1)]
    return [edge for edge in dict.fromkeys(edges) if edge not in set(_INTEGERS)]


def fixed_values(claim: Claim, interpreter: Interpreter) -> dict[Var, Value]:
    return dict(zip(claim.tied, map(interpreter.evaluate, claim.fixed), strict=True))
