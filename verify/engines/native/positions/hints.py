"""Guessing a winning move from the cells of neighbouring positions.

A move that wins from a position often wins when one of its numbers is higher by 1. Which hint
followed from a neighbour's cell, its place and its number is remembered, and tried first next time.
Everything here is a guess: the solver plays each move and looks at where it leads.
"""

from collections.abc import Callable

from verify.engines.native.code.data import Datum
from verify.engines.native.code.functions import NativeFunction
from verify.engines.native.code.ir import Operand
from verify.engines.native.code.routes import Follower, Route
from verify.engines.native.positions.tables import LOST, WON, Dense

UNHINTED = 32_768  # so many positions of a table are solved first with no hint
_HINT_MASK = 0x7FFF
_CELL = 2  # bytes
_MEMORIES = 1 << 19
_SPREAD = 1_237  # sets the memories of different places and numbers apart
# Rounds: what is remembered; the neighbour's own hint; that with one more at the innermost loop,
# for moves that say how much to take.
_REMEMBERED, _SAME, _FURTHER = range(3)
# A round runs while it has credit. So one that never wins runs one time in 17.
_COST, _REWARD, _MOST_CREDIT = 16, 64, 4_096


def foreseen(r: NativeFunction, cell: Operand) -> Operand:
    """The same address, which the processor need not wait for if it follows the last one."""
    last = r.pointer(r.memory.reserve(1))
    expected = r.add(r.op(f"load volatile i64, ptr {last}"), _CELL)
    r.do(f"store volatile i64 {expected}, ptr {last}")
    with r.when(r.test("ne", expected, cell)):
        r.do(f"store volatile i64 {cell}, ptr {last}")
    return r.op(f"load volatile i64, ptr {last}")


class Hints:
    def __init__(self, r: NativeFunction, dense: Dense) -> None:
        self._r, self._dense = r, dense
        self._memories = r.memory.reserve(_MEMORIES * _CELL // 8)
        self._tally = r.memory.reserve(1)
        # A lost neighbour has no hint, so the search in order must teach what leads to it.
        self._lost_cell, self._lost_memory = r.variable(0), r.variable(0)
        self._memory, self._credit = r.variable(0), r.variable(0)
        self._credits = r.memory.reserve(_FURTHER + 1)

    def each(self, position: Datum, cell: Operand, attempt: Callable[[Route], None]) -> None:
        r, cells = self._r, self._dense.cells
        place = r.sub(cell, cells.start)
        with r.block() as done:
            with r.when(r.test("slt", r.load(self._tally), UNHINTED)):
                r.store(self._tally, r.add(r.load(self._tally), 1))
                r.jump(done)
            r.jump_unless(r.test("ult", place, cells.size), done)
            near = self._dense.ranks.neighbours(r, position)
            with r.count(_FURTHER + 1) as turn, r.block() as passed:
                self._credit.set(r.offset(self._credits, turn))
                with r.when(r.test("ne", turn, _REMEMBERED)):
                    credit = r.load(self._credit.get())
                    owing = r.test("slt", credit, 0)
                    r.store(self._credit.get(), r.add(credit, r.select(owing, 1, -_COST)))
                    r.jump_if(owing, passed)
                left = r.variable(near.mask)
                with r.forever() as exhausted, r.temporaries(), r.block() as skip:
                    r.jump_if(r.test("eq", left.get(), 0), exhausted)
                    i = r.sub(63, r.intrinsic("i64", "ctlz.i64", ("i64", left.get()), ("i1", 1)))
                    left.set(r.word("xor", left.get(), r.word("shl", 1, i)))
                    back = r.mul(near.distance(i), _CELL)
                    r.jump_if(r.test("ugt", back, place), skip)
                    hint = self._hint(turn, r.sub(cell, back), r.offset(i, near.number(i), 16))
                    r.jump_if(r.test("ult", hint, WON), skip)
                    further = r.widen(r.test("eq", turn, _FURTHER))
                    attempt(Follower(r, r.sub(hint, WON), further))

    def _hint(self, turn: Operand, neighbour: Operand, where: Operand) -> Operand:
        r = self._r
        hint = r.variable(r.load(neighbour, _CELL))
        key = r.word("and", r.offset(hint.get(), where, _SPREAD), _MEMORIES - 1)
        self._memory.set(r.offset(self._memories, key, _CELL))
        with r.block() as chosen:
            with r.when(r.test("eq", turn, _REMEMBERED)):
                hint.set(r.load(self._memory.get(), _CELL))
                r.store(self._memory.get(), 0, _CELL)  # forgotten, unless it wins again
                r.jump(chosen)
            with r.when(r.test("eq", hint.get(), LOST)):
                self._lost_cell.set(neighbour)
                self._lost_memory.set(self._memory.get())
        return hint.get()

    def followed(self, route: Route) -> Operand:
        """The cell of a position that a hint has won."""
        r, won, credit = self._r, self._won(route), self._credit.get()
        r.store(self._memory.get(), won, _CELL)
        r.store(credit, r.word("smin", r.add(r.load(credit), _REWARD), _MOST_CREDIT))
        return won

    def found(self, route: Route, lost_cell: Operand) -> Operand:
        """The cell of a position that the search in order has won."""
        r, won = self._r, self._won(route)
        with r.when(
            r.both(r.test("ne", lost_cell, 0), r.test("eq", lost_cell, self._lost_cell.get()))
        ):
            r.store(self._lost_memory.get(), won, _CELL)
        return won

    def _won(self, route: Route) -> Operand:
        return self._r.add(self._r.word("and", route.hint(), _HINT_MASK), WON)
