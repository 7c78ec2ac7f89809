"""Sums of binomial coefficients. Each goes by Pascal's rule, applied to a partial sum."""

from math import comb

from verify import claim, decreases, given, show
from verify.library.binomials import choose_all, comb_absorbs, comb_is_symmetric, pascal


@claim
def hockey_stick(n: int, k: int) -> None:
    """A column of Pascal's triangle adds up to the entry below and to the right."""
    given(n >= 0, k >= 0)
    show(sum(comb(i, k) for i in range(n + 1)) == comb(n + 1, k + 1))
    decreases(n)
    pascal(n + 1, k + 1)
    if n > 0:
        hockey_stick(n - 1, k)
    else:
        assert comb(n, k + 1) == 0


@claim
def _partial_row(n: int, end: int) -> None:
    """Each entry of a row goes twice into the next."""
    given(n >= 1, end >= 0)
    show(
        sum(comb(n, k) for k in range(end + 1))
        == 2 * sum(comb(n - 1, k) for k in range(end)) + comb(n - 1, end)
    )
    decreases(end)
    if end > 0:
        pascal(n, end)
        _partial_row(n, end - 1)


@claim
def row_sum(n: int) -> None:
    """A row of Pascal's triangle adds up to a power of 2."""
    given(n >= 0)
    show(sum(comb(n, k) for k in range(n + 1)) == 2**n)
    decreases(n)
    if n > 0:
        assert comb(n - 1, n) == 0
        _partial_row(n, n)
        row_sum(n - 1)


@claim
def alternating_row_sum(n: int, end: int) -> None:
    """With alternating signs, the start of a row adds up to an entry of the row above."""
    given(n >= 1, end >= 0)
    show(sum((-1) ** k * comb(n, k) for k in range(end + 1)) == (-1) ** end * comb(n - 1, end))
    decreases(end)
    if end > 0:
        assert (-1) ** end == -((-1) ** (end - 1))
        pascal(n, end)
        alternating_row_sum(n, end - 1)


@claim
def _partial_weighted_row(n: int, end: int) -> None:
    """Each weighted entry is n times an entry of the row above."""
    given(n >= 1, end >= 0)
    show(sum(k * comb(n, k) for k in range(end + 1)) == n * sum(comb(n - 1, k) for k in range(end)))
    decreases(end)
    if end > 0:
        comb_absorbs(n, end)
        _partial_weighted_row(n, end - 1)


@claim
def weighted_row_sum(n: int) -> None:
    """The sizes of all the subsets of n things add up to n 2 ** (n - 1)."""
    given(n >= 1)
    show(sum(k * comb(n, k) for k in range(n + 1)) == n * 2 ** (n - 1))
    _partial_weighted_row(n, n)
    row_sum(n - 1)


def _term(a: int, b: int, n: int, k: int) -> int:
    return int(comb(n, k) * a**k * b ** (n - k))


def _expansion(a: int, b: int, n: int, end: int) -> int:
    return sum(_term(a, b, n, k) for k in range(end))


@claim
def _expansion_steps(a: int, b: int, n: int, end: int) -> None:
    """A longer part of the expansion has one more term."""
    given(0 <= end <= n)
    show(_expansion(a, b, n, end + 1) == _expansion(a, b, n, end) + _term(a, b, n, end))


@claim
def _factor_spreads(factor: int, whole: int, x: int, y: int) -> None:
    """The distributive law."""
    given(whole == x + y)
    show(factor * whole == factor * x + factor * y)


@claim
def _terms_add(a: int, b: int, n: int, k: int) -> None:
    """Pascal's rule for the terms of the expansion."""
    given(0 <= k < n)
    show(
        _term(a, b, n, k)
        == b * _term(a, b, n - 1, k) + (a * _term(a, b, n - 1, k - 1) if k > 0 else 0)
    )
    assert b ** (n - k) == b * b ** (n - k - 1)
    if k > 0:
        pascal(n, k)
        assert a**k == a * a ** (k - 1)
        assert b * _term(a, b, n - 1, k) == comb(n - 1, k) * a**k * b ** (n - k)
        assert a * _term(a, b, n - 1, k - 1) == comb(n - 1, k - 1) * a**k * b ** (n - k)
        _factor_spreads(a**k, comb(n, k), comb(n - 1, k - 1), comb(n - 1, k))
        _factor_spreads(
            b ** (n - k), comb(n, k) * a**k, comb(n - 1, k - 1) * a**k, comb(n - 1, k) * a**k
        )
    else:
        assert comb(n, k) == 1 and comb(n - 1, k) == 1 and a**k == 1
        assert _term(a, b, n, k) == b * _term(a, b, n - 1, k)


