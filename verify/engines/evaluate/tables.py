"""Long lists that a loop changes item by item, each change at a cost that does not grow with them.

A `Table` is a value, like the tuple that it stands for. Only the newest version holds the items;
an older one keeps the change that leads away from it, and copies the items if it is read again.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import total_ordering

from verify.engines.evaluate.meter import Meter
from verify.language.limits import LIST_LENGTH
from verify.language.types import ListType, TupleType, Type, has_lists
from verify.language.values import Value

LONG = 24  # a shorter list is simply copied


@total_ordering
class Table:
    __slots__ = ("_items", "_meter", "_newer", "_undo", "ascending", "places")

    def __init__(self, items: list[Value], meter: Meter) -> None:
        self._items: list[Value] | None = items
        self._meter = meter
        self._newer: Table | None = None
        self._undo: tuple[slice, list[Value]] = slice(0), []
        self.ascending = False  # it is known to be a set
        self.places: dict[Value, int] | None = None  # of the keys, if it has served as a dict

    @property
    def items(self) -> list[Value]:
        if self._items is None:
            changes, version = [], self
            while version._items is None and version._newer is not None:
                changes.append(version._undo)
                version = version._newer
            self._meter.spend(len(changes) + (len(version.items) >> 3))
            self._items, self._newer = list(version.items), None
            for place, old in reversed(changes):
                self._items[place] = old
        return self._items

    def spliced(self, start: int, stop: int, new: list[Value]) -> "Table":
        """The version that has `new` in place of the items from `start` to `stop`."""
        items = self.items
        if len(new) != stop - start:
            self._meter.spend((len(items) - stop) >> 10)  # the rest has to move
            if len(items) + len(new) > LIST_LENGTH:
                self._meter.allocate(len(items) + len(new))
        newer = Table(items, self._meter)
        self._undo = slice(start, start + len(new)), items[start:stop]
        self._items, self._newer, self.places = None, newer, None
        items[start:stop] = new
        return newer

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, at: int | slice) -> Value:
        return tuple(self.items[at]) if isinstance(at, slice) else self.items[at]

    def __iter__(self) -> Iterator[Value]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, item: Value) -> bool:
        if not self.ascending:
            return item in self.items
        place = bisect_left(self.items, item)
        return place < len(self.items) and bool(self.items[place] == item)

    def __hash__(self) -> int:
        return hash(self[:])

    def __eq__(self, other: Value) -> bool:
        return len(self) == len(other) and bool(self[:] == other[:])

    def __lt__(self, other: Value) -> bool:
        return bool(self[:] < other[:])

    def __add__(self, other: Value) -> Value:
        return self[:] + other[:]

    def __radd__(self, other: Value) -> Value:
        return other + self[:]

    def __mul__(self, times: int) -> Value:
        return self[:] * times


def membership(paid: Callable[[Value], Value]) -> Callable[[Value, Value], bool]:
    """`in`, at one place in the code. A long list that is asked twice running is put in a set."""
    last: Value = None
    members: frozenset[Value] | None = None

    def is_in(item: Value, items: Value) -> bool:
        nonlocal last, members
        if len(items) < LONG:
            return item in paid(items)
        if type(items) is Table and items.ascending:
            return item in items
        if items is not last:
            last, members = items, None
            return item in paid(items)
        if members is None:
            members = frozenset(paid(items)[:])
        return item in members

    return is_in


def table_of(items: Value, meter: Meter) -> Table:
    if isinstance(items, Table):
        return items
    meter.allocate(len(items))
    return Table(list(items), meter)


def freezer(type_: Type, meter: Meter) -> Callable[[Value], Value] | None:
    """What makes a value of plain tuples again; None if it has no list in it."""
    if isinstance(type_, TupleType) and has_lists(type_):
        parts = [freezer(item, meter) for item in type_.items]
        return lambda value: tuple([f(v) if f else v for f, v in zip(parts, value, strict=True)])
    if not isinstance(type_, ListType):
        return None
    inner = freezer(type_.element, meter)

    def frozen(value: Value) -> Value:
        if inner:
            meter.spend(len(value))
            return tuple(map(inner, value[:]))
        if isinstance(value, Table):
            meter.allocate(len(value))
        return value[:]

    return frozen
