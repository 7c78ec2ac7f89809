"""Clobber, on a list of rows. The mover's stones are 1 and the other's are -1."""

from verify import Game, claim, show

H, W = 4, 5
Board = list[list[int]]
Move = tuple[int, int, int, int]


def moves(b: Board) -> list[Move]:
    return [
        (r, c, s, d)
        for r in range(H)
        for c in range(W)
        if b[r][c] == 1
        for s, d in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        if 0 <= s < H and 0 <= d < W and b[s][d] == -1
    ]


def play(b: Board, move: Move) -> Board:
    r, c, s, d = move
    return [
        [0 if (i, j) == (r, c) else -1 if (i, j) == (s, d) else -b[i][j] for j in range(W)]
        for i in range(H)
    ]


game = Game(moves, play)


@claim
def value():
    show(int(game.winning([[1 - (r + c) % 2 * 2 for c in range(W)] for r in range(H)])) == 1)