@claim
def _expansion_grows(a: int, b: int, n: int, end: int) -> None:
    """Multiplying by a + b takes each part of one expansion to a part of the next."""
    given(0 <= end < n)
    show(
        _expansion(a, b, n, end + 1)
        == a * _expansion(a, b, n - 1, end) + b * _expansion(a, b, n - 1, end + 1)
    )
    decreases(end)
    _terms_add(a, b, n, end)
    _expansion_steps(a, b, n, end)
    _expansion_steps(a, b, n - 1, end)
    _factor_spreads(
        b, _expansion(a, b, n - 1, end + 1), _expansion(a, b, n - 1, end), _term(a, b, n - 1, end)
    )
    if end > 0:
        _expansion_steps(a, b, n - 1, end - 1)
        last = _term(a, b, n - 1, end - 1)
        _factor_spreads(a, _expansion(a, b, n - 1, end), _expansion(a, b, n - 1, end - 1), last)
        _expansion_grows(a, b, n, end - 1)
    else:
        assert _expansion(a, b, n, end) == 0 and _expansion(a, b, n - 1, end) == 0
        assert a * _expansion(a, b, n - 1, end) == 0 and b * _expansion(a, b, n - 1, end) == 0


@claim
def binomial_theorem(a: int, b: int, n: int) -> None:
    """The binomial theorem."""
    given(n >= 0)
    show(sum(comb(n, k) * a**k * b ** (n - k) for k in range(n + 1)) == (a + b) ** n)
    decreases(n)
    choose_all(n)
    assert _expansion(a, b, n, n + 1) == _expansion(a, b, n, n) + a**n
    if n > 0:
        choose_all(n - 1)
        assert _expansion(a, b, n - 1, n) == _expansion(a, b, n - 1, n - 1) + a ** (n - 1)
        assert a**n == a * a ** (n - 1) and (a + b) ** n == (a + b) * (a + b) ** (n - 1)
        _expansion_grows(a, b, n, n - 1)
        binomial_theorem(a, b, n - 1)


def _series(x: int, n: int, end: int) -> int:
    return sum(comb(n, k) * x**k for k in range(end))


@claim
def _partial_series(x: int, n: int, end: int) -> None:
    """Multiplying by 1 + x takes each part of one expansion to a part of the next."""
    given(n >= 1, end >= 0)
    show(_series(x, n, end + 1) == (1 + x) * _series(x, n - 1, end) + comb(n - 1, end) * x**end)
    decreases(end)
    if end > 0:
        assert x**end == x * x ** (end - 1)
        pascal(n, end)
        assert comb(n, end) * x**end == (comb(n - 1, end - 1) + comb(n - 1, end)) * x**end
        assert _series(x, n, end + 1) == _series(x, n, end) + comb(n, end) * x**end
        last = comb(n - 1, end - 1) * x ** (end - 1)
        assert _series(x, n - 1, end) == _series(x, n - 1, end - 1) + last
        assert x * _series(x, n - 1, end) == x * _series(x, n - 1, end - 1) + x * last
        assert comb(n - 1, end - 1) * x**end == x * last
        _partial_series(x, n, end - 1)
    else:
        assert _series(x, n, end + 1) == 1 and _series(x, n - 1, end) == 0
        assert comb(n - 1, end) * x**end == 1


