from verify import Game, claim, given, show


def moves(p: tuple[int, int]) -> list[tuple[int, int]]:
    n, cap = p
    return [(n - t, 2 * t) for t in range(1, min(n, cap) + 1)]


def is_fib(n: int) -> bool:
    a, b = 1, 2
    while a < n:
        a, b = b, a + b
    return a == n


fibnim = Game(moves)


@claim(check=range(1, 100))
def rule(n: int):
    """When each take is at most twice the last, the Fibonacci heaps lose."""
    given(n >= 1)
    show(fibnim.losing((n, n - 1)) == is_fib(n))
