"""Lists read as sets. Small natural numbers are marked in a row of bytes, in one pass."""

from verify.engines.native.code import data, sequences
from verify.engines.native.code.data import Items
from verify.engines.native.code.functions import NativeFunction
from verify.engines.native.code.ir import Operand
from verify.language.types import INT, Type

_SHORT = 8  # items, which are quicker to search than to mark
_SPARE = 64  # numbers beyond its length that a list may hold and still be marked


def _room(r: NativeFunction, limit: Operand) -> Operand:
    return r.allocate(_words(r, limit), 1)


def _words(r: NativeFunction, limit: Operand) -> Operand:
    return r.add(r.word("lshr", limit, 3), 1)


def _mark(r: NativeFunction, marks: Operand, items: Items, limit: Operand) -> None:
    """Byte n is 1 if n is an item, for n below `limit`. Byte `limit` takes all the others."""
    r.spend(items.length)
    with r.count(_words(r, limit)) as i:
        r.store(r.offset(marks, i), 0)
    with r.count(items.length) as i:
        r.store(r.add(marks, r.word("umin", items.at(i), limit)), 1, size=1)


def _is_marked(r: NativeFunction, marks: Operand, n: Operand) -> Operand:
    return r.test("ne", r.load(r.add(marks, n), size=1), 0)


def _limit(r: NativeFunction, items: Items) -> Operand:
    return r.add(r.word("smin", items.length, 1 << 50), _SPARE)  # no memory has room for more


def mex(r: NativeFunction, items: Items) -> Operand:
    limit = _limit(r, items)
    marks, least = _room(r, limit), r.variable(0)
    _mark(r, marks, items, limit)
    with r.forever() as found:
        r.jump_unless(_is_marked(r, marks, least.get()), found)
        least.increase()
    return least.get()


def indexed(r: NativeFunction, items: Items) -> Items:
    """For a list of ints in memory that a loop searches again and again."""
    limit = _limit(r, items)
    marks, marked = _room(r, limit), r.variable(0)

    def has(n: Operand) -> Operand:
        found = r.variable(1, "i1")
        with r.block() as known:
            with r.when(r.both(r.test("ult", n, limit), r.test("sgt", items.length, _SHORT))):
                with r.when(r.test("eq", marked.get(), 0)):
                    _mark(r, marks, items, limit)
                    marked.set(1)
                found.set(_is_marked(r, marks, n))
                r.jump(known)
            r.spend(items.length)
            with r.count(items.length) as i:
                r.jump_if(r.test("eq", items.at(i), n), known)
            found.set(0)
        return found.get()

    return items._replace(has=has)


def distinct(r: NativeFunction, items: Items, element: Type) -> Items:
    """In rising order, without repeats."""
    result = data.written(r, [items], element)
    address, length = data.to_address(result), r.variable(0)
    with r.block() as done:
        if element == INT:
            with r.temporaries(), r.block() as unmarked:
                r.jump_unless(r.test("sgt", result.length, _SHORT), unmarked)
                marks = _room(r, limit := _limit(r, result))
                _mark(r, marks, result, limit)
                r.jump_if(_is_marked(r, marks, limit), unmarked)
                with r.count(limit) as n, r.when(_is_marked(r, marks, n)):
                    data.put(r, address, length.get(), n, INT)
                    length.increase()
                r.jump(done)
        sequences.sort(r, result, element)
        length.set(r.word("smin", result.length, 1))
        with r.count(result.length) as i:
            item, last = result.at(i), result.at(r.sub(length.get(), 1))
            with r.when(data.compare(r, "ne", item, last, element)):
                data.put(r, address, length.get(), item, element)
                length.increase()
    return data.stored(r, address, length.get(), element)
