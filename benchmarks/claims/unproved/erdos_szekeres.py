from itertools import combinations

from verify import Real, claim, given, show


@claim
def erdos_szekeres(xs: list[Real], r: int, s: int):
    """A long list without repeats has a long monotone subsequence."""
    given(r >= 1, s >= 1, len(xs) == (r - 1) * (s - 1) + 1, len(set(xs)) == len(xs))
    show(
        any(list(c) == sorted(c) for c in combinations(xs, r))
        or any(list(c) == sorted(c, reverse=True) for c in combinations(xs, s))
    )
