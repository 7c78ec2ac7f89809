"""The fundamental theorem of arithmetic."""

from math import prod

from verify import claim, decreases, given, pick, show
from verify.library.divisibility import cofactor_divides, divides_by_cofactor
from verify.library.lists import (
    occurrences,
    occurrences_after_removal,
    rearrangements_sort_alike,
    removed,
)
from verify.library.primes import (
    euclids_lemma,
    is_prime,
    least_factor,
    least_factor_is_prime,
    prime_has_two_divisors,
)
from verify.library.products import factor_comes_out


def prime_factors(n: int) -> list[int]:
    """The primes whose product is n, with repeats, largest first."""
    given(n >= 1)
    decreases(n)
    if n == 1:
        return []
    p = min(max(least_factor(n), 2), n)
    return prime_factors(n // p) + [p]


def all_prime(xs: list[int]) -> bool:
    """Whether every item is a prime."""
    return all(is_prime(x) for x in xs)


@claim(check=[([3], 2, [3, 2])])
def _primes_grow(ps: list[int], p: int, longer: list[int]) -> None:
    """One more prime may be put at the end of a product of primes."""
    given(all_prime(ps), is_prime(p), longer == ps + [p])
    show(all_prime(longer), prod(longer) == prod(ps) * p)
    assert longer[:-1] == ps and longer[-1] == p
    for i in range(len(longer)):
        assert longer[i] == (ps[i] if i < len(ps) else p)
        assert is_prime(longer[i])


@claim
def factorisation_exists(n: int) -> None:
    """Every positive number is a product of primes."""
    given(n >= 1)
    show(all(is_prime(p) for p in prime_factors(n)), prod(prime_factors(n)) == n)
    decreases(n)
    if n == 1:
        assert prime_factors(n) == []
    else:
        p = least_factor(n)
        least_factor_is_prime(n)
        cofactor_divides(p, n)
        assert n // p < n
        assert prime_factors(n) == prime_factors(n // p) + [p]
        factorisation_exists(n // p)
        _primes_grow(prime_factors(n // p), p, prime_factors(n))


@claim
def prime_divides_some_factor(p: int, xs: list[int]) -> None:
    """A prime that divides a product divides one of its factors."""
    given(is_prime(p), prod(xs) % p == 0)
    show(any(x % p == 0 for x in xs))
    decreases(len(xs))
    if len(xs) == 0:
        assert prod(xs) % p == 1
    elif xs[-1] % p != 0:
        assert prod(xs) == prod(xs[:-1]) * xs[-1]
        euclids_lemma(p, prod(xs[:-1]), xs[-1])
        prime_divides_some_factor(p, xs[:-1])


@claim
def _factor_is_shared(ps: list[int], qs: list[int]) -> None:
    """The first of one product of primes is among those of an equal one."""
    given(len(ps) > 0, is_prime(ps[0]), all_prime(qs), prod(ps) == prod(qs))
    show(ps[0] in qs)
    factor_comes_out(ps, 0)
    divides_by_cofactor(ps[0], prod(qs), prod(removed(ps, 0)))
    prime_divides_some_factor(ps[0], qs)
    j = pick(j for j in range(len(qs)) if qs[j] % ps[0] == 0)
    prime_has_two_divisors(qs[j], ps[0])


@claim
def _primes_remain(ps: list[int], i: int) -> None:
    """Without one of its primes, a list of primes is still one."""
    given(all_prime(ps), 0 <= i < len(ps))
    show(all_prime(removed(ps, i)))


@claim
def _counts_agree(ps: list[int], qs: list[int], value: int) -> None:
    """Equal products of primes have each prime equally often."""
    given(all_prime(ps), all_prime(qs), prod(ps) == prod(qs))
    show(occurrences(ps, value) == occurrences(qs, value))
    decreases(len(ps))
    if len(ps) > 0:
        _factor_is_shared(ps, qs)
        j = pick(j for j in range(len(qs)) if qs[j] == ps[0])
        _primes_remain(ps, 0)
        _primes_remain(qs, j)
        factor_comes_out(ps, 0)
        factor_comes_out(qs, j)
        assert ps[0] > 1
        assert prod(removed(ps, 0)) == prod(removed(qs, j))
        _counts_agree(removed(ps, 0), removed(qs, j), value)
        occurrences_after_removal(ps, 0, value)
        occurrences_after_removal(qs, j, value)
    elif len(qs) > 0:
        _factor_is_shared(qs, ps)


@claim
def factorisation_is_unique(ps: list[int], qs: list[int]) -> None:
    """Two lists of primes with one product differ only in their order."""
    given(all(is_prime(p) for p in ps), all(is_prime(q) for q in qs), prod(ps) == prod(qs))
    show(sorted(ps) == sorted(qs))
    for v in ps + qs:
        _counts_agree(ps, qs, v)
        assert occurrences(ps, v) == occurrences(qs, v)
    rearrangements_sort_alike(ps, qs)
