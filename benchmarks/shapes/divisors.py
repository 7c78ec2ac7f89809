"""Remove a number and all its divisors. A position is a set."""

from verify import Game, claim, show


def moves(left: frozenset[int]) -> list[frozenset[int]]:
    return [frozenset(d for d in left if n % d != 0) for n in sorted(left)]


game = Game(moves)


@claim
def value():
    show(game.grundy(frozenset(range(1, 27))) == 8)
