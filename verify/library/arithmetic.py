"""What Python's functions on numbers mean. `math.comb` in a claim is the `comb` of this file."""

from math import gcd

from verify import Real, decreases, given


def factorial(n: int) -> int:
    """The product of the numbers from 1 to n."""
    given(n >= 0)
    decreases(n)
    return 1 if n == 0 else n * factorial(n - 1)


def comb(n: int, k: int) -> int:
    """The number of ways to choose k of n things."""
    given(n >= 0, k >= 0)
    decreases(n)
    if k == 0:
        return 1
    return 0 if k > n else comb(n - 1, k - 1) + comb(n - 1, k)


def perm(n: int, k: int) -> int:
    """The number of ways to put k of n things in order."""
    given(n >= 0, k >= 0)
    decreases(k)
    if k == 0:
        return 1
    return 0 if k > n else n * perm(n - 1, k - 1)


def prod(xs: list[int]) -> int:
    """The product of a list of ints."""
    decreases(len(xs))
    return 1 if len(xs) == 0 else prod(xs[:-1]) * xs[-1]


def real_prod(xs: list[Real]) -> Real:
    """The product of a list of real numbers."""
    decreases(len(xs))
    return 1 if len(xs) == 0 else real_prod(xs[:-1]) * xs[-1]


def lcm(a: int, b: int) -> int:
    """The least common multiple; 0 if either number is."""
    return 0 if a == 0 or b == 0 else abs(a * b) // gcd(a, b)


def inverse(a: int, m: int) -> int:
    """The least natural number whose product with `a` is 1, modulo m."""
    given(m != 0, gcd(a, m) == 1)
    return min(x for x in range(abs(m)) if (a * x - 1) % m == 0)


def power_mod(a: int, e: int, m: int) -> int:
    """`pow(a, e, m)`."""
    given(m != 0)
    return int(a**e if e >= 0 else inverse(a, m) ** -e) % m


def bit_length(n: int) -> int:
    """The number of binary digits."""
    decreases(abs(n))
    return 0 if n == 0 else 1 + bit_length(abs(n) // 2)


def bit_count(n: int) -> int:
    """The number of binary digits that are 1."""
    decreases(abs(n))
    return 0 if n == 0 else abs(n) % 2 + bit_count(abs(n) // 2)
