"""Coins slide left along a strip, without jumping. A position is a rising list."""

from verify import Game, claim, show


def moves(coins: list[int]) -> list[list[int]]:
    return [
        coins[:i] + [to] + coins[i + 1 :]
        for i, at in enumerate(coins)
        for to in range(coins[i - 1] + 1 if i else 0, at)
    ]


game = Game(moves)


@claim
def value():
    show(game.grundy([20, 22, 23, 25, 26, 27]) == 0)
