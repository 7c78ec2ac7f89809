"""The move that beats a false claim or step about a game, in words and as a board."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, cast

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.strategy import DRAWN, LOST, WON, Option, Strategy
from verify.explain.causes import Cause, causes
from verify.explain.views import numbers_of, symbols_of
from verify.language import walk
from verify.language.claims import Name, Step
from verify.language.tree import Call, Expr, Game, Prim
from verify.language.types import INT, TupleType, items_of
from verify.language.values import Value, brief_value
from verify.report.record import Board, Position, Reply
from verify.report.words import shorten

OUTCOMES: dict[int, Literal["won", "lost", "drawn"]] = {WON: "won", DRAWN: "drawn", LOST: "lost"}

_LISTED = 4  # moves in one sentence


def boards(failure: Cause, interpreter: Interpreter, proof: Sequence[Step] = ()) -> list[Board]:
    """The positions that make a condition false. The names in it may come from `proof`."""
    for cause in causes(failure, interpreter):
        if board := _beating_move(cause, interpreter):
            return [board]
    # It does not say who wins, so show the moves that it speaks of.
    used = walk.free_variables(failure.condition)
    names = (step for step in walk.all_steps(proof) if isinstance(step, Name))
    named = tuple(step.value for step in names if step.pattern in used)
    for source in (failure.condition, named):
        found = [
            _Teller(game, interpreter).of_play(
                *(interpreter.evaluate(arg, failure.env) for arg in call.args)
            )
            for call in walk.nodes(source)
            if (game := _game_of(call, "play")) and _is_closed(call, failure)
        ]
        if found:
            return found[:2]
    return []


def _beating_move(cause: Cause, interpreter: Interpreter) -> Board | None:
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
    if condition.op == "in":
        item, among = condition.args
        if game := _game_of(among, "moves"):
            return _Teller(game, interpreter).of_play(value(*_arguments(among)), value(item))
        if game := _game_of(among, "options"):
            return _Teller(game, interpreter).of_option(value(*_arguments(among)), value(item))
    for call in walk.nodes(*condition.args):
        game = _game_of(call, "winning_moves", "grundy")
        if game and _is_closed(call, cause):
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


def _is_closed(expr: Expr, cause: Cause) -> bool:
    return set(walk.free_variables(expr)) <= cause.env.keys()


class _Teller:
    """Each board comes with a sentence that says the same."""

    def __init__(self, game: Game, interpreter: Interpreter) -> None:
        self._game, self._strategy = game, Strategy(game, interpreter)
        self._interpreter = interpreter

    def of_position(self, position: Value) -> Board:
        value, best = self._strategy.value(position), self._strategy.best(position)
        start = (
            f"The position {self._position(position)} is {OUTCOMES[value]} for the player to move"
        )
        if best is None:
            return self._board(f"{start}, who has no move.", position)
        if value != LOST:
            verb = "wins" if value == WON else "holds the draw, and none wins"
            return self._board(f"{start}: the move {self._option(best)}, {verb}.", position, best)
        options = self._strategy.options(position)
        answers = [self._answered(option) for option in options[:_LISTED]]
        sentence = f"{start}: every move has an answer ({_some(answers, options)})."
        return self._board(sentence, position, best, self._strategy.best(best.leaves))

    def of_move(self, position: Value, move: Value) -> Board:
        """Whether a move wins."""
        if (option := self._legal(position, move)) is None:
            return self.of_play(position, move)
        value, reply = self._strategy.value(option.leaves), self._strategy.best(option.leaves)
        start = f"From {self._position(position)}, the move {self._option(option)},"
        if value == LOST:
            return self._board(f"{start} wins.", position, option)
        start = f"{start} {'loses' if value == WON else 'only draws'}"
        if reply is None:
            return self._board(f"{start}: it ends the game.", position, option)
        return self._board(f"{start}: the reply is {self._option(reply)}.", position, option, reply)

    def of_play(self, position: Value, move: Value) -> Board:
        """What a move leaves."""
        start = f"From {self._position(position)}, the move {self._move(move)}"
        if option := self._legal(position, move):
            return self._board(f"{start} leaves {self._position(option.leaves)}.", position, option)
        board = self._board(f"{start} is not legal.", position)
        return replace(board, move=self._move(move), square=self._square(move))

    def of_option(self, position: Value, wanted: Value) -> Board:
        """Whether any move leaves a position."""
        for option in self._strategy.options(position):
            if option.leaves == wanted:
                return self.of_play(position, option.move)
        sentence = f"From {self._position(position)}, no move leaves {self._position(wanted)}."
        return self._board(sentence, position)

    def of_winning_moves(self, position: Value) -> Board:
        options = self._strategy.best_options(position)
        if self._strategy.value(position) != WON or len(options) < 2:
            return self.of_position(position)
        moves = _some([self._move(option.move) for option in options[:_LISTED]], options)
        sentence = f"From {self._position(position)}, {len(options):,} moves win: {moves}."
        return self._board(sentence, position, options[0])

    def of_grundy(self, position: Value) -> Board:
        grundy = self._interpreter.function(self._game.notions["grundy"])
        values = sorted({grundy(option.leaves) for option in self._strategy.options(position)})
        start = f"The position {self._position(position)} has the Grundy value {grundy(position)}"
        reached = f"its moves reach the values {shorten(str(values), 80)}"
        return self._board(f"{start}: {reached if values else 'it has no move'}.", position)

    def _legal(self, position: Value, move: Value) -> Option | None:
        return next((o for o in self._strategy.options(position) if o.move == move), None)

    def _answered(self, option: Option) -> str:
        answer = self._strategy.best(option.leaves)
        if answer is None:
            return f"{self._move(option.move)} loses at once"
        return f"{self._move(option.move)} is met by {self._move(answer.move)}"

    def _board(
        self, caption: str, start: Value, option: Option | None = None, reply: Option | None = None
    ) -> Board:
        style = cast('Literal["rows", "heaps", "grid"] | None', self._game.picture)
        board = Board(self._drawn(start), style, caption=caption)
        if option:
            move, after = self._move(option.move), self._drawn(option.leaves)
            board = replace(board, move=move, after=after, square=self._square(option.move))
        if reply:
            move, after = self._move(reply.move), self._drawn(reply.leaves)
            board = replace(board, reply=Reply(move, after, self._square(reply.move)))
        return board

    def _drawn(self, position: Value) -> Position:
        game, outcome = self._game, OUTCOMES[self._strategy.value(position)]
        numbers = numbers_of(game, position)
        text = brief_value(position, game.position)
        return Position(text, numbers, outcome, symbols_of(game, numbers))

    def _square(self, move: Value) -> tuple[int, ...]:
        """Among rows of squares, a move that is a pair names one of them."""
        is_square = self._game.picture == "rows" and self._game.move == TupleType((INT, INT))
        return tuple(move) if is_square else ()

    def _option(self, option: Option) -> str:
        return f"{self._move(option.move)}, which leaves {self._position(option.leaves)}"

    def _position(self, position: Value) -> str:
        type_ = self._game.position
        if self._game.captures:  # the author's own position comes last
            position, type_ = position[-1], items_of(type_)[-1]
        return shorten(brief_value(position, type_), 120)

    def _move(self, move: Value) -> str:
        return shorten(brief_value(move, self._game.move), 120)


def _some(shown: Sequence[str], whole: Sequence[object]) -> str:
    rest = len(whole) - len(shown)
    return ", ".join(shown) + (f", and {rest:,} more" if rest else "")
