"""Lists that a loop owns, and so may change in place. The word before each holds its room."""

from collections.abc import Callable, Sequence

from verify.engines.native.code import data, sequences
from verify.engines.native.code.data import Datum, Items
from verify.engines.native.code.functions import NativeFunction
from verify.engines.native.code.ir import WORD, Operand
from verify.engines.native.memory import width
from verify.language.types import Type, element_of


class Buffers:
    """`keep` saves what has been allocated from being freed at the end of the turn."""

    def __init__(self, r: NativeFunction, keep: Callable[[], None]) -> None:
        self._r, self._keep = r, keep

    def copy(self, value: Datum, type_: Type) -> Datum:
        """The value, with every list in it in a buffer of its own."""
        return data.copied(self._r, value, type_, self._allocate)

    def refill(self, buffer: Items, items: Items, element: Type) -> Items:
        """For items that hold no lists, and are not read from the buffer."""
        r = self._r
        address = self._with_room(buffer._replace(length=0), items.length, element)
        r.spend(items.length)
        with r.count(items.length) as i:
            data.put(r, address, i, items.at(i), element)
        return data.stored(r, address, items.length, element)

    def change(
        self, items: Items, type_: Type, path: Sequence[Operand], how: str, args: Sequence[Datum]
    ) -> Items:
        """`stored`, `appended` or `deleted`, on the list that the indexes of `path` lead to."""
        r, element, address = self._r, element_of(type_), data.to_address(items)
        if path:
            place = sequences.place_in(r, items, path[0])
            row = self.change(items.at(place), element, path[1:], how, args)
            data.put(r, address, place, row, element)
            return items
        if how == "appended":
            length = r.add(items.length, 1)
            address = self._with_room(items, length, element)
            data.put(r, address, items.length, self.copy(args[0], element), element)
            return data.stored(r, address, length, element)
        place = sequences.place_in(r, items, args[0])
        if how == "stored":
            data.put(r, address, place, self.copy(args[1], element), element)
            return items
        length, words = r.sub(items.length, 1), width(element)
        gap, later = r.offset(address, place, words * WORD), r.sub(length, place)
        r.spend(r.word("lshr", later, 3))
        r.copy_words(gap, r.offset(gap, words), r.mul(later, words))
        return data.stored(r, address, length, element)

    def _allocate(self, count: Operand, words: int) -> Operand:
        r = self._r
        r.store(r.allocate(1, 1), count)
        address = r.allocate(count, words)
        self._keep()
        return address

    def _with_room(self, items: Items, wanted: Operand, element: Type) -> Operand:
        r, old = self._r, data.to_address(items)
        address = r.variable(old)
        with r.when(r.test("sgt", wanted, r.load(r.sub(old, WORD)))):
            address.set(self._allocate(r.mul(r.word("smin", wanted, 1 << 50), 2), width(element)))
            r.copy_words(address.get(), old, r.mul(items.length, width(element)))
        return address.get()
