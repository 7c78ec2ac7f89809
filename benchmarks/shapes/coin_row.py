"""Players take a coin from either end of a row: a recursion on two numbers."""

from verify import claim, show

N = 2600
COINS = [i * i % 101 for i in range(N)]


def lead(i: int, j: int) -> int:
    return 0 if i >= j else max(COINS[i] - lead(i + 1, j), COINS[j - 1] - lead(i, j - 1))


@claim
def value():
    show(lead(0, N) == 532)
