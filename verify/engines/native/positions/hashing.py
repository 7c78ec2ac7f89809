"""One hash table, for positions that have no rank and for remembered calls.

A record on the heap is a packed key and then some words of payload; it never moves. The index
holds half of each key's hash beside the place of its record.
"""

from verify.engines.native.code import data
from verify.engines.native.code.data import Datum
from verify.engines.native.code.functions import Module, NativeFunction, Status
from verify.engines.native.code.ir import WORD, Operand, Variable
from verify.engines.native.memory import Register
from verify.language.types import ListType, TupleType, Type

MULTIPLIER = 0x9E3779B97F4A7C15 - (1 << 64)
_LOOKUP_STEPS = 20  # it usually misses the cache


def payload_of(r: NativeFunction, owner: int, key: Datum, type_: Type, words: int) -> Operand:
    """The address of the words that `owner` keeps for `key`. They start as zeros.

    Asking for no words adds nothing to the table, and gives 0 for a key that is not there.
    """
    start = r.top.get()
    cursor = r.variable(start)
    _pack_word(r, cursor, owner)
    _pack(r, cursor, key, type_)
    r.store(cursor.get(), 0)
    length = r.word("lshr", r.add(r.sub(cursor.get(), start), WORD - 1), 3)
    name = r.module.routine("find", lambda name: _write_find(r.module, name))
    return r.call(name, [start, length, words], 1)[0]


def _pack(r: NativeFunction, cursor: Variable, value: Datum, type_: Type) -> None:
    """No key of a type is the start of another, so keys can be compared without their lengths."""
    if isinstance(type_, TupleType):
        for item, item_type in zip(value, type_.items, strict=True):
            _pack(r, cursor, item, item_type)
    elif isinstance(type_, ListType):
        _pack_word(r, cursor, value.length)
        r.spend(value.length)
        with r.count(value.length) as i:
            r.require(r.test("ule", cursor.get(), r.memory.arena.end), Status.MEMORY)
            _pack(r, cursor, value.at(i), type_.element)
    else:
        _pack_word(r, cursor, data.to_words(r, value, type_)[0])


def _pack_word(r: NativeFunction, cursor: Variable, word: Operand) -> None:
    """One byte for a number from -16 to 238; for any other, the byte 255 and then the word."""
    at, byte = cursor.get(), r.word("umin", r.add(word, 16), 255)
    r.store(at, byte, size=1)
    r.store(r.add(at, 1), word)
    cursor.set(r.add(at, r.select(r.test("eq", byte, 255), 1 + WORD, 1)))


def _write_find(module: Module, name: str) -> None:
    r = NativeFunction(module, name, takes=3, gives=1)
    key, length, payload = r.params
    heap = r.memory.heap.start - WORD  # so that no entry of the index is 0
    r.spend(_LOOKUP_STEPS)
    with r.when(r.test("ugt", r.mul(r.get(Register.INDEX_COUNT), 2), r.get(Register.INDEX_MASK))):
        _grow(r)
    mixed = r.variable(0)
    with r.count(length) as i:
        product = r.mul(r.word("xor", mixed.get(), r.load(r.offset(key, i))), MULTIPLIER)
        mixed.set(r.word("xor", product, r.word("lshr", product, 32)))
    tag = r.word("lshr", r.mul(mixed.get(), MULTIPLIER), 32)
    index, mask, slot = r.get(Register.INDEX), r.get(Register.INDEX_MASK), r.variable(tag)
    with r.forever() as free:
        place = r.offset(index, r.word("and", slot.get(), mask))
        entry = r.load(place)
        r.jump_if(r.test("eq", entry, 0), free)
        with r.block() as differs:
            r.jump_if(r.test("ne", r.word("lshr", entry, 32), tag), differs)
            record = r.offset(heap, r.word("and", entry, 0xFFFFFFFF))
            with r.count(length) as i:
                mine, theirs = r.load(r.offset(key, i)), r.load(r.offset(record, i))
                r.jump_if(r.test("ne", mine, theirs), differs)
            r.give([r.offset(record, length)])
        slot.increase()
    with r.when(r.test("eq", payload, 0)):
        r.give([0])
    record = r.reserve(r.add(length, payload), 1)
    with r.count(length) as i:
        r.store(r.offset(record, i), r.load(r.offset(key, i)))
    r.store(place, r.word("or", r.word("shl", tag, 32), r.word("lshr", r.sub(record, heap), 3)))
    r.set(Register.INDEX_COUNT, r.add(r.get(Register.INDEX_COUNT), 1))
    r.give([r.offset(record, length)])
    r.finish()


def _grow(r: NativeFunction) -> None:
    old, size = r.get(Register.INDEX), r.add(r.get(Register.INDEX_MASK), 1)
    new, mask = r.reserve(size, 2), r.sub(r.mul(size, 2), 1)
    with r.count(size) as i:
        entry = r.load(r.offset(old, i))
        with r.when(r.test("ne", entry, 0)):
            slot = r.variable(r.word("lshr", entry, 32))
            with r.forever() as free:
                place = r.offset(new, r.word("and", slot.get(), mask))
                r.jump_if(r.test("eq", r.load(place), 0), free)
                slot.increase()
            r.store(place, entry)
    r.set(Register.INDEX, new)
    r.set(Register.INDEX_MASK, mask)
