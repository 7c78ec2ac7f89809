"""The Fibonacci numbers 0, 1, 1, 2, 3, 5, ..."""

from math import gcd

from verify import claim, decreases, given, integers, pick, show
from verify.library.coprime import gcd_ignores_coprime_factor
from verify.library.gcds import gcd_ignores_multiples, gcd_is_at_most, gcd_of_a_divisor


def fib(n: int) -> int:
    """The n-th Fibonacci number, from fib(0) == 0."""
    given(n >= 0)
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@claim
def fib_is_positive(n: int) -> None:
    """All but the first are positive, and they keep up with their index."""
    given(n >= 0)
    show(fib(n) >= min(n, 1), fib(n) >= n - 1)
    decreases(n)
    if n >= 2:
        fib_is_positive(n - 1)
        fib_is_positive(n - 2)


@claim
def fib_rises(m: int, n: int) -> None:
    """They never fall, and from the third on they rise."""
    given(0 <= m <= n)
    show(fib(m) <= fib(n), m == n or n <= 2 or fib(m) < fib(n))
    decreases(n)
    if m < n:
        fib_rises(m, n - 1)
        if n >= 2:
            fib_is_positive(n - 2)


@claim
def fib_sum(n: int) -> None:
    """The sum of the Fibonacci numbers up to one is 1 less than a later one."""
    given(n >= 0)
    show(sum(fib(k) for k in range(n + 1)) == fib(n + 2) - 1)
    decreases(n)
    if n > 0:
        fib_sum(n - 1)


@claim
def fib_sum_of_squares(n: int) -> None:
    """Their squares fill a rectangle."""
    given(n >= 0)
    show(sum(fib(k) ** 2 for k in range(n + 1)) == fib(n) * fib(n + 1))
    decreases(n)
    if n > 0:
        assert fib(n + 1) == fib(n) + fib(n - 1)
        fib_sum_of_squares(n - 1)


@claim
def cassini(n: int) -> None:
    """Cassini's identity."""
    given(n >= 1)
    show(fib(n - 1) * fib(n + 1) - fib(n) ** 2 == (-1) ** n)
    decreases(n)
    assert fib(n + 1) == fib(n) + fib(n - 1)
    assert (-1) ** n == -((-1) ** (n - 1))
    if n > 1:
        assert fib(n) == fib(n - 1) + fib(n - 2)
        cassini(n - 1)


@claim
def fib_of_sum(m: int, n: int) -> None:
    """The addition law."""
    given(m >= 0, n >= 0)
    show(fib(m + n + 1) == fib(m + 1) * fib(n + 1) + fib(m) * fib(n))
    decreases(n)
    if n > 0:
        assert fib(m + 2) == fib(m + 1) + fib(m) and fib(n + 1) == fib(n) + fib(n - 1)
        fib_of_sum(m + 1, n - 1)
    else:
        assert fib(n) == 0 and fib(n + 1) == 1


@claim
def fib_neighbours_are_coprime(n: int) -> None:
    """Neighbours have no common factor."""
    given(n >= 0)
    show(gcd(fib(n), fib(n + 1)) == 1)
    decreases(n)
    if n > 0:
        assert fib(n + 1) == fib(n - 1) + fib(n) * 1
        gcd_ignores_multiples(fib(n - 1), fib(n), 1)
        fib_neighbours_are_coprime(n - 1)
    else:
        assert fib(n) == 0 and fib(n + 1) == 1


@claim
def _gcd_with_later_fib(m: int, n: int) -> None:
    """Euclid's subtraction works on the indices."""
    given(m >= 1, n >= 0)
    show(gcd(fib(m + n), fib(m)) == gcd(fib(n), fib(m)))
    fib_of_sum(m - 1, n)
    gcd_ignores_multiples(fib(m - 1) * fib(n), fib(m), fib(n + 1))
    fib_neighbours_are_coprime(m - 1)
    fib_is_positive(m)
    gcd_ignores_coprime_factor(fib(m - 1), fib(n), fib(m))


@claim
def gcd_of_fibs(m: int, n: int) -> None:
    """The gcd of two Fibonacci numbers is the one at the gcd of their indices."""
    given(m >= 0, n >= 0)
    show(gcd(fib(m), fib(n)) == fib(gcd(m, n)))
    decreases(m + n)
    if m == 0 or n == 0:
        fib_is_positive(m + n)
        assert fib(min(m, n)) == 0 and gcd(m, n) == m + n
    elif m <= n:
        assert gcd(n, m) == gcd(n - m, m)
        _gcd_with_later_fib(m, n - m)
        gcd_of_fibs(n - m, m)
    else:
        assert gcd(m, n) == gcd(m - n, n)
        _gcd_with_later_fib(n, m - n)
        gcd_of_fibs(m - n, n)


@claim
def fib_divides(d: int, n: int) -> None:
    """One Fibonacci number divides another exactly when its index does, unless it is 1."""
    given(d >= 1, n >= 0)
    show(fib(d) >= 1, (fib(n) % fib(d) == 0) == (d == 2 or n % d == 0))
    g = pick(g for g in integers if g == gcd(d, n))
    gcd_is_at_most(d, n)
    fib_is_positive(d)
    fib_rises(g, d)
    if d <= 2:
        assert fib(d) == 1 and fib(g) == 1
    gcd_of_fibs(d, n)
    assert (gcd(fib(d), fib(n)) == fib(d)) == (d == 2 or g == d)
    gcd_of_a_divisor(d, n)
    gcd_of_a_divisor(fib(d), fib(n))
