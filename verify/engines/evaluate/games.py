"""Backward induction, on an explicit stack.

It computes what `language.games` defines, but stops at the first winning move, and reports a
game that breaks its own rules.
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from verify.engines.evaluate import costs, runaway
from verify.engines.evaluate.meter import Meter
from verify.engines.evaluate.primitives import read
from verify.language.operations import mex
from verify.language.tree import Function, Game
from verify.language.types import INT, ListType
from verify.language.values import BrokenGame, Undefined, Value, brief_value

# What is known of a valid position: its measure, then its value, Grundy value and longest play.
_Record: TypeAlias = list[Value]
_MEASURE, VALUE, GRUNDY, LONGEST = range(4)


class GameSolver:
    def __init__(
        self, game: Game, callee: Callable[[Function], Callable[..., Value]], meter: Meter
    ) -> None:
        self._game, self._callee, self._meter = game, callee, meter
        self._moves, self._play = callee(game.moves), callee(game.play)
        self._valid = callee(game.valid)
        self._measure = callee(game.measure) if game.measure else None
        self._result = callee(game.result) if game.result else None
        self._charge = costs.of_reading(game.position, meter)  # for hashing one
        self._read_moves = read(ListType(game.move), meter)
        self._known: dict[Value, _Record] = {}

    def notion(self, name: str) -> Callable[..., Value] | None:
        """The function for a notion, if it is not simply evaluated from its definition."""
        notions: dict[str, Callable[..., Value]] = {
            "winning": lambda p: self.value(p) > 0,
            "losing": lambda p: self.value(p) < 0,
            "drawn": lambda p: self.value(p) == 0,
            "grundy": lambda p: self.solve(p, GRUNDY),
            "longest": lambda p: self.solve(p, LONGEST),
            "moves": self.moves,
            "play": self.play,
            "options": lambda p: tuple([child for _, child in self._options(p)]),
            "winning_moves": lambda p: tuple([m for m, q in self._options(p) if self.value(q) < 0]),
            "reachable": self._reachable,
        }
        return notions.get(name)

    def value(self, position: Value) -> Value:
        """-1, 0 or 1, for the player to move."""
        return self.solve(position, VALUE)

    def moves(self, position: Value) -> Value:
        self._root(position)
        return self._moves(position)

    def play(self, position: Value, move: Value) -> Value:
        if move not in self._read_moves(self.moves(position)):
            shown = brief_value(move, self._game.move)
            raise Undefined(f"{shown} is not a legal move from {self._show(position)}")
        child = self._play(position, move)
        self._child(position, move, child)
        return child

    def _options(self, position: Value) -> Iterator[tuple[Value, Value]]:
        for move in self.moves(position):
            child = self._play(position, move)
            self._child(position, move, child)
            yield move, child

    def _reachable(self, position: Value) -> Value:
        if not self._measure:
            self.solve(position, LONGEST)  # finds any cycle, which a measure would rule out
        seen, pending = {position}, [position]
        while pending:
            new = {child for _, child in self._options(pending.pop())} - seen
            seen |= new
            pending += sorted(new)
        return tuple(sorted(seen))

    def _root(self, position: Value) -> _Record:
        if self._charge:
            self._charge(position)
        record = self._known.get(position)
        if record is None and not self._valid(position):
            raise Undefined(f"{self._show(position)} is not a position of {self._game.name}")
        return record or self._remember(position)

    def _remember(self, position: Value) -> _Record:
        self._meter.store()
        record = self._known[position] = [None, None, None, None]
        return record

    def _child(self, position: Value, move: Value, child: Value) -> _Record:
        if self._charge:
            self._charge(child)
        record = self._known.get(child)
        if record is None:
            try:
                valid = self._valid(child)
            except Undefined:
                valid = False
            if not valid:
                raise self._broken(position, move, child, "which is not valid")
            record = self._remember(child)
        if self._measure:
            # Only a move needs the measure, so that no value can rest on its being undefined.
            start = self._known[position]
            try:
                if start[_MEASURE] is None:
                    start[_MEASURE] = self._measure(position)
                if record[_MEASURE] is None:
                    record[_MEASURE] = self._measure(child)
            except Undefined:
                raise self._broken(position, move, child, "and the measure is undefined") from None
            old, new = start[_MEASURE], record[_MEASURE]
            if not 0 <= new < old:
                change = f"from {brief_value(old, INT)} to {brief_value(new, INT)}"
                cause = f"and the measure goes {change}; it must fall, but not below 0"
                raise self._broken(position, move, child, cause)
        return record

    def solve(self, root: Value, slot: int, advice: Callable[..., Value] | None = None) -> Value:
        """`advice` may give the answer for a position met on the way, or None."""
        answer = self._root(root)
        if answer[slot] is not None:
            return answer[slot]
        play, child_of, won = self._play, self._child, -1 if slot == VALUE else None
        stack = [(root, answer, iter(self._moves(root)), list[int]())]
        path, long = {root}, runaway.LONG_PLAY
        while stack:
            position, record, moves, found = stack[-1]
            for move in moves if not found or found[-1] != won else ():
                child = play(position, move)
                known = child_of(position, move, child)
                if advice and known[slot] is None:
                    known[slot] = advice(child)
                if known[slot] is None:
                    if child in path:
                        raise self._broken(position, move, child, "which repeats: play never ends")
                    if len(stack) >= long and not self._measure:
                        long *= 2
                        if self._runs_away([entry[0] for entry in stack]):
                            raise self._broken(position, move, child, runaway.cause(len(stack)))
                    path.add(child)
                    stack.append((child, known, iter(self._moves(child)), []))
                    break
                found.append(known[slot])
                if known[slot] == won:
                    break
            if stack[-1][1] is record:
                record[slot] = self._combine(position, slot, found)
                path.remove(stack.pop()[0])
                if stack:
                    stack[-1][3].append(record[slot])
        return answer[slot]

    def _runs_away(self, line: list[Value]) -> bool:
        def goes_on(position: Value) -> bool:
            return bool(self._valid(position) and self._moves(position))

        return runaway.keeps_growing(self._game, line, goes_on, self._callee, self._meter)

    def _combine(self, position: Value, slot: int, options: list[int]) -> Value:
        if slot == GRUNDY:
            return mex(options)
        if slot == LONGEST:
            return 1 + max(options, default=-1)
        if options:
            return -min(options)
        result = self._result(position) if self._result else 1 if self._game.misere else -1
        if result not in (-1, 0, 1):
            where = self._show(position)
            raise BrokenGame(f"in {self._game.name}, the result at {where} is not -1, 0 or 1")
        return result

    def _broken(self, position: Value, move: Value, child: Value, cause: str) -> BrokenGame:
        return BrokenGame(
            f"in {self._game.name}, the move {brief_value(move, self._game.move)} leads from "
            f"{self._show(position)} to {self._show(child)}, {cause}"
        )

    def _show(self, position: Value) -> str:
        return brief_value(position, self._game.position)
