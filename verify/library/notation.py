"""What the notation of a formula means, where Python has no word for it."""

from math import comb, floor

from verify import Real, given


def whole(x: Real) -> int:
    """A real number as an int; undefined unless it is one."""
    given(x == floor(x))
    return floor(x)


def whole_quotient(top: int, bottom: int) -> int:
    """A fraction as an int; undefined unless it is one."""
    given(bottom != 0, top % bottom == 0)
    return top // bottom


def binomial(n: int, k: int) -> int:
    """The number of ways to choose k of n things, which is 0 for a negative k too."""
    given(n >= 0)
    return comb(n, k) if k >= 0 else 0


def root(x: Real, degree: int) -> Real:
    """The real root of that degree; a negative number has one only if the degree is odd."""
    given(degree >= 1, x >= 0 or degree % 2 == 1)
    if x == 0:
        return 0
    size: Real = abs(x) ** (1 / degree)
    return size if x > 0 else -size


def divisors(n: int) -> list[int]:
    """The positive divisors of a positive number, in order."""
    given(n >= 1)
    return [d for d in range(1, n + 1) if n % d == 0]
