"""Counting in lists, and lists that are rearrangements of each other."""

from verify import claim, decreases, given, show

ROUTINE = True


def occurrences(xs: list[int], value: int) -> int:
    """How often a value stands in a list."""
    return 0 if len(xs) == 0 else occurrences(xs[:-1], value) + int(xs[-1] == value)


def removed(xs: list[int], i: int) -> list[int]:
    """The list without its item at place i."""
    return xs[:i] + xs[i + 1 :]


def is_rearrangement(xs: list[int], ys: list[int]) -> bool:
    """Whether two lists have each value equally often."""
    return all(occurrences(xs, v) == occurrences(ys, v) for v in xs + ys)


def is_ordered(xs: list[int]) -> bool:
    """Whether no item is below an earlier one."""
    return all(xs[i] <= xs[j] for j in range(len(xs)) for i in range(j))


@claim
def occurrences_are_a_sum(xs: list[int], value: int) -> None:
    """The occurrences of a value, as a sum."""
    show(occurrences(xs, value) == sum(1 for x in xs if x == value))
    decreases(len(xs))
    if len(xs) > 0:
        occurrences_are_a_sum(xs[:-1], value)


@claim
def member_occurs(xs: list[int], value: int) -> None:
    """A value is in a list exactly when it occurs at least once."""
    show(occurrences(xs, value) >= 1 if value in xs else occurrences(xs, value) == 0)
    decreases(len(xs))
    if len(xs) > 0:
        assert (value in xs) == (value in xs[:-1] or value == xs[-1])
        member_occurs(xs[:-1], value)


@claim
def occurrences_after_removal(xs: list[int], i: int, value: int) -> None:
    """Removing an item lowers the count of its value by 1."""
    given(0 <= i < len(xs))
    show(occurrences(removed(xs, i), value) == occurrences(xs, value) - int(xs[i] == value))
    decreases(len(xs))
    if i == len(xs) - 1:
        assert removed(xs, i) == xs[:-1]
    else:
        assert removed(xs, i)[:-1] == removed(xs[:-1], i)
        occurrences_after_removal(xs[:-1], i, value)


@claim
def rearrangement_keeps_counts(xs: list[int], ys: list[int], value: int) -> None:
    """Any value occurs as often in a rearrangement."""
    given(is_rearrangement(xs, ys))
    show(occurrences(xs, value) == occurrences(ys, value), (value in xs) == (value in ys))
    member_occurs(xs, value)
    member_occurs(ys, value)


@claim
def rearrangement_shrinks(xs: list[int], ys: list[int], i: int, j: int) -> None:
    """Removing one value from two lists leaves rearrangements exactly if they were."""
    given(0 <= i < len(xs), 0 <= j < len(ys), xs[i] == ys[j], is_rearrangement(xs, ys))
    show(is_rearrangement(removed(xs, i), removed(ys, j)))
    for v in removed(xs, i) + removed(ys, j):
        rearrangement_keeps_counts(xs, ys, v)
        occurrences_after_removal(xs, i, v)
        occurrences_after_removal(ys, j, v)
        assert occurrences(removed(xs, i), v) == occurrences(removed(ys, j), v)


@claim
def sorting_keeps_counts(xs: list[int], value: int) -> None:
    """A sorted list has each value as often as before."""
    show(occurrences(sorted(xs), value) == occurrences(xs, value))
    occurrences_are_a_sum(xs, value)
    occurrences_are_a_sum(sorted(xs), value)


@claim
def ordered_rearrangements_agree(xs: list[int], ys: list[int]) -> None:
    """There is only one way to put a list in order."""
    given(is_ordered(xs), is_ordered(ys), is_rearrangement(xs, ys))
    show(xs == ys)
    decreases(len(xs))
    if len(xs) > 0:
        rearrangement_keeps_counts(xs, ys, xs[-1])
        rearrangement_keeps_counts(xs, ys, ys[-1])
        assert xs[-1] == ys[-1]
        rearrangement_shrinks(xs, ys, len(xs) - 1, len(ys) - 1)
        ordered_rearrangements_agree(removed(xs, len(xs) - 1), removed(ys, len(ys) - 1))
    elif len(ys) > 0:
        rearrangement_keeps_counts(xs, ys, ys[0])


@claim
def rearrangements_sort_alike(xs: list[int], ys: list[int]) -> None:
    """Two lists that have each value equally often are equal once sorted."""
    given(is_rearrangement(xs, ys))
    show(sorted(xs) == sorted(ys))
    for v in sorted(xs) + sorted(ys):
        rearrangement_keeps_counts(xs, ys, v)
        sorting_keeps_counts(xs, v)
        sorting_keeps_counts(ys, v)
        assert occurrences(sorted(xs), v) == occurrences(sorted(ys), v)
    ordered_rearrangements_agree(sorted(xs), sorted(ys))
