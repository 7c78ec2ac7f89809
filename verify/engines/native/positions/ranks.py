"""The code that numbers the positions of a shape, and finds neighbours."""

from collections.abc import Callable, Iterator
from functools import cache, reduce
from math import comb
from typing import NamedTuple

from verify.engines.native.code import data
from verify.engines.native.code.data import Datum, Items
from verify.engines.native.code.functions import NativeFunction
from verify.engines.native.code.ir import Label, Operand
from verify.engines.native.code.sequences import backwards
from verify.engines.native.code.vectors import LANE_BOUND, NUMERAL_BASE, Vectors
from verify.engines.native.memory import Memory
from verify.engines.native.positions.shapes import (
    Fixed,
    Product,
    Rows,
    Shape,
    Span,
    completions,
    size,
)
from verify.language.types import INT, ListType, TupleType, Type, element_of
from verify.language.values import Value

_BYTE = 256


class Neighbours(NamedTuple):
    """The positions that have one number lower by 1, each at a known distance down the table."""

    mask: Operand  # a bit for each number worth lowering
    number: Callable[[Operand], Operand]
    distance: Callable[[Operand], Operand]


class Ranks:
    def __init__(self, memory: Memory, shape: Shape, type_: Type) -> None:
        self.shape, self._parts = shape, list(_parts(shape, type_, (), 1))
        self._weights = cache(lambda rows: memory.keep(_weights(rows)))
        self._pair_weights = cache(lambda rows: memory.keep(_pair_weights(rows)))

    def held(self, r: NativeFunction, position: Datum) -> Datum:
        """The position, with each list of the shape read into lanes once and for all."""
        return _held(r, self.shape, position) if r.lanes else position

    def rank(self, r: NativeFunction, position: Datum, outside: Label) -> Operand:
        """Different positions get different ranks; one that has none jumps to `outside`."""
        total: Operand = 0
        for part in self._parts:
            value, shape = part.of(position), part.shape
            if isinstance(shape, Fixed):
                r.jump_unless(_equals(r, value, shape.value, part.type), outside, rarely=True)
            elif isinstance(shape, Span):
                digit = _digit(r, value, part.type, shape, outside)
                total = r.offset(total, digit, part.stride)
            else:
                within = self._rank_rows(r, shape, value, element_of(part.type), outside)
                total = r.offset(total, within, part.stride)
        return total

    def _rank_rows(
        self, r: NativeFunction, rows: Rows, items: Items, element: Type, outside: Label
    ) -> Operand:
        fits = r.test("eq" if rows.exact else "sle", items.length, rows.longest)
        r.jump_unless(fits, outside, rarely=True)
        items = backwards(r, items) if rows.mirrored else items
        start = 0 if rows.exact or rows.falling else items.length
        if r.lanes and items.lanes and _suits_lanes(r, rows):
            return r.add(start, self._rank_lanes(r, rows, items, outside))
        weights, total, before = (
            self._weights(rows),
            r.variable(start),
            r.variable(rows.items.count),
        )
        with r.count(rows.longest if rows.exact else items.length) as i:
            digit = _digit(r, items.at(i), element, rows.items, outside)
            if rows.falling:
                r.jump_unless(r.test("ule", digit, before.get()), outside, rarely=True)
                before.set(digit)
                row = r.offset(digit, i, rows.items.count + 1)
                total.increase(r.load(r.offset(weights, r.add(row, 1))))
            else:
                total.increase(r.mul(digit, r.load(r.offset(weights, i))))
        return total.get()

    def _rank_lanes(self, r: NativeFunction, rows: Rows, items: Items, outside: Label) -> Operand:
        v, (live, digits) = Vectors(r), _digits(r, rows, items)
        from_zero = v.word("sub", digits, v.splat(1))
        wrong = v.test("ugt", from_zero, v.splat(rows.items.count - 1))
        if rows.falling:
            wrong = v.logic("or", wrong, v.test("ugt", v.shifted(digits, 1), digits))
        r.jump_unless(v.none(wrong, live), outside, rarely=True)
        if _is_numeral(rows):
            return v.numeral(from_zero, rows.items.count, rows.longest)
        if not rows.falling:
            weights = [*_weights(rows), *[0] * r.lanes][: r.lanes]
            return v.total(v.select(live, from_zero, v.splat(0)), weights)
        columns, pairs = rows.items.count + 1, (rows.longest + 1) // 2
        paired = pairs * columns <= _BYTE
        table = self._pair_weights(rows) if paired else self._weights(rows)
        pieces = v.pieces(digits, pairs if paired else rows.longest, paired)
        terms = [r.load(r.offset(r.offset(table, i * columns), d)) for i, d in enumerate(pieces)]
        return reduce(r.add, terms)

    def neighbours(self, r: NativeFunction, position: Datum) -> Neighbours:
        """Of a position that has a rank. They only supply hints, so any distance is safe."""
        largest = max(self._parts, key=lambda part: size(part.shape))
        if isinstance(largest.shape, Rows):
            return self._lower_rows(r, largest.shape, largest, largest.of(position))
        spans = [part for part in self._parts if isinstance(part.shape, Span)][-60:]
        numbers, strides = r.allocate(len(spans), 1), r.memory.keep([p.stride for p in spans])
        for i, part in enumerate(spans):
            data.put(r, numbers, i, part.of(position), part.type)
        return Neighbours(
            (1 << len(spans)) - 1,
            lambda i: r.load(r.offset(numbers, i)),
            lambda i: r.load(r.offset(strides, i)),
        )

    def _lower_rows(self, r: NativeFunction, rows: Rows, part: "_Part", items: Items) -> Neighbours:
        weights, mask = self._weights(rows), r.sub(r.word("shl", 1, items.length), 1)
        words = data.stored(r, data.to_address(items), items.length, INT)
        if rows.mirrored:
            words = items = backwards(r, words)

        def distance(i: Operand) -> Operand:
            if not rows.falling:
                return r.mul(r.load(r.offset(weights, i)), part.stride)
            column = r.sub(words.at(i), rows.items.low)
            lower = r.offset(weights, r.offset(column, i, rows.items.count + 1))
            return r.mul(r.sub(r.load(r.offset(lower, 1)), r.load(lower)), part.stride)

        if rows.falling and r.lanes and items.lanes:  # only the last of equal items can be lowered
            v, (_, digits) = Vectors(r), _digits(r, rows, items)
            mask = v.packed(v.test("ugt", digits, v.shifted(digits, 1)))
        return Neighbours(mask, words.at, distance)


