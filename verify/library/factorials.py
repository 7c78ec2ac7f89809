"""Factorials, and ordered choices."""

from math import factorial, perm, prod

from verify import claim, decreases, given, show
from verify.library.divisibility import divides_multiple, multiple_is_divisible


@claim
def factorial_is_positive(n: int) -> None:
    """A factorial is positive, and at least its argument."""
    given(n >= 0)
    show(factorial(n) >= max(n, 1))
    decreases(n)
    if n > 0:
        factorial_is_positive(n - 1)


@claim
def factorial_rises(m: int, n: int) -> None:
    """From 1 on, factorials rise."""
    given(1 <= m < n)
    show(factorial(m) < factorial(n))
    decreases(n)
    factorial_is_positive(n - 1)
    assert factorial(n - 1) < factorial(n)
    if m < n - 1:
        factorial_rises(m, n - 1)


@claim
def factorial_is_a_product(n: int) -> None:
    """A factorial is the product of the numbers up to it."""
    given(n >= 0)
    show(prod(range(1, n + 1)) == factorial(n))
    decreases(n)
    if n > 0:
        assert list(range(1, n + 1))[:-1] == list(range(1, n))
        factorial_is_a_product(n - 1)


@claim
def divides_factorial(d: int, n: int) -> None:
    """Every number from 1 to n divides n factorial."""
    given(1 <= d <= n)
    show(factorial(n) % d == 0)
    decreases(n)
    assert factorial(n) == n * factorial(n - 1)
    if d == n:
        multiple_is_divisible(n, factorial(n - 1))
    else:
        divides_factorial(d, n - 1)
        divides_multiple(d, factorial(n - 1), n)


@claim
def perm_by_factorials(n: int, k: int) -> None:
    """There are n! / (n - k)! ways to put k of n things in order."""
    given(0 <= k <= n)
    show(perm(n, k) * factorial(n - k) == factorial(n))
    decreases(k)
    if k > 0:
        assert perm(n, k) == n * perm(n - 1, k - 1) and factorial(n) == n * factorial(n - 1)
        perm_by_factorials(n - 1, k - 1)
