"""Why a measure of a list falls. The proof that a game ends calls these by itself."""

from verify import claim, decreases, given, show


@claim
def count_misses_one(flags: list[int]) -> None:
    """A count that passes over an item is less than the length."""
    given(all(flag <= 1 for flag in flags))
    show(sum(flags) <= len(flags) - (1 if any(flag <= 0 for flag in flags) else 0))
    decreases(len(flags))
    if len(flags) > 0:
        count_misses_one(flags[:-1])


@claim
def sum_changes_twice(xs: list[int], ys: list[int], i: int, j: int) -> None:
    """Two sums that differ at at most two places differ by what they do there."""
    given(len(xs) == len(ys), 0 <= i < len(xs), 0 <= j < len(xs))
    given(all(xs[k] == ys[k] for k in range(len(xs)) if k != i and k != j))
    show(sum(ys) - sum(xs) == ys[i] - xs[i] + (0 if i == j else ys[j] - xs[j]))
    halfway = [ys[i] if k == i else xs[k] for k in range(len(xs))]
    assert sum(halfway) - sum(xs) == ys[i] - xs[i]
    assert sum(ys) - sum(halfway) == ys[j] - halfway[j]
