from verify import Game, claim, given, show

# A position is (stalks, side). Edges are 1 blue, -1 red, 0 green; side 1 cuts blue, -1 red.
Pos = tuple[list[list[int]], int]


def cuts(p: Pos) -> list[Pos]:
    stalks, side = p
    return [
        (stalks[:i] + [s[:j]] + stalks[i + 1 :], -side)
        for i, s in enumerate(stalks)
        for j in range(len(s))
        if s[j] in (side, 0)
    ]


hack = Game(cuts)


def is_zero(stalks: list[list[int]]) -> bool:
    return hack.losing((stalks, 1)) and hack.losing((stalks, -1))


@claim
def twins(n: int):
    """Two equal green stalks cancel."""
    given(n >= 0)
    show(is_zero([[0] * n, [0] * n]))
