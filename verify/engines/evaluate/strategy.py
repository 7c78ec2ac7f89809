"""Best play, from the values of positions."""

from verify.engines.evaluate.interpreter import Interpreter
from verify.frozen import frozen
from verify.language.tree import Game
from verify.language.values import Value

WON, DRAWN, LOST = 1, 0, -1  # for the player to move


@frozen
class Option:
    move: Value
    leaves: Value


class Strategy:
    """Each method may raise what the interpreter does. Moves are in the game's own order."""

    def __init__(self, game: Game, interpreter: Interpreter) -> None:
        self.game, self._solver = game, interpreter.solver(game)
        self._options = interpreter.function(game.notions["options"])

    def value(self, position: Value) -> int:
        return int(self._solver.value(position))

    def options(self, position: Value) -> list[Option]:
        pairs = zip(self._solver.moves(position), self._options(position), strict=True)
        return [Option(move, leaves) for move, leaves in dict(pairs).items()]

    def best_options(self, position: Value) -> list[Option]:
        """The moves that keep what the position is worth; in a lost one, all."""
        value = self.value(position)
        return [option for option in self.options(position) if self.value(option.leaves) == -value]

    def best(self, position: Value) -> Option | None:
        """The first of `best_options`; None once the game is over."""
        value = self.value(position)
        return next((o for o in self.options(position) if self.value(o.leaves) == -value), None)
