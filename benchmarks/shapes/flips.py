"""Turn "++" into "--". A position is a string."""

from verify import Game, claim, show


def moves(row: str) -> list[str]:
    return [row[:i] + "--" + row[i + 2 :] for i in range(len(row) - 1) if row[i : i + 2] == "++"]


game = Game(moves)


@claim
def value():
    show(game.grundy("+" * 28) == 1)
