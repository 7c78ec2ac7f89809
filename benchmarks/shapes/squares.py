"""Subtract a square: a table that two loops fill."""

from verify import claim, show


def lost_piles(n: int) -> int:
    won = [False] * (n + 1)
    count = 0
    for pile in range(n + 1):
        if not won[pile]:
            count += 1
            k = 1
            while pile + k * k <= n:
                won[pile + k * k] = True
                k += 1
    return count


@claim
def value():
    show(lost_piles(2_000_000) == 22547)