class _Part(NamedTuple):
    shape: Fixed | Span | Rows
    type: Type
    path: tuple[int, ...]  # through the tuples of a position
    stride: int

    def of(self, position: Datum) -> Datum:
        for index in self.path:
            position = position[index]
        return position


def _parts(shape: Shape, type_: Type, path: tuple[int, ...], stride: int) -> Iterator[_Part]:
    if not isinstance(shape, Product):
        yield _Part(shape, type_, path, stride)
    elif isinstance(type_, TupleType):
        stride *= size(shape)
        for i, (part, item) in enumerate(zip(shape.parts, type_.items, strict=True)):
            stride //= size(part)
            yield from _parts(part, item, (*path, i), stride)


def _weights(rows: Rows) -> list[int]:
    """What each place adds to the rank: for each unit of its digit or, if it falls, each digit.

    A falling list is padded with the digit 0, and `comb` counts the ways to go on below a digit.
    """
    rooms = range(rows.longest, 0, -1)
    if not rows.falling:
        return [completions(rows, room - 1) for room in rooms]
    return [comb(room + digit - 1, room) for room in rooms for digit in range(rows.items.count + 1)]


def _pair_weights(rows: Rows) -> list[int]:
    """For two places at once, by their two bytes. All the pairs share one table, side by side."""
    columns = rows.items.count + 1
    single, table = _weights(rows) + [0] * columns, [0] * (_BYTE * columns)
    for pair in range((rows.longest + 1) // 2):
        first, second = (single[(2 * pair + i) * columns :][:columns] for i in range(2))
        for digit, weight in enumerate(second):
            start = _BYTE * digit + pair * columns
            table[start : start + columns] = [weight + other for other in first]
    return table


def _suits_lanes(r: NativeFunction, rows: Rows) -> bool:
    """An earlier table's shape may not. A weighted sum of lanes has 32 bits."""
    small = abs(rows.items.low) + rows.items.count < LANE_BOUND
    return small and rows.longest <= r.lanes and (_is_numeral(rows) or size(rows) < 1 << 31)


def _is_numeral(rows: Rows) -> bool:
    return rows.exact and rows.items.count <= NUMERAL_BASE


def _held(r: NativeFunction, shape: Shape, value: Datum) -> Datum:
    if isinstance(shape, Product):
        return tuple(_held(r, part, item) for part, item in zip(shape.parts, value, strict=True))
    if not (isinstance(shape, Rows) and value.lanes):
        return value
    vector = value.lanes()
    r.short.add(value.length)
    r.small.add(value.length)

    def at(index: Operand) -> Operand:
        item: Operand = value.at(index)
        r.small.add(item)
        return item

    return value._replace(at=at, lanes=lambda: vector)


def _digit(r: NativeFunction, value: Datum, type_: Type, span: Span, outside: Label) -> Operand:
    digit = r.sub(data.to_words(r, value, type_)[0], span.low)
    r.jump_unless(r.test("ult", digit, span.count), outside, rarely=True)
    return digit


def _digits(r: NativeFunction, rows: Rows, items: Items) -> tuple[str, str]:
    """The lanes in use, and their digits from 1. The other lanes hold 0."""
    v = Vectors(r)
    live = v.first(items.length)
    numbers = data.to_lanes(r, items)
    return live, v.select(live, v.word("sub", numbers, v.splat(rows.items.low - 1)), v.splat(0))


def _equals(r: NativeFunction, value: Datum, constant: Value, type_: Type) -> Operand:
    return data.compare(r, "eq", value, _literal(r, constant, type_), type_)


def _literal(r: NativeFunction, value: Value, type_: Type) -> Datum:
    if isinstance(type_, TupleType):
        return tuple(_literal(r, item, t) for item, t in zip(value, type_.items, strict=True))
    if isinstance(type_, ListType):
        items = [_literal(r, item, type_.element) for item in value]
        return data.listed(r, items, type_.element)
    return int(value)
