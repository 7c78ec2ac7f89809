"""Primes: Euclid's lemma, and that there is no last one."""

from math import factorial, gcd, isqrt

from verify import claim, decreases, given, integers, rational, show, sqrt, witness
from verify.library.congruences import congruent_means_divides, multiples_drop_out
from verify.library.coprime import coprime_divides_other_factor
from verify.library.divisibility import (
    cofactor_divides,
    divides_difference,
    divides_is_transitive,
    divisor_is_at_most,
    multiple_is_divisible,
)
from verify.library.factorials import divides_factorial, factorial_is_positive
from verify.library.gcds import gcd_divides
from verify.library.powers import power_less_one_divides, power_rises_with_exponent
from verify.library.roots import root_is_rational_only_for_squares


def is_prime(n: int) -> bool:
    """Whether n is above 1, and has no divisor between 1 and itself."""
    return n > 1 and all(n % d != 0 for d in range(2, n))


def least_factor(n: int) -> int:
    """The least divisor above 1."""
    given(n >= 2)
    return _factor_from(n, 2)


def _factor_from(n: int, d: int) -> int:
    given(2 <= d <= n)
    decreases(n - d)
    return d if d == n or n % d == 0 else _factor_from(n, d + 1)


@claim
def prime_has_two_divisors(p: int, d: int) -> None:
    """The positive divisors of a prime are 1 and itself."""
    given(is_prime(p), d >= 1, p % d == 0)
    show(d == 1 or d == p)
    divisor_is_at_most(d, p)


@claim
def product_is_not_prime(a: int, b: int) -> None:
    """A product of two numbers above 1 is not prime."""
    given(a >= 2, b >= 2)
    show(not is_prime(a * b))
    assert a < a * b
    multiple_is_divisible(a, b)


@claim
def prime_is_odd(p: int) -> None:
    """Every prime but 2 is odd, and every prime but 3 is no multiple of 3."""
    given(is_prime(p))
    show(p == 2 or p % 2 == 1, p == 3 or p % 3 != 0)
    if p % 2 == 0:
        prime_has_two_divisors(p, 2)
    if p % 3 == 0:
        prime_has_two_divisors(p, 3)


@claim
def _search_finds_least(n: int, d: int) -> None:
    """Trying divisors in turn stops at the first."""
    given(2 <= d <= n)
    show(
        d <= _factor_from(n, d) <= n,
        n % _factor_from(n, d) == 0,
        all(n % k != 0 for k in range(d, _factor_from(n, d))),
    )
    decreases(n - d)
    if d == n or n % d == 0:
        assert _factor_from(n, d) == d
        multiple_is_divisible(n, 1)
    else:
        assert _factor_from(n, d) == _factor_from(n, d + 1)
        _search_finds_least(n, d + 1)


@claim
def least_factor_is_prime(n: int) -> None:
    """The least divisor above 1 is a prime."""
    given(n >= 2)
    show(is_prime(least_factor(n)), n % least_factor(n) == 0, least_factor(n) <= n)
    p = least_factor(n)
    _search_finds_least(n, 2)
    for d in range(2, p):
        if p % d == 0:
            divides_is_transitive(d, p, n)
        assert p % d != 0


@claim
def prime_factor_exists(n: int) -> None:
    """Every number above 1 has a prime factor."""
    given(n >= 2)
    show(any(is_prime(p) and n % p == 0 for p in range(2, n + 1)))
    least_factor_is_prime(n)
    witness(least_factor(n))


@claim
def composite_has_small_factor(n: int) -> None:
    """A number above 1 that is not prime has a prime factor no larger than its square root."""
    given(n >= 2, not is_prime(n))
    show(least_factor(n) * least_factor(n) <= n, least_factor(n) <= isqrt(n))
    p = least_factor(n)
    _search_finds_least(n, 2)
    assert p < n
    cofactor_divides(p, n)
    assert n // p >= 2
    assert n // p >= p
    assert p * p <= n


@claim
def trial_division(n: int) -> None:
    """To test for a prime, it is enough to try divisors up to the square root."""
    show(is_prime(n) == (n > 1 and all(n % d != 0 for d in range(2, isqrt(n) + 1))))
    if is_prime(n):
        assert isqrt(n) < n
    elif n > 1:
        _search_finds_least(n, 2)
        composite_has_small_factor(n)


@claim
def prime_is_coprime(p: int, a: int) -> None:
    """A prime is coprime to exactly the numbers that it does not divide."""
    given(is_prime(p))
    show(gcd(p, a) == (p if a % p == 0 else 1))
    if a % p == 0:
        assert gcd(a, p) == gcd(p, 0)
    else:
        gcd_divides(p, a)
        prime_has_two_divisors(p, gcd(p, a))


@claim
def euclids_lemma(p: int, a: int, b: int) -> None:
    """A prime that divides a product divides one of its factors."""
    given(is_prime(p), a * b % p == 0)
    show(a % p == 0 or b % p == 0)
    if a % p != 0:
        prime_is_coprime(p, a)
        coprime_divides_other_factor(p, a, b)


@claim
def prime_divides_base(p: int, a: int, n: int) -> None:
    """A prime that divides a power divides its base."""
    given(is_prime(p), n >= 0, a**n % p == 0)
    show(a % p == 0)
    decreases(n)
    if n > 0:
        assert a**n == a * a ** (n - 1)
        euclids_lemma(p, a, a ** (n - 1))
        if a % p != 0:
            prime_divides_base(p, a, n - 1)
    else:
        assert a**n % p == 1


@claim
def distinct_primes_are_coprime(p: int, q: int) -> None:
    """Two different primes have no common factor."""
    given(is_prime(p), is_prime(q), p != q)
    show(gcd(p, q) == 1, q % p != 0)
    if q % p == 0:
        prime_has_two_divisors(q, p)
    prime_is_coprime(p, q)


@claim
def infinitely_many_primes(n: int) -> None:
    """Beyond any number there is a prime."""
    show(any(p > n and is_prime(p) for p in integers))
    top = max(n, 1)
    factorial_is_positive(top)
    p = least_factor(factorial(top) + 1)
    least_factor_is_prime(factorial(top) + 1)
    if p <= top:
        divides_factorial(p, top)
        divides_difference(p, factorial(top) + 1, factorial(top))
    witness(p)


@claim
def root_of_prime_is_irrational(p: int) -> None:
    """The square root of a prime is irrational."""
    given(is_prime(p))
    show(not rational(sqrt(p)))
    root_is_rational_only_for_squares(p)
    if isqrt(p) >= 2:
        product_is_not_prime(isqrt(p), isqrt(p))


@claim
def mersenne_exponent_is_prime(n: int) -> None:
    """If 2 ** n - 1 is prime, then so is n."""
    given(n >= 0, is_prime(2**n - 1))
    show(is_prime(n))
    assert n >= 2
    for d in range(2, n):
        if n % d == 0:
            power_less_one_divides(2, d, n)
            power_rises_with_exponent(2, d, n)
            prime_has_two_divisors(2**n - 1, 2**d - 1)
        assert n % d != 0


@claim
def square_roots_of_one(x: int, p: int) -> None:
    """Modulo a prime, only 1 and -1 have the square 1."""
    given(is_prime(p), x * x % p == 1)
    show(x % p == 1 or x % p == p - 1)
    congruent_means_divides(x * x, 1, p)
    assert (x - 1) * (x + 1) == x * x - 1
    euclids_lemma(p, x - 1, x + 1)
    congruent_means_divides(x, 1, p)
    congruent_means_divides(x, -1, p)
    multiples_drop_out(p - 1, -1, p)
