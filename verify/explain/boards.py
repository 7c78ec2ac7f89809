"""The move that beats a false claim about a game, in words and as a board."""

from collections.abc import Iterator, Sequence
from typing import Literal, cast

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.strategy import DRAWN, LOST, WON, Option, Strategy
from verify.explain.causes import Cause
from verify.language import walk
from verify.language.tree import Call, Expr, Game, Prim
from verify.language.values import Value, brief_value
from verify.report.record import Board, Position
from verify.report.words import shorten

OUTCOMES: dict[int, Literal["won", "lost", "drawn"]] = {WON: "won", DRAWN: "drawn", LOST: "lost"}

_LISTED = 4  # moves in one sentence
_MOST_NUMBERS = 1_600  # more are never drawn
_LARGEST_NUMBER = 10**15


def numbers_of(position: Value) -> tuple[int, ...]:
    """What a picture is drawn from; empty if the position is too large for one."""

    def flat(value: Value) -> Iterator[int]:
        if isinstance(value, tuple):
            yield from (number for item in value for number in flat(item))
        else:
            yield int(value)

    numbers = tuple(flat(position))
    fits = len(numbers) <= _MOST_NUMBERS and all(abs(n) < _LARGEST_NUMBER for n in numbers)
    return numbers if fits else ()


def beating_move(cause: Cause, interpreter: Interpreter) -> tuple[str, Board] | None:
    """A sentence and a board, if the cause is a fact about a position."""

    def value(expr: Expr) -> Value:
        return interpreter.evaluate(expr, cause.env)

    condition = cause.condition
    if game := _game_of(condition, "winning", "losing", "drawn"):
        (subject,), teller = _arguments(condition), _Teller(game, interpreter)
        if _game_of(subject, "play") is game:
            return teller.of_move(*map(value, _arguments(subject)))
        return teller.of_position(value(subject))
    if not isinstance(condition, Prim) or condition.op in ("and", "or", "not"):
        return None
    for call in walk.nodes(*condition.args):
        game = _game_of(call, "winning_moves", "grundy")
        if game and set(walk.free_variables(call)) <= cause.env.keys():
            teller, position = _Teller(game, interpreter), value(call.args[0])
            if call.function.name == "grundy":
                return teller.of_grundy(position)
            other = [side for side in condition.args if side is not call]
            if len(other) == 1 and condition.op == "in" and condition.args[1] is call:
                return teller.of_move(position, value(other[0]))
            if len(other) == 1 and condition.op == "eq" and not cause.truth:
                claimed, winning = set(value(other[0])), set(value(call))
                if differing := claimed - winning or winning - claimed:
                    return teller.of_move(position, min(differing))
            return teller.of_winning_moves(position)
    return None


def _game_of(expr: object, *notions: str) -> Game | None:
    return expr.function.game if isinstance(expr, Call) and expr.function.name in notions else None


def _arguments(call: Expr) -> tuple[Expr, ...]:
    return cast(Call, call).args


class _Teller:
    def __init__(self, game: Game, interpreter: Interpreter) -> None:
        self._game, self._strategy = game, Strategy(game, interpreter)
        self._interpreter = interpreter

    def of_position(self, position: Value) -> tuple[str, Board]:
        value, best = self._strategy.value(position), self._strategy.best(position)
        start = (
            f"The position {self._position(position)} is {OUTCOMES[value]} for the player to move"
        )
        if best is None:
            return f"{start}, who has no move.", self._board(position)
        if value != LOST:
            verb = "wins" if value == WON else "holds the draw, and none wins"
            return f"{start}: the move {self._option(best)}, {verb}.", self._board(position, best)
        options = self._strategy.options(position)
        answers = [self._answered(option) for option in options[:_LISTED]]
        return f"{start}: every move has an answer ({_some(answers, options)}).", self._board(
            position
        )

    def of_move(self, position: Value, move: Value) -> tuple[str, Board]:
        start = f"From {self._position(position)}, the move"
        option = next((o for o in self._strategy.options(position) if o.move == move), None)
        if option is None:
            return f"{start} {self._move(move)} is not legal.", self._board(position)
        value, reply = self._strategy.value(option.leaves), self._strategy.best(option.leaves)
        board = self._board(position, option)
        if value == LOST:
            return f"{start} {self._option(option)}, wins.", board
        start = f"{start} {self._option(option)}, {'loses' if value == WON else 'only draws'}"
        if reply is None:
            return f"{start}: it ends the game.", board
        return f"{start}: the reply is {self._option(reply)}.", board

    def of_winning_moves(self, position: Value) -> tuple[str, Board]:
        options = self._strategy.best_options(position)
        if self._strategy.value(position) != WON or len(options) < 2:
            return self.of_position(position)
        moves = _some([self._move(option.move) for option in options[:_LISTED]], options)
        sentence = f"From {self._position(position)}, {len(options):,} moves win: {moves}."
        return sentence, self._board(position, options[0])

    def of_grundy(self, position: Value) -> tuple[str, Board]:
        grundy = self._interpreter.function(self._game.notions["grundy"])
        values = sorted({grundy(option.leaves) for option in self._strategy.options(position)})
        start = f"The position {self._position(position)} has the Grundy value {grundy(position)}"
        reached = f"its moves reach the values {shorten(str(values), 80)}"
        return f"{start}: {reached if values else 'it has no move'}.", self._board(position)

    def _answered(self, option: Option) -> str:
        answer = self._strategy.best(option.leaves)
        if answer is None:
            return f"{self._move(option.move)} loses at once"
        return f"{self._move(option.move)} is met by {self._move(answer.move)}"

    def _board(self, position: Value, option: Option | None = None) -> Board:
        def drawn(p: Value) -> Position:
            text = brief_value(p, self._game.position)
            return Position(text, numbers_of(p), OUTCOMES[self._strategy.value(p)])

        style = cast('Literal["rows", "heaps", "grid"] | None', self._game.picture)
        if option is None:
            return Board(drawn(position), style)
        return Board(drawn(position), style, self._move(option.move), drawn(option.leaves))

    def _option(self, option: Option) -> str:
        return f"{self._move(option.move)}, which leaves {self._position(option.leaves)}"

    def _position(self, position: Value) -> str:
        return shorten(brief_value(position, self._game.position), 120)

    def _move(self, move: Value) -> str:
        return shorten(brief_value(move, self._game.move), 120)


def _some(shown: Sequence[str], whole: Sequence[object]) -> str:
    rest = len(whole) - len(shown)
    return ", ".join(shown) + (f", and {rest:,} more" if rest else "")
