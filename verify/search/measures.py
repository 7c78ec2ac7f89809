"""Guessing why a recursive definition, or a game, comes to an end."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice, permutations, product

from verify.language import build
from verify.language.coercion import fields
from verify.language.tree import TRUE, Expr, Function, Op, Prim
from verify.language.types import INT, ListType, TupleType

_MOST = 14  # guesses for one group of definitions


def guesses(group: Sequence[Function]) -> Iterator[dict[Function, tuple[Expr, Expr]]]:
    """A measure and a domain for each of some definitions that call one another."""
    choices = [[f.measure] if f.measure else list(_measures(f)) for f in group]
    for measures in islice(product(*choices), _MOST):
        yield {f: (measure, TRUE) for f, measure in zip(group, measures, strict=True)}
    if len(group) > 1:
        # A call between them may leave the measure as it is, if they take turns in a fixed order.
        orders = islice(permutations(range(len(group))), 6)
        for measures, ranks in islice(product(product(*choices), orders), _MOST):
            scaled = [_op("mul", measure, build.integer(len(group))) for measure in measures]
            ranked = [_op("add", m, build.integer(r)) for m, r in zip(scaled, ranks, strict=True)]
            yield {f: (measure, TRUE) for f, measure in zip(group, ranked, strict=True)}
    elif not group[0].game:
        # `n * f(n - 1)` loops below 0, but can still be unfolded on the natural numbers.
        numbers = [part for param in group[0].params for part in _parts(param) if part.type == INT]
        for lowest, measure in islice(product((0, 1), choices[0][: len(numbers)]), _MOST):
            bounds = [build.test("ge", number, build.integer(lowest)) for number in numbers]
            yield {group[0]: (measure, build.conjunction(bounds))}


def _measures(function: Function) -> Iterator[Expr]:
    parts = [part for param in function.params for part in _parts(param)]
    numbers = [part for part in parts if part.type == INT]
    lengths = [_op("len", part) for part in parts if isinstance(part.type, ListType)]
    sums = [_op("sum", part) for part in parts if part.type == ListType(INT)]
    sizes = [*numbers, *lengths, *sums]
    yield from sizes
    if len(sizes) > 1:
        yield reduce(
            lambda a, b: _op("add", a, b), [*numbers, *sums] if len(numbers) > 1 else sizes
        )
    for high, low in permutations([*lengths, *numbers], 2):
        if low in numbers:
            yield _op("add", _op("sub", high, low), build.integer(1))
    # A recursion that stops at the first negative number needs room below 0.
    yield from (_op("add", number, build.integer(1_000_000)) for number in numbers)


def _parts(value: Expr) -> list[Expr]:
    if isinstance(value.type, TupleType):
        return [part for field in fields(value) for part in _parts(field)]
    return [value]


def _op(op: Op, *args: Expr) -> Expr:
    return Prim(INT, op, args)
