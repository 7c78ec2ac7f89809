"""Which lists are proper sets, dicts and strings, and the tables that stand for any function.

A parameter of a claim ranges over all lists. Each use of it goes through `normalised`, so the
claim only ever sees a proper value; `values.canonical` is the same on values.

    function   [(arguments, value)]                       elsewhere its value is `blank`
    game       [(position, ([(move, position)], result))]  a move leads to an earlier entry
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product

from verify.language import build
from verify.language.checking.coercion import fields
from verify.language.tree import (
    Comprehension,
    Display,
    Expr,
    For,
    IfElse,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import (
    BOOL,
    DICTS,
    INT,
    SETS,
    ListType,
    Type,
    element_of,
    has_kind,
    items_of,
)
from verify.language.values import CODE_POINTS, Value

_CONSTRAINED = (*SETS, *DICTS, "str", "optional")


def normalised(expr: Expr) -> Expr:
    type_, span = expr.type, expr.span
    if not has_kind(type_, _CONSTRAINED):
        return expr
    binds, (whole,) = build.named(expr)
    if not isinstance(type_, ListType):
        return build.bound(binds, build.tuple_of([normalised(f) for f in fields(whole)], span))
    if has_kind(type_.element, _CONSTRAINED):
        item = Var(type_.element, "_")
        more, (whole,) = build.named(Comprehension(type_, (For(item, whole),), normalised(item)))
        binds += more
    return build.bound(binds, _outermost(whole, type_), span)


def _outermost(whole: Expr, type_: ListType) -> Expr:
    i, j, zero = Var(INT, "_"), Var(INT, "_"), build.integer(0)
    if type_.kind in SETS:
        return Prim(type_, "distinct", (whole,))
    if type_.kind == "optional":
        return Slice(type_, whole, None, build.integer(1), None)
    if type_.kind == "str":
        limits = build.test("le", zero, i), build.test("lt", i, build.integer(CODE_POINTS))
        proper = Quantifier(BOOL, True, (For(i, whole),), build.conjunction(limits))
    elif type_.kind in DICTS:
        pairs = For(i, build.counting(zero, build.length(whole))), For(j, build.counting(zero, i))
        keys = (fields(build.item_at(whole, place))[0] for place in (i, j))
        proper = Quantifier(BOOL, True, pairs, build.test("ne", *keys))
    else:
        return whole
    return IfElse(type_, proper, whole, Display(type_, ()))


def samples(type_: ListType, values: Callable[[Type], Sequence[Value]]) -> list[Value]:
    """Small strings, functions and games, which a search through small lists would hardly meet."""
    if type_.kind == "str":
        return [word for size in range(4) for word in product(b"ab", repeat=size)]
    if type_.kind == "function":
        points, results = (values(part)[:10] for part in items_of(type_.element))
        turns = [[*results[i:], *results[:i]] for i in range(min(3, len(results)))]
        tables = [*turns, results[::-1], *([result] * len(points) for result in results[:3])]
        return [tuple(zip(points, table, strict=False)) for table in tables]
    if type_.kind not in ("game", "normal game"):
        return []
    position, entry = items_of(type_.element)
    move = items_of(element_of(items_of(entry)[0]))[0]
    return list(_games(values(position)[:4], values(move), (-1, 1, 0)))


def _games(
    positions: Sequence[Value], moves: Sequence[Value], results: Sequence[int]
) -> Iterator[Value]:
    """Every way to lead from each position to earlier ones."""
    for count in range(1, len(positions) + 1):
        reach = [
            [c for size in range(i + 1) for c in combinations(positions[:i], size)]
            for i in range(count)
        ]
        for targets, result in product(product(*reach), results):
            edges = [tuple(zip(moves, each, strict=False)) for each in targets]
            yield tuple((p, (e, result)) for p, e in zip(positions, edges, strict=False))
