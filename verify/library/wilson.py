"""Wilson's theorem, by pairing each number with its inverse."""

from math import factorial

from verify import claim, decreases, given, pick, show
from verify.library.congruences import congruences_multiply, multiples_drop_out
from verify.library.coprime import coprime_factor_cancels, inverse_exists
from verify.library.primes import is_prime, prime_is_coprime, square_roots_of_one


def _inverse(x: int, p: int) -> int:
    """The inverse of x, found by counting down from p - 1; 0 if there is none."""
    return _inverse_up_to(x, p, p - 1)


def _inverse_up_to(x: int, p: int, y: int) -> int:
    decreases(y)
    if y < 1 or p < 1:
        return 0
    return y if x * y % p == 1 else _inverse_up_to(x, p, y - 1)


def _paired(p: int, most: int, end: int) -> int:
    """The product of the numbers from 2 to `end` that are at most `most` with their inverses."""
    decreases(end)
    if end < 2:
        return 1
    return _paired(p, most, end - 1) * (end if max(end, _inverse(end, p)) <= most else 1)


@claim
def _search_finds_inverse(x: int, y: int, p: int, top: int) -> None:
    """An inverse is the only one."""
    given(is_prime(p), 1 <= x < p, 1 <= y <= top < p, x * y % p == 1)
    show(_inverse_up_to(x, p, top) == y)
    decreases(top)
    if x * top % p == 1:
        prime_is_coprime(p, x)
        coprime_factor_cancels(x, y, top, p)
    else:
        _search_finds_inverse(x, y, p, top - 1)


@claim
def _inverses_pair_off(x: int, p: int) -> None:
    """Each number between 1 and p - 1 has another for its inverse."""
    given(is_prime(p), 2 <= x <= p - 2)
    show(
        2 <= _inverse(x, p) <= p - 2,
        _inverse(x, p) != x,
        x * _inverse(x, p) % p == 1,
        _inverse(_inverse(x, p), p) == x,
    )
    prime_is_coprime(p, x)
    inverse_exists(x, p)
    y = pick(y for y in range(p) if x * y % p == 1)
    assert y >= 2
    if y == p - 1:
        assert x * y == p - x + p * (x - 1)
        multiples_drop_out(p - x, x - 1, p)
    if y == x:
        square_roots_of_one(x, p)
    _search_finds_inverse(x, y, p, p - 1)
    _search_finds_inverse(y, x, p, p - 1)


@claim
def _regroup(product: int, a: int, b: int, c: int, d: int) -> None:
    """Four factors may be paired off either way."""
    given(product == a * b)
    show(product * (c * d) == (a * c) * (b * d))


@claim(check=[(7, 4, 5)])
def _one_more_pair(p: int, most: int, end: int) -> None:
    """Raising the bound brings in a number and its inverse, if that is smaller."""
    given(is_prime(p), 2 <= most <= p - 2, end <= p - 2)
    show(_paired(p, most, end) == _paired(p, most - 1, end) * _newcomers(p, most, end))
    decreases(end)
    _inverses_pair_off(most, p)
    if end >= 2:
        _inverses_pair_off(end, p)
        y = _inverse(most, p)
        new = end if y < most and end in (y, most) else 1
        old = end if max(end, _inverse(end, p)) < most else 1
        assert _newcomers(p, most, end) == _newcomers(p, most, end - 1) * new
        assert _paired(p, most - 1, end) == _paired(p, most - 1, end - 1) * old
        assert (end if max(end, _inverse(end, p)) <= most else 1) == old * new
        assert _paired(p, most, end) == _paired(p, most, end - 1) * (old * new)
        _one_more_pair(p, most, end - 1)
        before, came = _paired(p, most - 1, end - 1), _newcomers(p, most, end - 1)
        _regroup(_paired(p, most, end - 1), before, came, old, new)
    else:
        assert _paired(p, most, end) == _paired(p, most - 1, end) == _newcomers(p, most, end) == 1
        assert _paired(p, most - 1, end) * _newcomers(p, most, end) == 1


def _newcomers(p: int, most: int, end: int) -> int:
    y = _inverse(most, p)
    return 1 if y > most or end < y else y if end < most else most * y


@claim
def _pairs_cancel(p: int, most: int) -> None:
    """Whole pairs multiply to 1."""
    given(is_prime(p), 1 <= most <= p - 2)
    show(_paired(p, most, p - 2) % p == 1)
    decreases(most)
    if most == 1:
        _no_pair_yet(p, p - 2)
    else:
        _inverses_pair_off(most, p)
        assert _newcomers(p, most, p - 2) % p == 1
        _pairs_cancel(p, most - 1)
        _one_more_pair(p, most, p - 2)
        congruences_multiply(_paired(p, most - 1, p - 2), 1, _newcomers(p, most, p - 2), 1, p)


@claim
def _no_pair_yet(p: int, end: int) -> None:
    """No pair is at most 1."""
    show(_paired(p, 1, end) == 1)
    decreases(end)
    if end >= 2:
        _no_pair_yet(p, end - 1)


@claim
def _all_are_paired(p: int, end: int) -> None:
    """With the highest bound, every number is in the product."""
    given(is_prime(p), 1 <= end <= p - 2)
    show(_paired(p, p - 2, end) == factorial(end))
    decreases(end)
    if end >= 2:
        _inverses_pair_off(end, p)
        assert _paired(p, p - 2, end) == _paired(p, p - 2, end - 1) * end
        assert factorial(end) == end * factorial(end - 1)
        _all_are_paired(p, end - 1)


@claim
def wilsons_theorem(p: int) -> None:
    """Wilson's theorem: modulo a prime p, the factorial of p - 1 is -1."""
    given(is_prime(p))
    show(factorial(p - 1) % p == p - 1)
    assert factorial(p - 1) == (p - 1) * factorial(p - 2)
    if p > 2:
        _all_are_paired(p, p - 2)
        _pairs_cancel(p, p - 2)
        congruences_multiply(p - 1, p - 1, factorial(p - 2), 1, p)
    else:
        assert factorial(p - 2) == 1
