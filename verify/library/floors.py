"""Rounding down and up."""

from math import floor, isqrt

from verify import Real, claim, decreases, given, show
from verify.library.congruences import multiples_drop_out
from verify.library.divisibility import division_is_unique

ROUTINE = True


@claim
def quotient_is_largest(n: int, d: int, q: int) -> None:
    """The quotient is the largest number of times that d fits into n."""
    given(d >= 1)
    show((q <= n // d) == (q * d <= n))
    if q <= n // d:
        assert q * d <= n // d * d
    else:
        assert q * d >= (n // d + 1) * d


@claim
def quotient_rises(a: int, b: int, d: int) -> None:
    """A larger number has no smaller a quotient."""
    given(d >= 1, a <= b)
    show(a // d <= b // d)
    quotient_is_largest(b, d, a // d)


@claim
def quotient_of_quotient(n: int, a: int, b: int) -> None:
    """Dividing twice is dividing by the product, even with rounding."""
    given(a >= 1, b >= 1)
    show(n // a // b == n // (a * b))
    q, r = n // a // b, n // a % b
    assert 0 <= a * r <= a * (b - 1)
    assert a * (n // a) == a * (b * q + r)
    division_is_unique(n, a * b, q, a * r + n % a)


@claim
def quotient_of_sum(a: int, b: int, d: int) -> None:
    """Quotients add, but for a carry of at most 1."""
    given(d >= 1)
    show((a + b) // d == a // d + b // d + (1 if a % d + b % d >= d else 0))
    if a % d + b % d >= d:
        division_is_unique(a + b, d, a // d + b // d + 1, a % d + b % d - d)
    else:
        division_is_unique(a + b, d, a // d + b // d, a % d + b % d)


@claim
def quotient_steps(n: int, d: int) -> None:
    """The quotient goes up by 1 at each multiple."""
    given(d >= 1)
    show((n + 1) // d == n // d + (1 if (n + 1) % d == 0 else 0))
    if n % d == d - 1:
        division_is_unique(n + 1, d, n // d + 1, 0)
    else:
        division_is_unique(n + 1, d, n // d, n % d + 1)


@claim
def quotient_rounded_up(n: int, d: int) -> None:
    """Two ways to divide and round up."""
    given(d >= 1)
    show(-(-n // d) == (n + d - 1) // d)
    division_is_unique(n + d - 1, d, -(-n // d), d - 1 - -n % d)


@claim
def multiples_up_to(n: int, d: int) -> None:
    """The quotient counts the multiples of d from 1 to n."""
    given(n >= 0, d >= 1)
    show(sum(1 for k in range(1, n + 1) if k % d == 0) == n // d)
    decreases(n)
    if n > 0:
        multiples_up_to(n - 1, d)
        quotient_steps(n - 1, d)


@claim
def hermite(n: int, d: int) -> None:
    """Hermite's identity: the quotients of d numbers in a row add up to the first."""
    given(d >= 1, n >= 0)
    show(sum(k // d for k in range(n, n + d)) == n)
    decreases(n)
    if n > 0:
        hermite(n - 1, d)
        multiples_drop_out(n - 1, 1, d)
    else:
        assert all(k // d == 0 for k in range(n, n + d))


@claim
def integer_root_is_largest(n: int, r: int) -> None:
    """The integer square root is the largest number whose square fits."""
    given(n >= 0, r >= 0)
    show((r <= isqrt(n)) == (r * r <= n))
    if r <= isqrt(n):
        assert r * r <= isqrt(n) * isqrt(n)
    else:
        assert r * r >= (isqrt(n) + 1) * (isqrt(n) + 1)


@claim
def floor_of_sum(x: Real, y: Real) -> None:
    """Floors add, but for a carry of at most 1."""
    show(floor(x) + floor(y) <= floor(x + y) <= floor(x) + floor(y) + 1)


@claim
def floor_of_quotient(x: Real, d: int) -> None:
    """A number may be rounded down before it is divided by a whole one."""
    given(d >= 1)
    show(floor(x / d) == floor(x) // d)
    q = floor(x / d)
    assert d * q <= x < d * q + d
    division_is_unique(floor(x), d, q, floor(x) - d * q)
