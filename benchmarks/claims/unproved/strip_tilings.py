from functools import cache

from verify import claim, given, show


def fib(n: int) -> int:
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


@cache
def tilings(cells: frozenset[tuple[int, int]]) -> int:
    if not cells:
        return 1
    x, y = min(cells)
    return sum(tilings(cells - {(x, y), c}) for c in [(x + 1, y), (x, y + 1)] if c in cells)


@claim
def strip(n: int):
    """Fibonacci numbers count domino covers of a strip two cells high."""
    given(n >= 1)
    show(tilings(frozenset((x, y) for x in range(n) for y in range(2))) == fib(n + 1))
