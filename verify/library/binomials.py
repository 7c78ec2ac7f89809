"""Binomial coefficients, one or two at a time."""

from math import comb, factorial, perm

from verify import claim, decreases, given, show
from verify.library.factorials import perm_by_factorials


@claim
def pascal(n: int, k: int) -> None:
    """Pascal's rule."""
    given(n >= 1, k >= 1)
    show(comb(n, k) == comb(n - 1, k - 1) + comb(n - 1, k))
    if k > n:
        assert comb(n, k) == 0 and comb(n - 1, k - 1) == 0 and comb(n - 1, k) == 0


@claim
def comb_is_positive(n: int, k: int) -> None:
    """There is a way to choose k of n things exactly when k is at most n."""
    given(n >= 0, k >= 0)
    show(comb(n, k) >= 1 if k <= n else comb(n, k) == 0)
    decreases(n)
    if 1 <= k <= n:
        comb_is_positive(n - 1, k - 1)
        comb_is_positive(n - 1, k)


@claim
def choose_all(n: int) -> None:
    """There is one way to choose everything."""
    given(n >= 0)
    show(comb(n, n) == 1)
    decreases(n)
    if n > 0:
        assert comb(n - 1, n) == 0
        choose_all(n - 1)


@claim
def choose_one(n: int) -> None:
    """There are n ways to choose one of n things."""
    given(n >= 0)
    show(comb(n, 1) == n)
    decreases(n)
    if n > 0:
        assert comb(n - 1, 0) == 1
        choose_one(n - 1)


@claim
def choose_two(n: int) -> None:
    """Among n things there are n (n - 1) / 2 pairs."""
    given(n >= 0)
    show(2 * comb(n, 2) == n * (n - 1))
    decreases(n)
    if n > 0:
        pascal(n, 2)
        choose_one(n - 1)
        choose_two(n - 1)


@claim
def choose_three(n: int) -> None:
    """Among n things there are n (n - 1) (n - 2) / 6 triples."""
    given(n >= 0)
    show(6 * comb(n, 3) == n * (n - 1) * (n - 2))
    decreases(n)
    if n > 0:
        pascal(n, 3)
        choose_two(n - 1)
        choose_three(n - 1)


@claim
def comb_is_symmetric(n: int, k: int) -> None:
    """To choose k things is to leave out the others."""
    given(0 <= k <= n)
    show(comb(n, k) == comb(n, n - k))
    decreases(n)
    if k == 0 or k == n:
        assert comb(n, 0) == 1
        choose_all(n)
    else:
        pascal(n, k)
        pascal(n, n - k)
        comb_is_symmetric(n - 1, k - 1)
        comb_is_symmetric(n - 1, k)


@claim
def comb_absorbs(n: int, k: int) -> None:
    """Choose a committee and then its chair, or the chair first."""
    given(n >= 1, k >= 1)
    show(k * comb(n, k) == n * comb(n - 1, k - 1))
    decreases(n)
    if k == 1:
        assert comb(n - 1, k - 1) == 1
        choose_one(n)
    elif n == 1:
        assert comb(n, k) == 0 and comb(n - 1, k - 1) == 0
    else:
        pascal(n, k)
        pascal(n - 1, k - 1)
        comb_absorbs(n - 1, k)
        comb_absorbs(n - 1, k - 1)


@claim
def comb_along_a_row(n: int, k: int) -> None:
    """The ratio of two neighbours in a row of Pascal's triangle."""
    given(n >= 0, k >= 1)
    show(k * comb(n, k) == (n - k + 1) * comb(n, k - 1))
    pascal(n + 1, k)
    comb_absorbs(n + 1, k)


@claim
def comb_by_factorials(n: int, k: int) -> None:
    """There are n! / (k! (n - k)!) ways to choose k of n things."""
    given(0 <= k <= n)
    show(comb(n, k) * factorial(k) * factorial(n - k) == factorial(n))
    perm_is_ordered_comb(n, k)
    perm_by_factorials(n, k)


@claim
def perm_is_ordered_comb(n: int, k: int) -> None:
    """To put k things in order, choose them and then order them."""
    given(0 <= k <= n)
    show(perm(n, k) == comb(n, k) * factorial(k))
    decreases(k)
    if k > 0:
        assert perm(n, k) == n * perm(n - 1, k - 1) and factorial(k) == k * factorial(k - 1)
        comb_absorbs(n, k)
        assert comb(n, k) * factorial(k) == k * comb(n, k) * factorial(k - 1)
        perm_is_ordered_comb(n - 1, k - 1)
    else:
        assert perm(n, k) == 1 and comb(n, k) == 1 and factorial(k) == 1


@claim
def subset_of_a_subset(n: int, k: int, j: int) -> None:
    """Choose k things and then j of those, or the j first."""
    given(0 <= j <= k <= n)
    show(comb(n, k) * comb(k, j) == comb(n, j) * comb(n - j, k - j))
    decreases(j)
    if j > 0:
        comb_absorbs(n, k)
        comb_absorbs(k, j)
        comb_absorbs(n, j)
        subset_of_a_subset(n - 1, k - 1, j - 1)
        assert (
            j * comb(k, j) * comb(n, k)
            == k * comb(k - 1, j - 1) * comb(n, k)
            == k * comb(n, k) * comb(k - 1, j - 1)
            == n * comb(n - 1, k - 1) * comb(k - 1, j - 1)
            == n * (comb(n - 1, k - 1) * comb(k - 1, j - 1))
            == n * comb(n - 1, j - 1) * comb(n - j, k - j)
            == j * comb(n, j) * comb(n - j, k - j)
        )
        _cancel(j, comb(k, j), comb(n, k), comb(n, j), comb(n - j, k - j))
    else:
        assert comb(k, j) == 1 and comb(n, j) == 1


@claim
def _cancel(j: int, a: int, b: int, c: int, d: int) -> None:
    """A positive factor cancels."""
    given(j >= 1, j * a * b == j * c * d)
    show(a * b == c * d)
    assert j * (a * b - c * d) == 0
