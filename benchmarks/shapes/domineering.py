from verify import Game, claim, show

H, W = 5, 6
Position = tuple[list[int], bool]


def moves(p: Position) -> list[int]:
    free, upright = p
    step = W if upright else 1
    return [
        i
        for i in range(H * W - step)
        if (upright or i % W < W - 1) and free[i] == 1 and free[i + step] == 1
    ]


def play(p: Position, i: int) -> Position:
    free, upright = p
    step = W if upright else 1
    return [0 if j == i or j == i + step else c for j, c in enumerate(free)], not upright


def valid(p: Position) -> bool:
    return len(p[0]) == H * W and all(0 <= c <= 1 for c in p[0])


def cells(p: Position) -> int:
    return sum(p[0])


game = Game(moves, play, valid=valid, measure=cells)


@claim
def upright_loses():
    """Domineering on 5 rows of 6 is lost for the upright player, moving first."""
    show(game.losing(([1] * (H * W), True)))
