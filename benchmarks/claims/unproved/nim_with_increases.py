from verify import Game, claim, given, show


def nimsum(xs: list[int]) -> int:
    return 0 if not xs else xs[0] ^ nimsum(xs[1:])


Pos = tuple[list[int], int]


def moves(p: Pos) -> list[Pos]:
    piles, bank = p
    down = [
        (piles[:i] + [k] + piles[i + 1 :], bank) for i in range(len(piles)) for k in range(piles[i])
    ]
    up = [
        (piles[:i] + [piles[i] + k] + piles[i + 1 :], bank - k)
        for i in range(len(piles))
        for k in range(1, bank + 1)
    ]
    return down + up


def ok(p: Pos) -> bool:
    return p[1] >= 0 and all(x >= 0 for x in p[0])


poker = Game(moves, valid=ok)


@claim
def useless(piles: list[int], bank: int):
    """Adding stones from a finite bank does not change who wins Nim."""
    given(all(x >= 0 for x in piles), bank >= 0)
    show(poker.losing((piles, bank)) == (nimsum(piles) == 0))
