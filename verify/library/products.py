"""Products of lists of any length."""

from math import prod

from verify import claim, decreases, given, pick, show
from verify.library.divisibility import divides_by_cofactor
from verify.library.lists import (
    is_rearrangement,
    rearrangement_keeps_counts,
    rearrangement_shrinks,
    removed,
)

ROUTINE = True


@claim
def products_join(xs: list[int], ys: list[int]) -> None:
    """The product of two lists together is the product of their products."""
    show(prod(xs + ys) == prod(xs) * prod(ys))
    decreases(len(ys))
    if len(ys) == 0:
        assert xs + ys == xs and prod(ys) == 1
    else:
        assert (xs + ys)[:-1] == xs + ys[:-1]
        assert prod(xs + ys) == prod(xs + ys[:-1]) * ys[-1] and prod(ys) == prod(ys[:-1]) * ys[-1]
        products_join(xs, ys[:-1])


@claim
def product_of_copies(x: int, n: int) -> None:
    """A product of equal factors is a power."""
    given(n >= 0)
    show(prod([x] * n) == x**n)
    decreases(n)
    if n > 0:
        assert ([x] * n)[:-1] == [x] * (n - 1)
        product_of_copies(x, n - 1)


@claim
def product_is_positive(xs: list[int]) -> None:
    """A product of positive numbers is positive."""
    given(all(x >= 1 for x in xs))
    show(prod(xs) >= 1)
    decreases(len(xs))
    if len(xs) > 0:
        product_is_positive(xs[:-1])


@claim
def product_is_zero(xs: list[int]) -> None:
    """A product is 0 exactly when a factor is."""
    show((prod(xs) == 0) == (0 in xs))
    decreases(len(xs))
    if len(xs) > 0:
        assert (0 in xs) == (0 in xs[:-1] or xs[-1] == 0)
        product_is_zero(xs[:-1])


@claim
def product_is_odd(xs: list[int]) -> None:
    """A product is odd exactly when all its factors are."""
    show((prod(xs) % 2 == 1) == all(x % 2 == 1 for x in xs))
    decreases(len(xs))
    if len(xs) > 0:
        assert all(x % 2 == 1 for x in xs) == (all(x % 2 == 1 for x in xs[:-1]) and xs[-1] % 2 == 1)
        product_is_odd(xs[:-1])


@claim
def factor_comes_out(xs: list[int], i: int) -> None:
    """Any one factor can be taken out of a product."""
    given(0 <= i < len(xs))
    show(prod(xs) == xs[i] * prod(removed(xs, i)))
    decreases(len(xs))
    assert prod(xs) == prod(xs[:-1]) * xs[-1]
    if i == len(xs) - 1:
        assert removed(xs, i) == xs[:-1]
    else:
        assert removed(xs, i)[:-1] == removed(xs[:-1], i)
        assert prod(removed(xs, i)) == prod(removed(xs[:-1], i)) * xs[-1]
        factor_comes_out(xs[:-1], i)


@claim
def factor_divides_product(xs: list[int], i: int) -> None:
    """Each factor divides the product."""
    given(0 <= i < len(xs), xs[i] != 0)
    show(prod(xs) % xs[i] == 0)
    factor_comes_out(xs, i)
    divides_by_cofactor(xs[i], prod(xs), prod(removed(xs, i)))


@claim
def product_ignores_order(xs: list[int], ys: list[int]) -> None:
    """The order of the factors does not matter."""
    given(is_rearrangement(xs, ys))
    show(prod(xs) == prod(ys))
    decreases(len(xs))
    if len(xs) > 0:
        rearrangement_keeps_counts(xs, ys, xs[0])
        j = pick(j for j in range(len(ys)) if ys[j] == xs[0])
        rearrangement_shrinks(xs, ys, 0, j)
        product_ignores_order(removed(xs, 0), removed(ys, j))
        factor_comes_out(xs, 0)
        factor_comes_out(ys, j)
    elif len(ys) > 0:
        rearrangement_keeps_counts(xs, ys, ys[0])
