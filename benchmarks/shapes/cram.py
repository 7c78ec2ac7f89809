"""Cram: both players place dominoes either way. The board is a list of bools."""

from verify import Game, claim, show

H, W = 5, 5


def moves(free: list[bool]) -> list[tuple[int, int]]:
    across = [(i, i + 1) for i in range(H * W) if i % W < W - 1]
    down = [(i, i + W) for i in range(H * W - W)]
    return [(i, j) for i, j in across + down if free[i] and free[j]]


def play(free: list[bool], domino: tuple[int, int]) -> list[bool]:
    return [cell and k not in domino for k, cell in enumerate(free)]


game = Game(moves, play)


@claim
def value():
    show(game.grundy([True] * (H * W)) == 0)
