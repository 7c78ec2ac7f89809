"""Backward induction: the routine that fills one table.

It tries moves in the author's order and checks each as the interpreter does. With hints, it first
tries the moves that win from neighbouring positions, but only against positions already solved.
"""

from collections.abc import Callable
from contextlib import nullcontext

from verify.engines.native.code import data, sets
from verify.engines.native.code.data import Datum
from verify.engines.native.code.expressions import Emitter
from verify.engines.native.code.functions import Status
from verify.engines.native.code.ir import Label, Operand, Variable
from verify.engines.native.code.routes import Route
from verify.engines.native.code.streams import Env
from verify.engines.native.memory import Region, Register
from verify.engines.native.positions import hashing
from verify.engines.native.positions.hints import Hints, foreseen
from verify.engines.native.positions.sparse import Entries
from verify.engines.native.positions.tables import DRAWN, LOST, OPEN, SOLVED, WON, Dense, Table
from verify.language import build
from verify.language.tree import Expr, Var
from verify.language.types import INT

_POSITION_STEPS = 10


class Solver:
    """Writes a routine from a position to its cell. It is undefined on an invalid position."""

    def __init__(self, emitter: Emitter, table: Table, name: str, owner: int | None) -> None:
        """Without an `owner` for the hash table, every position must have a rank."""
        self._e, self._r, self._table, self._game = emitter, emitter.r, table, table.game
        self._name, self._owner = name, owner
        self._position = data.from_words(self._r, self._r.params, self._game.position)
        if table.ranks:
            self._position = table.ranks.held(self._r, self._position)
        variable = Var(self._game.position, "p")
        moves = build.call(self._game.moves, variable)
        self._moves: tuple[Expr, Env] = moves, {variable: self._position}
        self._measure: Operand = 0
        self._entries = Entries(self._r, table.sparse, table.cell_size) if table.sparse else None
        self._rank = self._r.variable(-1)  # in a sparse table, if the position has one

    def write(self) -> None:
        r, table, game = self._r, self._table, self._game
        cell = self._cell()
        known = r.load(cell, table.cell_size)
        with r.when(r.test("ugt", known, OPEN)):
            r.give([known])
        answer = r.variable()
        with r.block() as solved:
            for dense in table.earlier:
                self._recall(dense, answer, solved)
            r.guard_stack()
            r.spend(_POSITION_STEPS)
            r.require(self._e.apply(game.valid, [self._position]), Status.UNDEFINED)
            if not game.measure:  # a falling measure already rules out a repeat
                r.require(r.test("eq", known, 0), Status.BROKEN)
                r.store(cell, OPEN, table.cell_size)
            reopen = r.undo_on_failure(lambda: r.store(self._again(cell), 0, table.cell_size))
            with nullcontext() if game.measure else reopen, r.catch(self._blame):
                answer.set(self._solve(cell))
        r.store(self._again(cell), answer.get(), table.cell_size)
        if table.dense and table.dense.won:
            self._mark_won(table.dense, table.dense.won, cell, answer.get())
        r.give([answer.get()])

    def _mark_won(self, dense: Dense, won: Region, cell: Operand, answer: Operand) -> None:
        r, place = self._r, self._r.sub(cell, dense.cells.start)
        with r.when(r.both(r.test("uge", answer, WON), r.test("ult", place, dense.cells.size))):
            word, bit = self._bit(won, r.word("udiv", place, dense.cell_size))
            r.store(word, r.word("or", r.load(word), bit))

    def _bit(self, bits: Region, rank: Operand) -> tuple[Operand, Operand]:
        r = self._r
        word = r.offset(bits.start, r.word("lshr", rank, 6))
        return word, r.word("shl", 1, r.word("and", rank, 63))

    def _cell(self) -> Operand:
        r, cell = self._r, self._r.variable()
        with r.block() as found:
            if self._table.dense:
                with r.block() as outside:
                    cell.set(self._dense_cell(self._table.dense, self._position, outside))
                    if self._table.hinted:
                        cell.set(foreseen(r, cell.get()))
                    r.jump(found)
            if self._entries and self._table.ranks:
                with r.block() as outside:
                    self._rank.set(self._table.ranks.rank(r, self._position, outside))
                    cell.set(self._entries.cell_of(self._rank.get()))
                    r.jump(found)
            if self._owner is None:
                r.fail(Status.OUTSIDE)
            else:
                cell.set(hashing.payload_of(r, self._owner, self._position, self._game.position, 1))
        return cell.get()

    def _again(self, cell: Operand) -> Operand:
        """Where the position's cell is now."""
        r, now = self._r, self._r.variable(cell)
        if self._entries:
            with r.when(r.test("sge", self._rank.get(), 0)):
                now.set(self._entries.place_of(self._rank.get()))
        return now.get()

    def _dense_cell(self, dense: Dense, position: Datum, outside: Label) -> Operand:
        rank = dense.ranks.rank(self._r, position, outside)
        return self._r.offset(dense.cells.start, rank, dense.cell_size)

    def _recall(self, dense: Dense, answer: Variable, solved: Label) -> None:
        r = self._r
        with r.block() as outside:
            known = r.load(self._dense_cell(dense, self._position, outside), dense.cell_size)
            same = dense.cell_size == self._table.cell_size
            answer.set(known if same else r.word("umin", known, WON))
            r.jump_if(r.test("ugt", known, OPEN), solved)

    def _blame(self, status: Operand) -> None:
        r = self._r
        with r.when(r.test("sle", status, int(Status.OVERFLOW))):
            data.store(r, self._table.culprit, self._position, self._game.position)
            r.set(Register.CULPRIT, self._table.number)
            overflow = r.test("eq", status, int(Status.OVERFLOW))
            r.fail(r.select(overflow, int(Status.OVERFLOW_AT), int(Status.BROKEN_AT)))
        r.fail(status)

    def _solve(self, cell: Operand) -> Operand:
        r, game = self._r, self._game
        if game.measure:
            self._measure = self._e.apply(game.measure, [self._position])
        if self._table.kind == "outcome":
            return self._outcome(cell)
        if self._table.kind == "longest":
            most = r.variable(SOLVED - 1)
            self._each_option(
                lambda known, _: most.set(r.word("smax", most.get(), known)), Route(r)
            )
            return r.add(most.get(), 1)
        with data.growing(r, INT) as values:
            self._each_option(lambda known, _: values.append(r.sub(known, SOLVED)), Route(r))
        return r.add(sets.mex(r, values.items()), SOLVED)

    def _outcome(self, cell: Operand) -> Operand:
        r, game, dense = self._r, self._game, self._table.dense
        best, route = r.variable(0), Route(r)
        hints = Hints(r, dense) if dense and self._table.hinted else None
        # The search may stop early, so a move that is undefined must show itself before.
        if hints and not self._e.streams.is_total(*self._moves):
            self._e.streams.each(*self._moves, lambda move: None)
        elif not (hints or self._e.streams.is_total(*self._moves)):
            listed = Var(self._moves[0].type, "moves")
            self._moves = listed, {listed: self._e.value(*self._moves)}

        def consider(known: Operand, where: Operand) -> None:
            with r.when(r.test("eq", known, LOST)):
                best.set(hints.found(route, where) if hints else WON)
                r.jump(decided)
            if game.result:
                worth = r.select(r.test("eq", known, DRAWN), DRAWN, LOST)
                best.set(r.word("smax", best.get(), worth))
            else:
                best.set(LOST)

        with r.block() as decided:
            if dense and hints:
                hints.each(
                    self._position, cell, lambda way: self._follow(dense, hints, way, best, decided)
                )
            self._each_option(consider, route)
            with r.when(r.test("eq", best.get(), 0)):
                best.set(self._ending())
        return best.get()

    def _ending(self) -> Operand:
        r, game = self._r, self._game
        if not game.result:
            return WON if game.misere else LOST
        above = r.add(self._e.apply(game.result, [self._position]), 1)
        r.require(r.test("ule", above, 2), Status.BROKEN)
        return r.add(above, LOST)

    def _each_option(self, consume: Callable[[Operand, Operand], None], route: Route) -> None:
        """Solve each position one move away, and pass on its cell and any dense address of that."""
        r, dense = self._r, self._table.dense

        def option(move: Datum) -> None:
            child, known, where = self._play(move), r.variable(WON), r.variable(0)
            self._descend(child)
            with r.block() as found:
                if dense:
                    with r.block() as outside:
                        rank = dense.ranks.rank(r, child, outside)
                        if dense.won:
                            word, bit = self._bit(dense.won, rank)
                            r.jump_if(r.test("ne", r.word("and", r.load(word), bit), 0), found)
                        where.set(r.offset(dense.cells.start, rank, dense.cell_size))
                        known.set(r.load(where.get(), dense.cell_size))
                        r.jump_if(r.test("ugt", known.get(), OPEN), found)
                elif self._entries and self._table.ranks:
                    with r.block() as outside:
                        known.set(self._entries.known(self._table.ranks.rank(r, child, outside)))
                        r.jump_if(r.test("ugt", known.get(), OPEN), found)
                known.set(r.call(self._name, data.to_words(r, child, self._game.position), 1)[0])
            consume(known.get(), where.get())

        self._e.streams.each(*self._moves, option, route)

    def _play(self, move: Datum) -> Datum:
        return self._e.apply(self._game.play, [self._position, move])

    def _descend(self, child: Datum) -> None:
        r = self._r
        if self._game.measure:
            lower = self._e.apply(self._game.measure, [child])
            r.require(r.test("ult", lower, r.word("smax", self._measure, 0)), Status.BROKEN)

    def _follow(
        self, dense: Dense, hints: Hints, route: Route, best: Variable, decided: Label
    ) -> None:
        r = self._r

        def attempt(move: Datum) -> None:
            child = self._play(move)
            with r.block() as missed:
                known = r.load(self._dense_cell(dense, child, missed), dense.cell_size)
                r.jump_unless(r.test("eq", known, LOST), missed)
                self._descend(child)
                best.set(hints.followed(route))
                r.jump(decided)

        # A move that fails here is left for the search in order, which may never reach it.
        with r.catch(lambda status: None):
            self._e.streams.each(*self._moves, attempt, route)
