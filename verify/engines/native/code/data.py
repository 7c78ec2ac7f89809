"""Values while code is being written: moving, copying and comparing them.

An int is an operand, a bool is a one-bit operand, a tuple is a tuple, and a list is `Items`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

from verify.engines.native.code.functions import NativeFunction
from verify.engines.native.code.ir import WORD, Operand
from verify.engines.native.code.vectors import Shifted, Vectors
from verify.engines.native.memory import has_lists, width
from verify.language.types import BOOL, INT, ListType, TupleType, Type, element_of

Datum: TypeAlias = Any
Allocator: TypeAlias = Callable[[Operand, int], Operand]


class Items(NamedTuple):
    """A list, which need not be in memory. Reading an item that it has never fails."""

    length: Operand
    at: Callable[[Operand], Datum]
    address: Operand | None = None
    lanes: Callable[[], Datum] | None = None  # its items as vectors, if they are ints or bools
    bounded: bool = False  # it is no longer than some list in memory
    has: Callable[[Operand], Operand] | None = None  # a quick test of membership


def stored(r: NativeFunction, address: Operand, length: Operand, element: Type) -> Items:
    size = width(element) * WORD
    return Items(
        length,
        lambda i: load(r, r.offset(address, i, size), element),
        address,
        (lambda: Vectors(r).load(address, length)) if element in (INT, BOOL) else None,
        bounded=True,
    )


def in_lanes(r: NativeFunction, vector: str, length: Operand, element: Type = INT) -> Items:
    """A list in a register. Its length has been seen to fit."""

    def at(i: Operand) -> Datum:
        return from_words(r, [Vectors(r).item(vector, i)], element)

    return Items(length, at, lanes=lambda: vector, bounded=True)


def to_lanes(r: NativeFunction, items: Items) -> str:
    vectors = Vectors(r)
    vectors.fit(items.length)
    if items.lanes:
        return vectors.of(items.lanes())
    return vectors.load(to_address(written(r, [items], INT)), items.length)


def to_address(items: Items) -> Operand:
    if items.address is None:
        raise TypeError("the list is not in memory")
    return items.address


def to_words(r: NativeFunction, value: Datum, type_: Type) -> list[Operand]:
    if isinstance(type_, TupleType):
        parts = zip(value, type_.items, strict=True)
        return [word for item, t in parts for word in to_words(r, item, t)]
    if isinstance(type_, ListType):
        if value.address is None and r.lanes and value.lanes and type_.element in (INT, BOOL):
            return [Vectors(r).store(to_lanes(r, value)), value.length]
        if value.address is None:
            value = written(r, [value], type_.element)
        return [value.address, value.length]
    return [r.widen(value) if type_ == BOOL else value]


def from_words(r: NativeFunction, words: Sequence[Operand], type_: Type) -> Datum:
    left = iter(words)

    def take(t: Type) -> Datum:
        if isinstance(t, TupleType):
            return tuple(map(take, t.items))
        if isinstance(t, ListType):
            return stored(r, next(left), next(left), t.element)
        return r.test("ne", next(left), 0) if t == BOOL else next(left)

    return take(type_)


def load(r: NativeFunction, address: Operand, type_: Type) -> Datum:
    return from_words(r, [r.load(r.offset(address, i)) for i in range(width(type_))], type_)


def store(r: NativeFunction, address: Operand, value: Datum, type_: Type) -> None:
    for i, word in enumerate(to_words(r, value, type_)):
        r.store(r.offset(address, i), word)


def put(r: NativeFunction, address: Operand, index: Operand, value: Datum, type_: Type) -> None:
    store(r, r.offset(address, index, width(type_) * WORD), value, type_)


class Holder:
    """A variable of any type."""

    def __init__(self, r: NativeFunction, type_: Type) -> None:
        self._r, self._type = r, type_
        self._in_lanes = bool(r.lanes) and type_ == ListType(INT)
        self._words = [r.variable(0) for _ in range(width(type_))]
        if self._in_lanes:
            self._words[0] = r.variable("zeroinitializer", Vectors(r).ints)

    def set(self, value: Datum) -> None:
        r = self._r
        words = (
            [to_lanes(r, value), value.length] if self._in_lanes else to_words(r, value, self._type)
        )
        for variable, word in zip(self._words, words, strict=True):
            variable.set(word)

    def get(self) -> Datum:
        words = [variable.get() for variable in self._words]
        if self._in_lanes:
            self._r.short.add(words[1])
            return in_lanes(self._r, words[0], words[1])
        return from_words(self._r, words, self._type)


def listed(r: NativeFunction, items: Sequence[Datum], element: Type) -> Items:
    words = [word for item in items for word in to_words(r, item, element)]
    constants = [word for word in words if isinstance(word, int)]
    if len(constants) == len(words):
        return stored(r, r.memory.keep(constants), len(items), element)
    address = r.allocate(len(words), 1)
    for i, word in enumerate(words):
        r.store(r.offset(address, i), word)
    return stored(r, address, len(items), element)


def joined(r: NativeFunction, parts: Sequence[Items], element: Type) -> Items:
    if not (r.lanes and element == INT and all(part.lanes for part in parts)):
        return written(r, parts, element)
    v, vector, length = Vectors(r), to_lanes(r, parts[0]), parts[0].length
    for part in parts[1:]:
        if part.length == 1:
            moved = v.splat(part.at(0))
        else:
            v.fit(part.length)
            lanes = part.lanes() if part.lanes else None
            source = lanes if isinstance(lanes, Shifted) else Shifted(to_lanes(r, part), 0)
            moved = v.shifted(source.vector, r.sub(source.by, length))
        vector, length = v.select(v.first(length), vector, moved), r.add(length, part.length)
    v.fit(length)
    return in_lanes(r, vector, length)


def written(r: NativeFunction, parts: Sequence[Items], element: Type) -> Items:
    """A new list in memory, of the parts one after another."""
    starts: list[Operand] = [0]
    for part in parts:
        # Longer than fits any memory, yet the sum cannot wrap.
        starts.append(r.add(starts[-1], r.word("smin", part.length, 1 << 40)))
    length = starts.pop()
    address = r.allocate(length, width(element))
    r.spend(length)
    for start, part in zip(starts, parts, strict=True):
        with r.count(part.length) as i:
            put(r, address, r.add(start, i), part.at(i), element)
    return stored(r, address, length, element)


def copied(r: NativeFunction, value: Datum, type_: Type, allocate: Allocator) -> Datum:
    """The value, sharing no memory with the original."""
    if isinstance(type_, TupleType):
        parts = zip(value, type_.items, strict=True)
        return tuple(copied(r, item, t, allocate) for item, t in parts)
    if not isinstance(type_, ListType):
        return value
    address = allocate(value.length, width(type_.element))
    r.spend(value.length)
    with r.count(value.length) as i:
        put(r, address, i, copied(r, value.at(i), type_.element, allocate), type_.element)
    return stored(r, address, value.length, type_.element)


class Growing:
    """A list that is built one item at a time, inside loops that free their temporaries."""

    def __init__(self, r: NativeFunction, element: Type, keep: Callable[[], None]) -> None:
        self._r, self._element, self._keep = r, element, keep
        self._length, self._room = r.variable(0), r.variable(32)
        self._address = r.variable(r.allocate(32, width(element)))

    def append(self, value: Datum) -> None:
        r, words, length = self._r, width(self._element), self._length.get()
        with r.when(r.test("eq", length, self._room.get())):
            self._room.set(r.mul(length, 2))
            larger = r.allocate(self._room.get(), words)
            r.copy_words(larger, self._address.get(), r.mul(length, words))
            self._address.set(larger)
            self._keep()
        if has_lists(self._element):
            value = copied(r, value, self._element, r.allocate)
            self._keep()
        put(r, self._address.get(), length, value, self._element)
        self._length.set(r.add(length, 1))

    def items(self) -> Items:
        return stored(self._r, self._address.get(), self._length.get(), self._element)


@contextmanager
def growing(r: NativeFunction, element: Type) -> Iterator[Growing]:
    with r.keeping() as keep:
        yield Growing(r, element, keep)


_SIGNED = {"eq": "eq", "ne": "ne", "lt": "slt", "le": "sle", "gt": "sgt", "ge": "sge"}


def signed(comparison: str) -> str | None:
    return _SIGNED.get(comparison)


def compare(r: NativeFunction, how: str, a: Datum, b: Datum, type_: Type) -> Operand:
    """`a == b`, `a < b` and so on; `how` is the operation's name in the tree."""
    if how == "ne":
        return r.negate(compare(r, "eq", a, b, type_))
    if how == "eq" and isinstance(type_, TupleType):
        same: Operand = 1
        for x, y, item in zip(a, b, type_.items, strict=True):
            same = r.both(same, compare(r, "eq", x, y, item))
        return same
    return r.test(_SIGNED[how], *_first_difference(r, a, b, type_))


def _first_difference(
    r: NativeFunction, a: Datum, b: Datum, type_: Type
) -> tuple[Operand, Operand]:
    """Two words that compare as the two values do."""
    if type_ in (INT, BOOL):
        return to_words(r, a, type_)[0], to_words(r, b, type_)[0]
    left, right = r.variable(0), r.variable(0)

    def settle(x: Datum, y: Datum, item: Type) -> None:
        words = _first_difference(r, x, y, item)
        left.set(words[0])
        right.set(words[1])
        r.jump_if(r.test("ne", *words), found)

    with r.block() as found:
        if isinstance(type_, TupleType):
            for x, y, item in zip(a, b, type_.items, strict=True):
                settle(x, y, item)
        else:
            with r.count(r.word("smin", a.length, b.length)) as i:
                r.spend(1)
                settle(a.at(i), b.at(i), element_of(type_))
            settle(a.length, b.length, INT)
    return left.get(), right.get()
