"""Fermat's little theorem, by the binomial theorem."""

from math import comb

from verify import claim, decreases, given, show
from verify.library.binomial_sums import binomial_series
from verify.library.binomials import choose_all, comb_absorbs
from verify.library.congruences import congruences_add, remainder_of_power
from verify.library.coprime import coprime_factor_cancels
from verify.library.divisibility import divides_by_cofactor, divides_multiple
from verify.library.primes import euclids_lemma, is_prime, prime_is_coprime


@claim
def prime_divides_comb(p: int, k: int) -> None:
    """A prime divides the inner entries of its row of Pascal's triangle."""
    given(is_prime(p), 0 < k < p)
    show(comb(p, k) % p == 0)
    comb_absorbs(p, k)
    divides_by_cofactor(p, k * comb(p, k), comb(p - 1, k - 1))
    euclids_lemma(p, k, comb(p, k))


@claim
def _inner_terms_vanish(p: int, x: int, end: int) -> None:
    """Only the first of the terms before the last counts, modulo the prime."""
    given(is_prime(p), 1 <= end <= p)
    show(sum(comb(p, k) * x**k for k in range(end)) % p == 1)
    decreases(end)
    if end == 1:
        assert sum(comb(p, k) * x**k for k in range(end)) == 1
    else:
        before, term = sum(comb(p, k) * x**k for k in range(end - 1)), comb(p, end - 1)
        assert sum(comb(p, k) * x**k for k in range(end)) == before + term * x ** (end - 1)
        _inner_terms_vanish(p, x, end - 1)
        prime_divides_comb(p, end - 1)
        divides_multiple(p, term, x ** (end - 1))
        congruences_add(before, 1, term * x ** (end - 1), 0, p)


@claim
def _fermat_for_naturals(a: int, p: int) -> None:
    """Adding 1 to a number adds 1 to its p-th power, modulo p."""
    given(is_prime(p), a >= 0)
    show(a**p % p == a % p)
    decreases(a)
    if a == 0:
        assert a**p == 0
    else:
        inner = sum(comb(p, k) * (a - 1) ** k for k in range(p))
        choose_all(p)
        binomial_series(a - 1, p)
        assert a**p == inner + (a - 1) ** p
        _inner_terms_vanish(p, a - 1, p)
        _fermat_for_naturals(a - 1, p)
        congruences_add(inner, 1, (a - 1) ** p, a - 1, p)


@claim
def fermats_little_theorem(a: int, p: int) -> None:
    """Modulo a prime p, the p-th power of a number is that number."""
    given(is_prime(p))
    show(a**p % p == a % p)
    remainder_of_power(a, p, p)
    _fermat_for_naturals(a % p, p)


@claim
def fermat_for_units(a: int, p: int) -> None:
    """Modulo a prime p, the power p - 1 of any number but a multiple is 1."""
    given(is_prime(p), a % p != 0)
    show(a ** (p - 1) % p == 1)
    assert a**p == a * a ** (p - 1)
    fermats_little_theorem(a, p)
    prime_is_coprime(p, a)
    coprime_factor_cancels(a, a ** (p - 1), 1, p)
