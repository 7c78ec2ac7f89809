"""Quick ways to do what `library/containers.py` defines, with the same results."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable

from verify.engines.evaluate import costs
from verify.engines.evaluate.meter import Meter
from verify.engines.evaluate.tables import LONG, Table, table_of
from verify.language.standard import standard_name
from verify.language.tree import Function
from verify.language.types import element_of, has_lists, has_reals, items_of
from verify.language.values import Undefined, Value, brief_value, distinct

_REMEMBERED = 8  # long dicts and sets, whose keys are kept at hand


class Containers:
    """The operations of one definition. Only if it is `in_loop` may it return a `Table`."""

    def __init__(self, function: Function, meter: Meter, in_loop: bool) -> None:
        self._types, self._meter = [param.type for param in function.params], meter
        self._long = LONG if in_loop else float("inf")
        self._places: dict[int, tuple[Value, dict[Value, int]]] = {}
        self._charges = [costs.of_reading(type_, meter) for type_ in self._types]

    def stored(self, items: Value, i: int, item: Value) -> Value:
        place = _place(items, i)
        return self._spliced(items, place, place + 1, [item])

    def appended(self, items: Value, item: Value) -> Value:
        return self._spliced(items, len(items), len(items), [item])

    def extended(self, items: Value, more: Value) -> Value:
        self._meter.allocate(len(more))
        return self._spliced(items, len(items), len(items), list(more[:]))

    def deleted(self, items: Value, i: int) -> Value:
        place = _place(items, i)
        return self._spliced(items, place, place + 1, [])

    def count(self, items: Value, item: Value) -> int:
        return int(self._read(0, items)[:].count(item))

    def index(self, items: Value, item: Value) -> int:
        try:
            return int(self._read(0, items)[:].index(item))
        except ValueError:
            raise Undefined(f"the item{self._shown(item)} is not there") from None

    def counted(self, items: Value) -> Value:
        self._meter.spend(len(items))
        return tuple(Counter(self._read(0, items)).items())

    def with_item(self, items: Value, item: Value) -> Value:
        if not (isinstance(items, Table) and items.ascending):
            self._meter.spend(len(items) >> 1)
            items = distinct([*self._read(0, items), self._read(1, item)])
            if len(items) < self._long:
                return items
            items = table_of(items, self._meter)
        elif self._read(1, item) not in items:
            place = bisect_left(items.items, item)
            items = items.spliced(place, place, [item])
        items.ascending = True
        return items

    def without_item(self, items: Value, item: Value) -> Value:
        if not (isinstance(items, Table) and items.ascending):
            self._meter.spend(len(items) >> 2)
            return tuple([each for each in self._read(0, items) if each != item])
        if self._read(1, item) in items:
            place = bisect_left(items.items, item)
            items = items.spliced(place, place + 1, [])
            items.ascending = True
        return items

    def has_key(self, pairs: Value, key: Value) -> bool:
        return self._read(1, key) in self._places_in(pairs)

    def lookup(self, pairs: Value, key: Value) -> Value:
        place = self._places_in(pairs).get(self._read(1, key))
        if place is None:
            raise Undefined(f"the key{self._shown(key)} is not in the dict")
        return pairs[place][1]

    def with_entry(self, pairs: Value, key: Value, value: Value) -> Value:
        places, size = self._places_in(pairs), len(pairs)
        if len(places) < size:  # no dict, but the definition has a value
            return self._improper(pairs, key, value, key in places)
        place = places.get(self._read(1, key), size)
        was_table = isinstance(pairs, Table)
        changed = self._spliced(pairs, place, min(place + 1, size), [(key, value)])
        if was_table:
            places[key], changed.places = place, places
        return changed

    def updated(self, pairs: Value, more: Value) -> Value:
        self._meter.spend(len(pairs) + len(more))
        entries = dict(self._read(0, pairs))
        if len(entries) == len(pairs):
            return tuple((entries | dict(self._read(1, more))).items())
        for key, value in more:
            pairs = self._improper(pairs, key, value, any(k == key for k, _ in pairs))
        return pairs

    def _improper(self, pairs: Value, key: Value, value: Value, known: bool) -> Value:
        self._meter.spend(len(pairs))
        changed = tuple((k, value if k == key else v) for k, v in pairs)
        return changed if known else (*changed, (key, value))

    def _places_in(self, pairs: Value) -> dict[Value, int]:
        if isinstance(pairs, Table) and pairs.places is not None:
            return pairs.places
        if id(pairs) in self._places:
            return self._places[id(pairs)][1]
        self._meter.spend(len(pairs) >> 2)
        places: dict[Value, int] = {}
        for place, (key, _) in enumerate(self._read(0, pairs)[:]):
            places.setdefault(key, place)
        if isinstance(pairs, Table):
            pairs.places = places
        elif len(pairs) >= LONG:
            if len(self._places) >= _REMEMBERED:
                del self._places[next(iter(self._places))]
            self._places[id(pairs)] = pairs, places  # it keeps the id from being used again
        return places

    def _spliced(self, items: Value, start: int, stop: int, new: list[Value]) -> Value:
        if isinstance(items, Table) or len(items) >= self._long:
            return table_of(items, self._meter).spliced(start, stop, new)
        self._meter.allocate(len(items) + len(new))
        return (*items[:start], *new, *items[stop:])

    def _read(self, param: int, value: Value) -> Value:
        if charge := self._charges[param]:
            charge(value)
        return value

    def _shown(self, value: Value) -> str:
        """The definition is for plain lists, so it cannot tell how the author spells one."""
        return "" if has_lists(self._types[1]) else f" {brief_value(value, self._types[1])}"


_BY_HASH = ("counted", "has_key", "lookup", "with_entry", "updated")


def operation(function: Function, meter: Meter, in_loop: bool) -> Callable[..., Value] | None:
    module, _, name = (standard_name(function) or "").partition(".")
    if module != "containers" or not hasattr(Containers, name):
        return None
    if name in _BY_HASH:  # equal real numbers may have different hashes
        item = element_of(function.params[0].type)
        if has_reals(item if name == "counted" else items_of(item)[0]):
            return None
    found: Callable[..., Value] = getattr(Containers(function, meter, in_loop), name)
    return found


def _place(items: Value, i: int) -> int:
    if not -len(items) <= i < len(items):
        raise Undefined(f"an index is outside a list of {len(items)} items")
    return i % len(items)
