from itertools import product

from verify import Game, claim, given, show

Pos = tuple[list[int], int]


def moves(p: Pos) -> list[Pos]:
    piles, k = p
    return [
        (list(q), k)
        for q in product(*[range(x + 1) for x in piles])
        if 1 <= sum(1 for a, b in zip(piles, q, strict=True) if a != b) <= k
    ]


moore = Game(moves)


@claim
def rule(piles: list[int], k: int):
    """Lowering up to k piles: lost when every binary column sums to a multiple of k + 1."""
    given(k >= 1, all(x >= 0 for x in piles))
    show(
        moore.losing((piles, k))
        == all(sum(x >> d & 1 for x in piles) % (k + 1) == 0 for d in range(max(piles, default=0)))
    )
