"""Inversions: the parity that puzzles with swaps cannot change unseen."""

from verify import claim, decreases, given, show
from verify.library.pigeonhole import all_different


def swapped(xs: list[int], i: int, j: int) -> list[int]:
    """The list with the items at two places exchanged."""
    given(0 <= i < len(xs), 0 <= j < len(xs))
    return [xs[j] if k == i else xs[i] if k == j else xs[k] for k in range(len(xs))]


def count_above(xs: list[int], value: int) -> int:
    """How many items are above a value."""
    return 0 if len(xs) == 0 else count_above(xs[:-1], value) + int(xs[-1] > value)


def inversions(xs: list[int]) -> int:
    """How many pairs of items stand with the larger one first."""
    return 0 if len(xs) == 0 else inversions(xs[:-1]) + count_above(xs[:-1], xs[-1])


@claim
def _last_two_counted(xs: list[int], value: int) -> None:
    """The counts of a list, from those of all but its last two items."""
    given(len(xs) >= 2)
    show(
        count_above(xs, value)
        == count_above(xs[:-2], value) + int(xs[-2] > value) + int(xs[-1] > value)
    )
    assert xs[:-1][:-1] == xs[:-2]
    assert count_above(xs[:-1], value) == count_above(xs[:-2], value) + int(xs[-2] > value)


@claim
def _last_two_inverted(xs: list[int]) -> None:
    """The inversions of a list, from those of all but its last two items."""
    given(len(xs) >= 2)
    show(
        inversions(xs) - inversions(xs[:-2])
        == count_above(xs[:-2], xs[-2]) + count_above(xs[:-2], xs[-1]) + int(xs[-2] > xs[-1])
    )
    assert xs[:-1][:-1] == xs[:-2]
    assert inversions(xs[:-1]) == inversions(xs[:-2]) + count_above(xs[:-2], xs[-2])
    assert count_above(xs[:-1], xs[-1]) == count_above(xs[:-2], xs[-1]) + int(xs[-2] > xs[-1])


@claim
def _swap_keeps_counts(xs: list[int], i: int, value: int) -> None:
    """Exchanging neighbours leaves as many items above a value."""
    given(0 <= i < len(xs) - 1)
    show(count_above(swapped(xs, i, i + 1), value) == count_above(xs, value))
    decreases(len(xs))
    ys = swapped(xs, i, i + 1)
    if i == len(xs) - 2:
        assert ys[:-2] == xs[:-2]
        _last_two_counted(xs, value)
        _last_two_counted(ys, value)
    else:
        assert ys[:-1] == swapped(xs[:-1], i, i + 1)
        _swap_keeps_counts(xs[:-1], i, value)


@claim
def neighbours_swap_one_inversion(xs: list[int], i: int) -> None:
    """Exchanging neighbours makes or removes just their own inversion."""
    given(0 <= i < len(xs) - 1)
    show(
        inversions(swapped(xs, i, i + 1)) - inversions(xs)
        == int(xs[i] < xs[i + 1]) - int(xs[i] > xs[i + 1])
    )
    decreases(len(xs))
    ys = swapped(xs, i, i + 1)
    if i == len(xs) - 2:
        assert ys[:-2] == xs[:-2]
        _last_two_inverted(xs)
        _last_two_inverted(ys)
    else:
        assert ys[:-1] == swapped(xs[:-1], i, i + 1)
        _swap_keeps_counts(xs[:-1], i, xs[-1])
        neighbours_swap_one_inversion(xs[:-1], i)


@claim
def _swap_keeps_different(xs: list[int], i: int, j: int) -> None:
    """Exchanging two items makes no repeat."""
    given(0 <= i < j < len(xs), all_different(xs))
    show(all_different(swapped(xs, i, j)), xs[i] != xs[j])


@claim
def swap_changes_parity(xs: list[int], i: int, j: int) -> None:
    """In a list without repeats, any exchange changes the parity of the inversions."""
    given(0 <= i < j < len(xs), all_different(xs))
    show(inversions(swapped(xs, i, j)) % 2 != inversions(xs) % 2)
    decreases(j - i)
    _swap_keeps_different(xs, i, i + 1)
    neighbours_swap_one_inversion(xs, i)
    if j > i + 1:
        first = swapped(xs, i, i + 1)
        second = swapped(first, i + 1, j)
        assert xs[i + 1] != xs[j]
        assert swapped(second, i, i + 1) == swapped(xs, i, j)
        swap_changes_parity(first, i + 1, j)
        neighbours_swap_one_inversion(second, i)
