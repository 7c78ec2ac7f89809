"""Strategy stealing, for any game."""

from typing import TypeVar

from verify import Game, argument, pick

Position = TypeVar("Position")
Move = TypeVar("Move")


@argument
def steal(game: Game[Position, Move], position: Position, trial: Move) -> None:
    """Either `trial` does not lose, or the reply that beats it could have been played at once.

    So `position` is not lost; in a game without draws, it is won.
    """
    left = game.play(position, trial)
    if game.winning(left):
        reply = pick(m for m in game.moves(left) if game.losing(game.play(left, m)))
        assert game.play(position, reply) == game.play(left, reply), "stolen"
