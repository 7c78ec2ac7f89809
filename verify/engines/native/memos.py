"""Where the results of calls are remembered. An entry is a state and then the words of a result.

A definition of up to three small natural numbers has a table that they index directly, in which
its callers look without calling it. Any other call is in the hash table.
"""

from collections.abc import Sequence

from verify.engines.native import data, hashing
from verify.engines.native.data import Datum
from verify.engines.native.functions import NativeFunction
from verify.engines.native.ir import WORD, Label, Operand, Variable
from verify.engines.native.memory import Register, has_lists, width
from verify.engines.native.tables import SOLVED, Tables
from verify.language.tree import Function
from verify.language.types import TupleType

# For each count of numbers, the bound on each. Odd ones keep rows apart in the cache.
_BOUNDS = {0: 1, 1: 1 << 21, 2: 2049, 3: 161}
_SHARE = 8  # of the heap's free room, that one table may take


class Memos:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def entry(self, r: NativeFunction, function: Function, args: Sequence[Datum]) -> Operand:
        state = r.variable()
        with r.block() as found:
            with r.block() as outside:
                state.set(self._direct(r, function, args, outside))
                r.jump(found)
            owner, words = self._tables.owner(function), 1 + width(function.returns)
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
        """If the direct table has the result, set `results` and jump to `known`."""
        with r.block() as unknown:
            state = self._direct(r, function, args, unknown)
            r.jump_unless(r.test("eq", r.load(state), SOLVED), unknown, rarely=True)
            for i, result in enumerate(results, 1):
                result.set(r.load(r.offset(state, i)))
            r.jump(known)

    def _direct(
        self, r: NativeFunction, function: Function, args: Sequence[Datum], outside: Label
    ) -> Operand:
        start = self._table(function)
        index: Operand = 0
        if not start:
            r.jump(outside)
            return 0
        numbers = data.to_words(r, args, parameters(function))
        bound = _BOUNDS[len(numbers)]
        for number in numbers:
            r.jump_unless(r.test("ult", number, bound), outside, rarely=True)
            index = r.offset(number, index, bound)
        return r.offset(start, index, (1 + width(function.returns)) * WORD)

    def _table(self, function: Function) -> int:
        """Its address, or 0 if it has none."""
        memory, direct, type_ = self._tables.memory, self._tables.direct, parameters(function)
        if function not in direct:
            count, free = width(type_), memory.heap.end - memory[Register.HEAP_TOP]
            words = _BOUNDS.get(count, 0) ** count * (1 + width(function.returns))
            fits = not has_lists(type_) and 0 < words * WORD * _SHARE <= free
            direct[function] = memory.reserve(words) if fits else 0
        return direct[function]


def parameters(function: Function) -> TupleType:
    return TupleType(tuple(param.type for param in function.params))
