"""Stock games. In all but `misere_nim`, a player who cannot move loses."""

from verify import Game
from verify.library.bits import naturals, replaced

Pair = tuple[int, int]
Pile = tuple[int, list[int]]


def _is_pile(p: Pile) -> bool:
    n, takes = p
    return n >= 0 and all(take >= 1 for take in takes)


def _takes(p: Pile) -> list[int]:
    n, takes = p
    return [take for take in takes if take <= n]


def _take(p: Pile, take: int) -> Pile:
    n, takes = p
    return n - take, takes


def _counters(p: Pile) -> int:
    return p[0]


def _one_heap(p: Pile) -> list[int]:
    return [p[0]]


subtraction = Game(
    _takes, _take, valid=_is_pile, measure=_counters, picture="heaps", view=_one_heap
)
"""A position is (counters, the amounts that may be taken); a move is an amount."""


def _total(sizes: list[int]) -> int:
    return sum(sizes)


def _nim_moves(heaps: list[int]) -> list[Pair]:
    return [(i, size) for i in range(len(heaps)) for size in range(heaps[i])]


def _lower(heaps: list[int], move: Pair) -> list[int]:
    i, size = move
    return replaced(heaps, i, size)


nim = Game(_nim_moves, _lower, valid=naturals, measure=_total, picture="heaps")
"""A position lists the heaps; a move is (which heap, its new size)."""

misere_nim = Game(_nim_moves, _lower, valid=naturals, measure=_total, misere=True, picture="heaps")
"""Nim in which a player who cannot move wins."""


def _is_pair(p: Pair) -> bool:
    return p[0] >= 0 and p[1] >= 0


def _wythoff_moves(p: Pair) -> list[Pair]:
    a, b = p
    return (
        [(take, 0) for take in range(1, a + 1)]
        + [(0, take) for take in range(1, b + 1)]
        + [(take, take) for take in range(1, min(a, b) + 1)]
    )


def _take_from_both(p: Pair, takes: Pair) -> Pair:
    return p[0] - takes[0], p[1] - takes[1]


def _both_heaps(p: Pair) -> int:
    return p[0] + p[1]


wythoff = Game(
    _wythoff_moves, _take_from_both, valid=_is_pair, measure=_both_heaps, picture="heaps"
)
"""A position is two heaps; a move takes from one, or the same amount from both."""


def _are_rows(rows: list[int]) -> bool:
    return all(row >= 1 for row in rows)


def _throws(rows: list[int]) -> list[tuple[int, int, int]]:
    return [
        (i, left, width)
        for i in range(len(rows))
        for width in [1, 2]
        for left in range(rows[i] - width + 1)
    ]


def _knock_down(rows: list[int], throw: tuple[int, int, int]) -> list[int]:
    i, left, width = throw
    pieces = [piece for piece in [left, rows[i] - width - left] if piece > 0]
    return sorted(rows[:i] + pieces + rows[i + 1 :])


kayles = Game(_throws, _knock_down, valid=_are_rows, measure=_total, picture="rows")
"""A position lists the rows of pins; a move is (which row, pins left of the gap, 1 or 2 pins)."""


def _is_bar(rows: list[int]) -> bool:
    falling = all(rows[i] >= rows[j] for j in range(len(rows)) for i in range(j))
    return len(rows) >= 1 and rows[-1] >= 1 and falling


def _bites(rows: list[int]) -> list[Pair]:
    return [(x, y) for y in range(len(rows)) for x in range(rows[y]) if (x, y) != (0, 0)]


def _bite(rows: list[int], square: Pair) -> list[int]:
    x, y = square
    return rows[:y] if x == 0 else [min(row, x) if v >= y else row for v, row in enumerate(rows)]


chomp = Game(_bites, _bite, valid=_is_bar, measure=_total, picture="rows", marks={(0, 0): "P"})
"""A position lists the row lengths from the bottom; a move is a square, but not (0, 0)."""


def _fibonacci_takes(p: Pair) -> list[int]:
    n, most = p
    return list(range(1, min(n, most) + 1))


def _take_and_double(p: Pair, take: int) -> Pair:
    return p[0] - take, 2 * take


def _first(p: Pair) -> int:
    return p[0]


fibonacci_nim = Game(_fibonacci_takes, _take_and_double, valid=_is_pair, measure=_first)
"""A position is (counters, the most that may be taken); the next player may take twice as many."""
