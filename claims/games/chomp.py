"""Chomp. A position lists its row lengths from the bottom up; square (0, 0) is poisoned.

Biting the poison is not a move, so the player who is left with it alone has lost.
"""

from verify import Game

Rows = list[int]
Bite = tuple[int, int]  # (column, row)


def valid(rows: Rows) -> bool:
    return (
        len(rows) >= 1
        and rows[-1] >= 1
        and all(rows[i] >= rows[j] for j in range(len(rows)) for i in range(j))
    )


def moves(rows: Rows) -> list[Bite]:
    return [(x, y) for y in range(len(rows)) for x in range(rows[y]) if (x, y) != (0, 0)]


def play(rows: Rows, bite: Bite) -> Rows:
    x, y = bite
    if x == 0:
        return rows[:y]
    return [min(r, x) if v >= y else r for v, r in enumerate(rows)]


def squares_left(rows: Rows) -> int:
    return sum(rows)


chomp = Game(moves, play, valid=valid, measure=squares_left, picture="rows", marks={(0, 0): "P"})


def bar(m: int, n: int) -> Rows:
    """m rows and n columns."""
    return [n] * m


def ell(right: int, up: int) -> Rows:
    """The poison, with one arm to its right and one above it."""
    return [right + 1] + [1] * up


def two_rows(top: int, bottom: int) -> Rows:
    return [bottom] if top == 0 else [bottom, top]


def has_square(rows: Rows, x: int, y: int) -> bool:
    return 0 <= y < len(rows) and 0 <= x < rows[y]
