"""The code that numbers the positions of a shape, in lexicographic order, and finds neighbours."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from math import comb

from verify.language.types import INT, ListType, TupleType, Type, element_of
from verify.language.values import Value
from verify.native import data
from verify.native.data import Datum, Items
from verify.native.ir import Label, Operand
from verify.native.memory import Memory
from verify.native.routine import Routine
from verify.native.shapes import Fixed, Product, Rows, Shape, Span, completions, size
from verify.native.vectors import Vectors


@dataclass(frozen=True)
class Neighbours:
    """The positions that have one number lower by 1, each at a known distance down the table."""

    mask: Operand  # a bit for each number worth lowering
    number: Callable[[Operand], Operand]
    distance: Callable[[Operand], Operand]


class Ranks:
    def __init__(self, memory: Memory, shape: Shape, type_: Type) -> None:
        self.shape, self._parts = shape, list(_parts(shape, type_, (), 1))
        self._weights = cache(lambda rows: memory.keep(_weights(rows)))

    def rank(self, r: Routine, position: Datum, outside: Label) -> Operand:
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
        self, r: Routine, rows: Rows, items: Items, element: Type, outside: Label
    ) -> Operand:
        fits = r.test("eq" if rows.exact else "sle", items.length, rows.longest)
        r.jump_unless(fits, outside, rarely=True)
        start = 0 if rows.exact or rows.falling else items.length
        if r.lanes >= rows.longest and items.lanes:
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

    def _rank_lanes(self, r: Routine, rows: Rows, items: Items, outside: Label) -> Operand:
        v, (live, digits) = Vectors(r), _digits(r, rows, items)
        wrong = v.test("ugt", v.word("sub", digits, v.splat(1)), v.splat(rows.items.count - 1))
        if rows.falling:
            wrong = v.logic("or", wrong, v.test("ugt", v.following(digits), digits))
        r.jump_unless(v.none(wrong, live), outside, rarely=True)
        if not rows.falling:
            weights = v.constant([*_weights(rows), *[0] * r.lanes][: r.lanes])
            from_zero = v.select(live, v.word("sub", digits, v.splat(1)), v.splat(0))
            return v.total(v.word("mul", from_zero, weights))
        total: Operand = 0
        weights_at, columns = self._weights(rows), rows.items.count + 1
        for i, digit in enumerate(v.unpacked(digits, rows.longest, columns)):
            total = r.add(total, r.load(r.offset(r.offset(weights_at, i * columns), digit)))
        return total

    def neighbours(self, r: Routine, position: Datum) -> Neighbours:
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

    def _lower_rows(self, r: Routine, rows: Rows, part: "_Part", items: Items) -> Neighbours:
        weights, mask = self._weights(rows), r.sub(r.word("shl", 1, items.length), 1)
        words = data.stored(r, data.to_address(items), items.length, INT)

        def distance(i: Operand) -> Operand:
            if not rows.falling:
                return r.mul(r.load(r.offset(weights, i)), part.stride)
            column = r.sub(words.at(i), rows.items.low)
            lower = r.offset(weights, r.offset(column, i, rows.items.count + 1))
            return r.mul(r.sub(r.load(r.offset(lower, 1)), r.load(lower)), part.stride)

        if rows.falling and r.lanes >= rows.longest:  # only the last of equal items can be lowered
            v, (_, digits) = Vectors(r), _digits(r, rows, words)
            mask = v.packed(v.test("ugt", digits, v.following(digits)))
        return Neighbours(mask, words.at, distance)


@dataclass(frozen=True)
class _Part:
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


def _digit(r: Routine, value: Datum, type_: Type, span: Span, outside: Label) -> Operand:
    digit = r.sub(data.to_words(r, value, type_)[0], span.low)
    r.jump_unless(r.test("ult", digit, span.count), outside, rarely=True)
    return digit


def _digits(r: Routine, rows: Rows, items: Items) -> tuple[str, str]:
    """The lanes in use, and their digits from 1. The other lanes hold 0."""
    v = Vectors(r)
    live = v.first(items.length)
    numbers = v.of(items.lanes()) if items.lanes else v.splat(0)
    return live, v.select(live, v.word("sub", numbers, v.splat(rows.items.low - 1)), v.splat(0))


def _equals(r: Routine, value: Datum, constant: Value, type_: Type) -> Operand:
    return data.compare(r, "eq", value, _literal(r, constant, type_), type_)


def _literal(r: Routine, value: Value, type_: Type) -> Datum:
    if isinstance(type_, TupleType):
        return tuple(_literal(r, item, t) for item, t in zip(value, type_.items, strict=True))
    if isinstance(type_, ListType):
        items = [_literal(r, item, type_.element) for item in value]
        return data.listed(r, items, type_.element)
    return int(value)
