"""Turn a head to a tail, and perhaps one coin before it. A position is the bits of a number."""

from verify import Game, claim, show

COINS = 17


def moves(p: int) -> list[int]:
    heads = [1 << i for i in range(COINS) if p >> i & 1]
    return [
        p ^ head ^ other
        for head in heads
        for other in [0] + [1 << j for j in range(COINS) if 1 << j < head]
    ]


game = Game(moves)


@claim
def value():
    show(sum(game.grundy(p) for p in range(2**COINS)) == 2031616)
