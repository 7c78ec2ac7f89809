"""The sizes of finite sets, and the number of ways to choose."""

from itertools import combinations
from math import comb

from verify import claim, decreases, given, pick, show
from verify.library.binomials import choose_two
from verify.library.lists import removed
from verify.library.pigeonhole import all_different


@claim
def _others_remain(xs: list[int], j: int, others: list[int]) -> None:
    """Removing one item leaves every other value."""
    given(0 <= j < len(xs), all(x in xs and x != xs[j] for x in others))
    show(all(x in removed(xs, j) for x in others))
    for x in others:
        k = pick(k for k in range(len(xs)) if xs[k] == x)
        assert removed(xs, j)[k if k < j else k - 1] == x
        assert x in removed(xs, j)


@claim
def _removal_keeps_different(xs: list[int], j: int) -> None:
    """Removing an item makes no repeat."""
    given(0 <= j < len(xs), all_different(xs))
    show(all_different(removed(xs, j)))
    for k in range(len(xs) - 1):
        for i in range(k):
            assert xs[i if i < j else i + 1] != xs[k if k < j else k + 1]
            assert removed(xs, j)[i] != removed(xs, j)[k]
        assert all(removed(xs, j)[i] != removed(xs, j)[k] for i in range(k))


@claim
def different_items_need_places(xs: list[int], ys: list[int]) -> None:
    """A list is at least as long as one without repeats whose items it has."""
    given(all_different(xs), all(x in ys for x in xs))
    show(len(xs) <= len(ys))
    decreases(len(xs))
    if len(xs) > 0:
        j = pick(j for j in range(len(ys)) if ys[j] == xs[-1])
        _others_remain(ys, j, xs[:-1])
        different_items_need_places(xs[:-1], removed(ys, j))


@claim
def _inside_or_outside(xs: list[int], ys: list[int], end: int) -> None:
    """Each item of one list is in another, or it is not."""
    given(0 <= end <= len(xs))
    show(sum(1 for x in xs[:end] if x in ys) + sum(1 for x in xs[:end] if x not in ys) == end)
    decreases(end)
    if end > 0:
        _inside_or_outside(xs, ys, end - 1)


@claim
def _split_by_membership(xs: list[int], ys: list[int]) -> None:
    """The items that another list has, and those that it lacks, are all the items."""
    show(sum(1 for x in xs if x in ys) + sum(1 for x in xs if x not in ys) == len(xs))
    _inside_or_outside(xs, ys, len(xs))


def _is_union(xs: list[int], ys: list[int], whole: list[int]) -> bool:
    within = all(x in whole for x in xs) and all(y in whole for y in ys)
    return within and all(w in xs or w in ys for w in whole)


@claim(check=[([1], [], [1], 0)])
def _union_shrinks(xs: list[int], ys: list[int], whole: list[int], j: int) -> None:
    """An item that only one list has leaves the union with it."""
    given(all_different(xs), all_different(whole), _is_union(xs, ys, whole))
    given(len(xs) > 0, 0 <= j < len(whole), whole[j] == xs[-1], xs[-1] not in ys)
    show(all_different(removed(whole, j)), _is_union(xs[:-1], ys, removed(whole, j)))
    _others_remain(whole, j, xs[:-1])
    _others_remain(whole, j, ys)
    _removal_keeps_different(whole, j)
    for w in removed(whole, j):
        assert w in whole and w != xs[-1]
        assert w in xs or w in ys
        assert w in xs[:-1] or w in ys


@claim
def _union_is_counted(xs: list[int], ys: list[int], whole: list[int]) -> None:
    """A union has the items of one list, and those of the other that are new."""
    given(all_different(xs), all_different(ys), all_different(whole), _is_union(xs, ys, whole))
    show(len(whole) == len(ys) + sum(1 for x in xs if x not in ys))
    decreases(len(xs))
    if len(xs) == 0:
        different_items_need_places(whole, ys)
        different_items_need_places(ys, whole)
    elif xs[-1] in ys:
        _union_is_counted(xs[:-1], ys, whole)
    else:
        j = pick(j for j in range(len(whole)) if whole[j] == xs[-1])
        _union_shrinks(xs, ys, whole, j)
        _union_is_counted(xs[:-1], ys, removed(whole, j))


@claim
def _set_has_no_repeats(a: set[int]) -> None:
    """The list of a set has each item once."""
    show(all_different(sorted(a)), len(sorted(a)) == len(a))


@claim
def subset_is_no_larger(a: set[int], b: set[int]) -> None:
    """A subset is no larger than the set."""
    given(a <= b)
    show(len(a) <= len(b))
    _set_has_no_repeats(a)
    different_items_need_places(sorted(a), sorted(b))


@claim
def size_of_difference(a: set[int], b: set[int]) -> None:
    """Each item of a set is in another, or it is not."""
    show(len(a - b) + len(a & b) == len(a))
    _split_by_membership(sorted(a), sorted(b))


@claim
def inclusion_exclusion(a: set[int], b: set[int]) -> None:
    """Adding the sizes of two sets counts their common items twice."""
    show(len(a | b) + len(a & b) == len(a) + len(b))
    _set_has_no_repeats(a)
    _set_has_no_repeats(b)
    _set_has_no_repeats(a | b)
    _union_is_counted(sorted(a), sorted(b), sorted(a | b))
    _split_by_membership(sorted(a), sorted(b))


@claim
def combinations_are_counted(xs: list[int], k: int) -> None:
    """The binomial coefficient counts the ways to choose."""
    given(k >= 0)
    show(len(list(combinations(xs, k))) == comb(len(xs), k))
    decreases(len(xs))
    if 1 <= k <= len(xs):
        combinations_are_counted(xs[1:], k - 1)
        combinations_are_counted(xs[1:], k)


@claim
def _later_pairs(n: int, end: int) -> None:
    """The pairs whose first member is below `end`."""
    given(0 <= end <= n)
    show(2 * sum(1 for i in range(end) for _ in range(i + 1, n)) == end * (2 * n - end - 1))
    decreases(end)
    if end > 0:
        _later_pairs(n, end - 1)


@claim
def pairs_are_counted(xs: list[int]) -> None:
    """The handshake count: n things make n (n - 1) / 2 pairs."""
    show(2 * len(list(combinations(xs, 2))) == len(xs) * (len(xs) - 1))
    _later_pairs(len(xs), len(xs))


@claim
def pairs_are_chosen(xs: list[int]) -> None:
    """The pairs are counted by a binomial coefficient."""
    show(len(list(combinations(xs, 2))) == comb(len(xs), 2))
    pairs_are_counted(xs)
    choose_two(len(xs))


@claim
def equal_sets_have_one_size(a: set[int], b: set[int]) -> None:
    """Sets with the same members are of one size."""
    given(a == b)
    show(len(a) == len(b))
    subset_is_no_larger(a, b)
    subset_is_no_larger(b, a)
