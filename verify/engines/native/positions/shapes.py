"""Sets of positions that can be numbered from 0, and guessing one from samples.

A guess only decides how fast a game is solved: a position outside it goes to the hash table.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import comb, prod
from typing import TypeAlias

from verify.frozen import frozen
from verify.language.types import BOOL, INT, ListType, TupleType, Type
from verify.language.values import Value

_LONGEST = 60
RANKS = 1 << 62  # more than any shape may have
_BOUND = 1 << 40  # on any number in a shape, which keeps ranks clear of overflow
_FALLING_TABLE = 100_000  # entries


@frozen
class Fixed:
    value: Value


@frozen
class Span:
    low: int
    count: int


@frozen
class Rows:
    """Lists of up to `longest` items from a span. All have that length, if `exact`."""

    items: Span
    longest: int
    exact: bool
    falling: bool  # no item is above the one before it
    mirrored: bool = False  # that is so from the last item to the first


@frozen
class Product:
    parts: tuple["Shape", ...]


Shape: TypeAlias = Fixed | Span | Rows | Product


def size(shape: Shape) -> int:
    match shape:
        case Fixed():
            return 1
        case Span():
            return shape.count
        case Product():
            return prod(map(size, shape.parts))
        case Rows(falling=True):
            return comb(shape.longest + shape.items.count, shape.longest)
        case Rows():
            return completions(shape, shape.longest)


def completions(rows: Rows, room: int) -> int:
    """How many lists, not bound to fall, begin with some items that leave room for so many more."""
    lengths = [room] if rows.exact else range(room + 1)
    return sum(int(rows.items.count**length) for length in lengths)


def rows_of(shape: Shape) -> list[Rows]:
    if isinstance(shape, Product):
        return [rows for part in shape.parts for rows in rows_of(part)]
    return [shape] if isinstance(shape, Rows) else []


def widened(shape: Shape) -> Shape:
    """With room for as many more items in its lists as ranks allow, since plays are short."""

    def longer(part: Shape, more: int) -> Shape:
        if isinstance(part, Product):
            return Product(tuple(longer(inner, more) for inner in part.parts))
        if isinstance(part, Rows) and not part.exact:
            most = min(_LONGEST, max(_FALLING_TABLE // part.items.count, part.longest))
            return replace(part, longest=min(part.longest + more, most))
        return part

    wider = (longer(shape, more) for more in range(_LONGEST, 0, -1))
    return next((each for each in wider if size(each) < RANKS), shape)


def holds(shape: Shape, value: Value) -> bool:
    match shape:
        case Fixed():
            return bool(value == shape.value)
        case Span():
            return bool(0 <= value - shape.low < shape.count)
        case Product():
            return all(map(holds, shape.parts, value))
        case Rows():
            return (
                (len(value) == shape.longest if shape.exact else len(value) <= shape.longest)
                and all(holds(shape.items, item) for item in value)
                and (not shape.falling or _falls(value[:: -1 if shape.mirrored else 1]))
            )


def guess(samples: Sequence[Value], type_: Type) -> Shape | None:
    """A shape that holds the samples and, with luck, all that lies between them and the end."""
    if isinstance(type_, TupleType):
        parts = [guess([s[i] for s in samples], item) for i, item in enumerate(type_.items)]
        found = tuple(part for part in parts if part)
        return Product(found) if len(found) == len(parts) else None
    if type_ == BOOL:
        return Span(0, 2)
    if len(set(samples)) == 1 and _is_short(samples[0]):
        return Fixed(samples[0])
    if not isinstance(type_, ListType):
        return _span(samples, floor=0)
    longest = max(map(len, samples))
    if type_.element not in (INT, BOOL) or longest > _LONGEST:
        return None
    exact = all(len(sample) == longest for sample in samples)
    span = _span([item for sample in samples for item in sample], floor=0 if exact else 1)
    if span is None:
        return None
    if longest > 1 and longest * span.count <= _FALLING_TABLE:
        for step in (1, -1):
            if all(_falls(sample[::step]) for sample in samples):
                return Rows(span, longest, exact=False, falling=True, mirrored=step < 0)
    return Rows(span, longest, exact, falling=False)


def _span(numbers: Sequence[int], floor: int) -> Span | None:
    low, high = int(min(*numbers, floor)), int(max(numbers))
    if low < 0:
        high = max(high, -low)
        low = -high
    return Span(low, high - low + 1) if high < _BOUND and high >= low else None


def _falls(items: Sequence[int]) -> bool:
    return all(a >= b for a, b in pairwise(items))


def _is_short(value: Value) -> bool:
    if isinstance(value, tuple):
        return len(value) <= _LONGEST and all(map(_is_short, value))
    return bool(abs(value) < _BOUND)