@claim
def binomial_series(x: int, n: int) -> None:
    """The binomial theorem for 1 + x."""
    given(n >= 0)
    show(sum(comb(n, k) * x**k for k in range(n + 1)) == (1 + x) ** n)
    decreases(n)
    if n > 0:
        assert comb(n - 1, n) == 0 and (1 + x) ** n == (1 + x) * (1 + x) ** (n - 1)
        _partial_series(x, n, n)
        binomial_series(x, n - 1)


def _mixed(m: int, n: int, r: int, end: int) -> int:
    return sum(comb(m, k) * comb(n, r - k) for k in range(end))


@claim
def _mixed_grows(m: int, n: int, r: int, end: int) -> None:
    """The last of the first group is chosen, or it is not."""
    given(m >= 0, n >= 0, 0 <= end <= r)
    show(
        _mixed(m, n, r, end + 1)
        == (_mixed(m - 1, n, r, end + 1) + _mixed(m - 1, n, r - 1, end) if m > 0 else comb(n, r))
    )
    decreases(end)
    if end == 0:
        assert comb(m, 0) == 1 and (m == 0 or comb(m - 1, 0) == 1)
    else:
        _mixed_grows(m, n, r, end - 1)
        if m > 0:
            pascal(m, end)
        else:
            assert comb(m, end) == 0


@claim
def vandermonde(m: int, n: int, r: int) -> None:
    """Vandermonde's identity: choose r things from two groups."""
    given(m >= 0, n >= 0, r >= 0)
    show(sum(comb(m, k) * comb(n, r - k) for k in range(r + 1)) == comb(m + n, r))
    decreases(m)
    _mixed_grows(m, n, r, r)
    if m > 0:
        vandermonde(m - 1, n, r)
        if r > 0:
            vandermonde(m - 1, n, r - 1)
            pascal(m + n, r)
        else:
            assert comb(m + n, r) == 1 and comb(m + n - 1, r) == 1


@claim
def _partial_squares(n: int, end: int) -> None:
    """A square of an entry is its product with its mirror image."""
    given(0 <= end <= n + 1, n >= 0)
    show(sum(comb(n, k) ** 2 for k in range(end)) == _mixed(n, n, n, end))
    decreases(end)
    if end > 0:
        comb_is_symmetric(n, end - 1)
        _partial_squares(n, end - 1)


@claim
def row_sum_of_squares(n: int) -> None:
    """The squares of a row add up to the middle of the row twice as far down."""
    given(n >= 0)
    show(sum(comb(n, k) ** 2 for k in range(n + 1)) == comb(2 * n, n))
    _partial_squares(n, n + 1)
    vandermonde(n, n, n)


def _around(n: int, a: int, b: int, end: int) -> int:
    return sum(comb(k, a) * comb(n - k, b) for k in range(end))


@claim
def _around_grows(n: int, a: int, b: int, end: int) -> None:
    """The last thing is chosen, or it is not."""
    given(a >= 0, b >= 0, 0 <= end <= n)
    show(
        _around(n, a, b, end)
        == _around(n - 1, a, b, end) + (_around(n - 1, a, b - 1, end) if b > 0 else 0)
    )
    decreases(end)
    if end > 0:
        _around_grows(n, a, b, end - 1)
        if b > 0:
            pascal(n - end + 1, b)
        else:
            assert comb(n - end + 1, b) == 1 and comb(n - end, b) == 1


@claim
def upper_vandermonde(n: int, a: int, b: int) -> None:
    """Count subsets by the member that has a others before it and b after it."""
    given(n >= 0, a >= 0, b >= 0)
    show(sum(comb(k, a) * comb(n - k, b) for k in range(n + 1)) == comb(n + 1, a + b + 1))
    decreases(n)
    assert comb(0, b) == (1 if b == 0 else 0)
    assert _around(n, a, b, n + 1) == _around(n, a, b, n) + (comb(n, a) if b == 0 else 0)
    pascal(n + 1, a + b + 1)
    if n > 0:
        _around_grows(n, a, b, n)
        upper_vandermonde(n - 1, a, b)
        if b > 0:
            upper_vandermonde(n - 1, a, b - 1)
    else:
        assert comb(n, a + b + 1) == 0 and (b == 0 or comb(n, a + b) == 0)
