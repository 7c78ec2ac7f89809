"""Guessing why a recursive definition, or a game, comes to an end."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import islice, permutations, product

from verify.language import build, walk
from verify.language.checking.coercion import fields
from verify.language.tree import (
    TRUE,
    Comprehension,
    Const,
    Expr,
    Filter,
    For,
    Function,
    Op,
    Prim,
    Var,
)
from verify.language.types import BOOL, INT, ListType, TupleType, Type, element_of

_MOST = 20  # guesses of each kind, for one group of definitions
_ROOM = 1000


def guesses(group: Sequence[Function]) -> Iterator[dict[Function, tuple[Expr, Expr]]]:
    """A measure and a domain for each of some definitions that call one another."""
    choices = [[f.measure] if f.measure else [*sizes(f.params), *_of_games(f)] for f in group]
    for measures in islice(product(*choices), _MOST):
        yield {f: (measure, TRUE) for f, measure in zip(group, measures, strict=True)}
    if len(group) > 1:
        # A call between them may leave the measure as it is, if they take turns in a fixed order.
        orders = islice(permutations(range(len(group))), 6)
        for measures, ranks in islice(product(product(*choices), orders), _MOST):
            scaled = [_op("mul", measure, build.integer(len(group))) for measure in measures]
            ranked = [_op("add", m, build.integer(r)) for m, r in zip(scaled, ranks, strict=True)]
            yield {f: (measure, TRUE) for f, measure in zip(group, ranked, strict=True)}
    if not group[0].game:
        # `n * f(n - 1)` loops below 0, but can still be unfolded on the natural numbers.
        for lowest, measures in islice(product((0, 1), product(*choices)), 2 * _MOST):
            pairs = zip(group, measures, strict=True)
            yield {f: (measure, _at_least(f, lowest)) for f, measure in pairs}


def _at_least(function: Function, lowest: int) -> Expr:
    numbers = [part for param in function.params for part in _parts(param) if part.type == INT]
    return build.conjunction([build.test("ge", n, build.integer(lowest)) for n in numbers])


def sizes(params: Sequence[Expr]) -> Iterator[Expr]:
    """Numbers that might fall at each step, the likeliest first."""
    parts = [part for param in params for part in _parts(param)]
    numbers = [part for part in parts if part.type == INT]
    lengths = [_op("len", part) for part in parts if isinstance(part.type, ListType)]
    sums = [_op("sum", part) for part in parts if part.type == ListType(INT)]
    sums += [_items_in(part) for part in parts if _is_nested(part.type)]
    plain = [*numbers, *lengths, *sums]
    yield from plain
    if len(plain) > 1:
        yield reduce(
            lambda a, b: _op("add", a, b), [*numbers, *sums] if len(numbers) > 1 else plain
        )
    gaps = [_op("sub", a, b) for a, b in permutations([*lengths, *numbers], 2) if b in numbers]
    # The last call may overshoot, so these leave room below 0 and then stop falling.
    for size in [*numbers, *gaps]:
        yield _op("greatest", _op("add", size, build.integer(_ROOM)), build.integer(0))


def _is_nested(type_: Type) -> bool:
    return isinstance(type_, ListType) and isinstance(type_.element, ListType)


def _items_in(rows: Expr) -> Expr:
    row = Var(element_of(rows.type), "row")
    return _op("sum", Comprehension(ListType(INT), (For(row, rows),), _op("len", row)))


def _of_games(function: Function) -> Iterator[Expr]:
    """Measures for a board that fills up, a race to a target, and counters on a staircase."""
    if not function.game:
        return
    for board in _parts(function.params[0]):
        if board.type in (ListType(INT), ListType(BOOL)):
            yield from _cells(board)
    numbers = [part for param in function.params for part in _parts(param) if part.type == INT]
    bodies = [f.body for f in (function, *walk.functions(function.body))]
    constants = [node for node in walk.nodes(*bodies) if isinstance(node, Const)]
    written = [int(constant.value) for constant in constants if constant.type == INT]
    top = build.integer(len(numbers) * max(written, default=0) + _ROOM)
    totals = [reduce(partial(_op, "add"), numbers)] if len(numbers) > 1 else []
    for size in [*totals, *numbers]:
        yield _op("greatest", _op("sub", top, size), build.integer(0))
    for order in (numbers, numbers[::-1]) if totals else ():
        weighted = [_op("mul", build.integer(i), n) for i, n in enumerate(order, 1)]
        yield reduce(partial(_op, "add"), weighted)


def _cells(board: Expr) -> Iterator[Expr]:
    """How many cells are empty, and how many are not."""
    cell = Var(element_of(board.type), "cell")
    blank = build.literal(False if cell.type == BOOL else 0, cell.type)
    for test in (build.test("eq", cell, blank), build.test("ne", cell, blank)):
        ones = Comprehension(ListType(INT), (For(cell, board), Filter(test)), build.integer(1))
        yield _op("sum", ones)


def _parts(value: Expr) -> list[Expr]:
    if isinstance(value.type, TupleType):
        return [part for field in fields(value) for part in _parts(field)]
    return [value]


def _op(op: Op, *args: Expr) -> Expr:
    return Prim(INT, op, args)
