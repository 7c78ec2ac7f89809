"""Sums of lists of any length."""

from verify import Real, claim, decreases, given, show

ROUTINE = True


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


@claim
def sum_of_squares(n: int) -> None:
    """The squares from 0 to n add up to n (n + 1) (2 n + 1) / 6."""
    given(n >= 0)
    show(6 * sum(k**2 for k in range(n + 1)) == n * (n + 1) * (2 * n + 1))
    decreases(n)
    if n > 0:
        sum_of_squares(n - 1)


@claim
def sum_of_cubes(n: int) -> None:
    """The cubes from 0 to n add up to the square of n (n + 1) / 2."""
    given(n >= 0)
    show(4 * sum(k**3 for k in range(n + 1)) == (n * (n + 1)) ** 2)
    decreases(n)
    if n > 0:
        sum_of_cubes(n - 1)


@claim
def arithmetic_sum(first: int, step: int, n: int) -> None:
    """The sum of an arithmetic progression."""
    given(n >= 0)
    show(2 * sum(first + k * step for k in range(n)) == n * (2 * first + (n - 1) * step))
    decreases(n)
    if n > 0:
        arithmetic_sum(first, step, n - 1)


@claim
def sum_telescopes(xs: list[int]) -> None:
    """The differences between neighbours add up to the last item less the first."""
    given(len(xs) >= 1)
    show(sum(xs[i + 1] - xs[i] for i in range(len(xs) - 1)) == xs[-1] - xs[0])
    _telescopes_up_to(xs, len(xs) - 1)


@claim
def _telescopes_up_to(xs: list[int], n: int) -> None:
    """The first n differences add up to the rise over n places."""
    given(0 <= n < len(xs))
    show(sum(xs[i + 1] - xs[i] for i in range(n)) == xs[n] - xs[0])
    decreases(n)
    if n > 0:
        _telescopes_up_to(xs, n - 1)


@claim
def sum_has_parity_of_odd_items(xs: list[int]) -> None:
    """A sum is odd exactly when an odd number of its items are."""
    show(sum(xs) % 2 == sum(1 for x in xs if x % 2 == 1) % 2)
    decreases(len(xs))
    if len(xs) > 0:
        sum_has_parity_of_odd_items(xs[:-1])


@claim
def real_sum_is_below(xs: list[Real], bound: Real) -> None:
    """Real numbers that are all below a bound have a mean below it."""
    given(len(xs) >= 1, all(x < bound for x in xs))
    show(sum(xs) < len(xs) * bound)
    decreases(len(xs))
    if len(xs) > 1:
        real_sum_is_below(xs[1:], bound)


@claim
def real_sum_is_above(xs: list[Real], bound: Real) -> None:
    """Real numbers that are all above a bound have a mean above it."""
    given(len(xs) >= 1, all(x > bound for x in xs))
    show(sum(xs) > len(xs) * bound)
    decreases(len(xs))
    if len(xs) > 1:
        real_sum_is_above(xs[1:], bound)


@claim
def mean_is_between(xs: list[Real]) -> None:
    """Some item is at least the mean, and some item is at most the mean."""
    given(len(xs) >= 1)
    show(any(x >= sum(xs) / len(xs) for x in xs), any(x <= sum(xs) / len(xs) for x in xs))
    mean = sum(xs) / len(xs)
    assert sum(xs) == len(xs) * mean
    if all(x < mean for x in xs):
        real_sum_is_below(xs, mean)
    if all(x > mean for x in xs):
        real_sum_is_above(xs, mean)


@claim
def triangle_inequality(xs: list[Real]) -> None:
    """A sum is no larger in size than the sum of the sizes."""
    show(abs(sum(xs)) <= sum(abs(x) for x in xs))
    decreases(len(xs))
    if len(xs) > 0:
        triangle_inequality(xs[:-1])
