"""Where the results of calls are remembered. An entry is a state and then the words of a result.

Up to three small natural numbers index a directory of pages, in which callers look without making
the call. Any other arguments are a key of the hash table.
"""

from collections.abc import Sequence

from verify.engines.native.code import data
from verify.engines.native.code.data import Datum
from verify.engines.native.code.functions import NativeFunction
from verify.engines.native.code.ir import WORD, Label, Operand, Variable
from verify.engines.native.memory import Register, has_lists, width
from verify.engines.native.positions import hashing
from verify.engines.native.positions.tables import SOLVED, Tables
from verify.language.tree import Function
from verify.language.types import TupleType

# For each count of numbers: the bits of each that choose a page, and that choose an entry in it.
_BITS = {0: (0, 0), 1: (18, 6), 2: (10, 3), 3: (7, 2)}
_DIRECTORIES = 16  # a program with more recursions than this hashes the rest
_PAGED_SHARE = 4  # of the heap; scattered calls use little of a page, so later ones are hashed


class Memos:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def entry(self, r: NativeFunction, function: Function, args: Sequence[Datum]) -> Operand:
        state, words, heap = r.variable(), 1 + width(function.returns), r.memory.heap
        with r.block() as found:
            with r.block() as outside:
                page, place, entries = self._places(r, function, args, outside)
                with r.when(r.test("eq", r.load(page), 0)):
                    # The heap only fills, so a call that was once hashed always is.
                    crowded = heap.start + heap.size // _PAGED_SHARE
                    r.jump_if(r.test("ugt", r.get(Register.HEAP_TOP), crowded), outside)
                    r.store(page, r.reserve(entries, words))
                state.set(r.add(r.load(page), place))
                r.jump(found)
            owner = self._tables.owner(function)
            state.set(hashing.payload_of(r, owner, tuple(args), parameters(function), words))
        return state.get()

    def recall(
        self,
        r: NativeFunction,
        function: Function,
        args: Sequence[Datum],
        results: Sequence[Variable],
        known: Label,
    ) -> None:
        """If a page has the result, set `results` and jump to `known`."""
        with r.block() as unknown:
            page, place, _ = self._places(r, function, args, unknown)
            r.jump_unless(r.test("ne", start := r.load(page), 0), unknown, rarely=True)
            state = r.add(start, place)
            r.jump_unless(r.test("eq", r.load(state), SOLVED), unknown, rarely=True)
            for i, result in enumerate(results, 1):
                result.set(r.load(r.offset(state, i)))
            r.jump(known)

    def _places(
        self, r: NativeFunction, function: Function, args: Sequence[Datum], outside: Label
    ) -> tuple[Operand, Operand, int]:
        """Where the address of the call's page is, its offset there, and a page's entries."""
        if not (directory := self._directory(function)):
            r.jump(outside)
            return 0, 0, 0
        numbers = data.to_words(r, args, parameters(function))
        high, low = _BITS[len(numbers)]
        page: Operand = 0
        entry: Operand = 0
        for number in numbers:
            r.jump_unless(r.test("ult", number, 1 << high + low), outside, rarely=True)
            page = r.offset(r.word("lshr", number, low), page, 1 << high)
            entry = r.offset(r.word("and", number, (1 << low) - 1), entry, 1 << low)
        size = (1 + width(function.returns)) * WORD
        return r.offset(directory, page), r.mul(entry, size), 1 << low * len(numbers)

    def _directory(self, function: Function) -> int:
        """Its address, or 0 if it has none."""
        known, type_ = self._tables.directories, parameters(function)
        if function not in known:
            count, large = width(type_), sum(bool(known[f] and f.params) for f in known)
            room = not count or large < _DIRECTORIES * self._tables.memory.share
            suits = count in _BITS and not has_lists(type_) and room
            words = 1 << _BITS[count][0] * count if suits else 0
            known[function] = words and self._tables.memory.reserve(words)
        return known[function]


def parameters(function: Function) -> TupleType:
    return TupleType(tuple(param.type for param in function.params))
