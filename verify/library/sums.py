"""Sums of lists of any length."""

from verify import claim, decreases, given, show


@claim
def sum_is_at_most(xs: list[int], most: int) -> None:
    """A sum is at most its length times a bound on its items."""
    given(all(x <= most for x in xs))
    show(sum(xs) <= len(xs) * most)
    decreases(len(xs))
    if len(xs) > 0:
        sum_is_at_most(xs[1:], most)


@claim
def sum_is_at_least(xs: list[int], least: int) -> None:
    """A sum is at least its length times a lower bound on its items."""
    given(all(x >= least for x in xs))
    show(sum(xs) >= len(xs) * least)
    decreases(len(xs))
    if len(xs) > 0:
        sum_is_at_least(xs[1:], least)


@claim
def sum_splits(xs: list[int], i: int) -> None:
    """A sum can be cut anywhere."""
    show(sum(xs[:i]) + sum(xs[i:]) == sum(xs))


@claim
def sums_add(xs: list[int], ys: list[int]) -> None:
    """Two sums of one length can be added item by item."""
    given(len(xs) == len(ys))
    show(sum(xs[i] + ys[i] for i in range(len(xs))) == sum(xs) + sum(ys))
    decreases(len(xs))
    if len(xs) > 0:
        sums_add(xs[:-1], ys[:-1])


@claim
def sum_scales(xs: list[int], factor: int) -> None:
    """A common factor comes out of a sum."""
    show(sum(factor * x for x in xs) == factor * sum(xs))
    decreases(len(xs))
    if len(xs) > 0:
        sum_scales(xs[:-1], factor)


@claim
def sum_reverses(xs: list[int]) -> None:
    """A sum can be read backwards."""
    show(sum(reversed(xs)) == sum(xs))
    decreases(len(xs))
    if len(xs) > 0:
        sum_reverses(xs[1:])
        assert sum(list(reversed(xs))[:-1]) == sum(reversed(xs[1:]))


@claim
def triangular(n: int) -> None:
    """The numbers from 0 to n add up to n (n + 1) / 2."""
    given(n >= 0)
    show(2 * sum(range(n + 1)) == n * (n + 1))
    decreases(n)
    if n > 0:
        triangular(n - 1)
