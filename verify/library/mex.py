"""The minimum excluded value of a list."""

from verify import claim, decreases, given, show


def mex(xs: list[int]) -> int:
    """The least natural number that is not in the list."""
    return first_missing(xs, 0)


def first_missing(xs: list[int], start: int) -> int:
    decreases(max(xs, default=0) + 1 - start)
    return first_missing(xs, start + 1) if start in xs else start


@claim
def mex_is_least_missing(xs: list[int]) -> None:
    """The mex is a natural number that is missing from the list, and no smaller one is."""
    show(mex(xs) >= 0, mex(xs) not in xs, all(v in xs for v in range(mex(xs))))
    first_missing_is_least(xs, 0)


@claim
def first_missing_is_least(xs: list[int], start: int) -> None:
    """Counting up from any start stops at the first missing number."""
    show(
        first_missing(xs, start) >= start,
        first_missing(xs, start) not in xs,
        all(v in xs for v in range(start, first_missing(xs, start))),
    )
    decreases(max(xs, default=0) + 1 - start)
    if start in xs:
        first_missing_is_least(xs, start + 1)


@claim
def mex_is_determined(xs: list[int], value: int) -> None:
    """A natural number that is missing, while all below it are there, is the mex."""
    given(value >= 0, value not in xs, all(v in xs for v in range(value)))
    show(mex(xs) == value)
    mex_is_least_missing(xs)


@claim
def mex_of_same_members(xs: list[int], ys: list[int]) -> None:
    """Order and repeats do not matter to the mex."""
    given(all(x in ys for x in xs), all(y in xs for y in ys))
    show(mex(xs) == mex(ys))
    mex_is_least_missing(xs)
    mex_is_determined(ys, mex(xs))


@claim
def below_mex_is_there(xs: list[int], value: int) -> None:
    """Every natural number below the mex is in the list."""
    given(0 <= value < mex(xs))
    show(value in xs)
    mex_is_least_missing(xs)
