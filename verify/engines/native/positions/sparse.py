"""A hash table whose keys are ranks, so that a position costs one word and one look at memory.

An entry starts with its cell. Its key, the rank plus 1, is in the rest of that word or in the next.
Entries move when the table grows, so the address of a cell holds only until the next `cell_of`.
"""

from verify.engines.native.code.functions import NativeFunction
from verify.engines.native.code.ir import WORD, Operand
from verify.engines.native.positions.hashing import MULTIPLIER
from verify.engines.native.positions.tables import Sparse

_ENTRIES, _BITS, _COUNT = 0, WORD, 2 * WORD  # in the header; there are 2 ** bits entries
_FIRST_BITS, _LARGE_BITS = 14, 22  # between them it grows fourfold, and then twofold
_LOOKUP_STEPS = 10


class Entries:
    def __init__(self, r: NativeFunction, table: Sparse, cell_size: int) -> None:
        self._r, self._table, self._cell_size = r, table, cell_size

    def known(self, rank: Operand) -> Operand:
        """The cell of a position, which is 0 if it has none. `cell_of` must have run before."""
        r = self._r
        r.spend(_LOOKUP_STEPS)
        return r.load(self.place_of(rank), self._cell_size)

    def place_of(self, rank: Operand) -> Operand:
        return self._place(self._r.add(rank, 1))

    def cell_of(self, rank: Operand) -> Operand:
        def write(name: str) -> None:
            r = NativeFunction(self._r.module, name, takes=1, gives=1)
            r.give([Entries(r, self._table, self._cell_size)._found_or_added(r.params[0])])
            r.finish()

        name = self._r.module.routine(("entries", self._table.header), write)
        return self._r.call(name, [self._r.add(rank, 1)], 1)[0]

    def _found_or_added(self, key: Operand) -> Operand:
        r, header = self._r, self._table.header
        count, room = r.load(header + _COUNT), r.word("shl", 1, r.load(header + _BITS))
        with r.when(r.test("uge", r.mul(r.add(count, 1), 4), r.mul(room, 3))):
            self._grow(room)
        place = self._place(key)
        with r.when(r.test("eq", self._key(place), 0)):
            r.store(header + _COUNT, r.add(count, 1))
            if self._table.words == 1:
                r.store(place, r.word("shl", key, 8 * self._cell_size))
            else:
                r.store(r.add(place, WORD), key)
        return place

    def _key(self, place: Operand) -> Operand:
        r = self._r
        if self._table.words == 1:
            return r.word("lshr", r.load(place), 8 * self._cell_size)
        return r.load(r.add(place, WORD))

    def _first_slot(self, key: Operand) -> Operand:
        r = self._r
        mixed = r.mul(key, MULTIPLIER)
        mixed = r.mul(r.word("xor", mixed, r.word("lshr", mixed, 32)), MULTIPLIER)
        return r.word("lshr", mixed, r.sub(64, r.load(self._table.header + _BITS)))

    def _entry(self, slot: Operand) -> Operand:
        entries = self._r.load(self._table.header + _ENTRIES)
        return self._r.offset(entries, slot, self._table.words * WORD)

    def _place(self, key: Operand) -> Operand:
        """The entry with this key, or the free one where it belongs."""
        r = self._r
        slot = r.variable(self._first_slot(key))
        room = r.word("shl", 1, r.load(self._table.header + _BITS))
        with r.forever() as found:
            place = self._entry(slot.get())
            other = self._key(place)
            r.jump_unless(r.both(r.test("ne", other, key), r.test("ne", other, 0)), found)
            slot.set(r.word("and", r.add(slot.get(), 1), r.sub(room, 1)))
        return place

    def _grow(self, room: Operand) -> None:
        r, header, words = self._r, self._table.header, self._table.words
        old, bits = r.load(header + _ENTRIES), r.load(header + _BITS)
        more = r.word(
            "smax", r.add(bits, r.select(r.test("slt", bits, _LARGE_BITS), 2, 1)), _FIRST_BITS
        )
        r.store(header + _ENTRIES, r.reserve(r.word("shl", 1, more), words))
        r.store(header + _BITS, more)
        with r.count(r.select(r.test("eq", old, 0), 0, room)) as i:
            entry = r.offset(old, i, words * WORD)
            with r.when(r.test("ne", key := self._key(entry), 0)):
                r.copy_words(self._place(key), entry, words)
