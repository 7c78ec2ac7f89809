"""The values of heaps that a move turns into at most two smaller ones.

`splits(n)` lists the pairs of heaps that a heap of n can become, with 0 for no heap.
"""

from collections.abc import Callable

from verify import claim, decreases, given, pick, show, witness
from verify.library.bits import (
    every_smaller_xor_is_reached,
    replaced,
    xor_all,
    xor_all_replaced,
    xor_associates,
    xor_cancels,
    xor_is_one_to_one,
    xor_swaps,
)
from verify.library.mex import below_mex_is_there, mex, mex_is_least_missing

Split = tuple[int, int]


def splits_of(splits: Callable[[int], list[Split]], n: int) -> list[tuple[int, int]]:
    """The splits of a heap into smaller ones, with no counter added."""
    return [(a, b) for a, b in splits(n) if 0 <= a < n and 0 <= b < n and a + b <= n]


def heap_value(splits: Callable[[int], list[Split]], n: int) -> int:
    """The Grundy value of one heap, by the recurrence of the mex."""
    decreases(n)
    return mex([heap_value(splits, a) ^ heap_value(splits, b) for a, b in splits_of(splits, n)])


def heaps_value(splits: Callable[[int], list[Split]], heaps: list[int]) -> int:
    """The xor of the values of the heaps."""
    return 0 if len(heaps) == 0 else heap_value(splits, heaps[0]) ^ heaps_value(splits, heaps[1:])


def copies_of(heaps: list[int], size: int) -> int:
    """How many heaps have this size."""
    return sum(1 for heap in heaps if heap == size)


def is_split_at(before: list[int], n: int, a: int, b: int, after: list[int], size: int) -> bool:
    """Whether the heaps of one size are as many as when a heap of n has become a and b."""
    change = int(a == size) + int(b == size) - int(n == size)
    return copies_of(after, size) == copies_of(before, size) + change


def is_split(before: list[int], n: int, a: int, b: int, after: list[int]) -> bool:
    """Whether a heap of n has become a and b. Neither order nor empty heaps matter."""
    top = max(before, default=0)
    counted = all(is_split_at(before, n, a, b, after, size) for size in range(1, top + 1))
    return counted and all(heap <= top for heap in after)


@claim
def heap_value_is_natural(splits: Callable[[int], list[Split]], n: int) -> None:
    """A value is a natural number, and that of no heap is 0."""
    show(heap_value(splits, n) >= 0, n >= 1 or heap_value(splits, n) == 0)
    mex_is_least_missing(_option_values(splits, n))


def _option_values(splits: Callable[[int], list[Split]], n: int) -> list[int]:
    return [heap_value(splits, a) ^ heap_value(splits, b) for a, b in splits_of(splits, n)]


@claim
def split_changes_value(splits: Callable[[int], list[Split]], n: int, a: int, b: int) -> None:
    """No split keeps the value of a heap."""
    show(
        (a, b) not in splits_of(splits, n)
        or heap_value(splits, a) ^ heap_value(splits, b) != heap_value(splits, n)
    )
    mex_is_least_missing(_option_values(splits, n))


@claim
def smaller_value_has_a_split(splits: Callable[[int], list[Split]], n: int, value: int) -> None:
    """Some split leads to each smaller value."""
    given(0 <= value < heap_value(splits, n))
    show(
        any(heap_value(splits, a) ^ heap_value(splits, b) == value for a, b in splits_of(splits, n))
    )
    below_mex_is_there(_option_values(splits, n), value)


@claim
def heaps_value_is_xor_all(splits: Callable[[int], list[Split]], heaps: list[int]) -> None:
    """The value of several heaps, written with `xor_all`."""
    show(
        heaps_value(splits, heaps) >= 0,
        heaps_value(splits, heaps) == xor_all([heap_value(splits, n) for n in heaps]),
    )
    decreases(len(heaps))
    if len(heaps) > 0:
        values = [heap_value(splits, n) for n in heaps]
        assert values[1:] == [heap_value(splits, n) for n in heaps[1:]]
        heap_value_is_natural(splits, heaps[0])
        heaps_value_is_xor_all(splits, heaps[1:])


def _by_size(splits: Callable[[int], list[Split]], heaps: list[int], top: int) -> int:
    """The xor of the values of the sizes up to `top` that an odd number of heaps have."""
    decreases(top)
    if top < 1:
        return 0
    below = _by_size(splits, heaps, top - 1)
    return below ^ heap_value(splits, top) if _is_odd(heaps, top) else below


def _is_odd(heaps: list[int], size: int) -> bool:
    return len(heaps) > 0 and (heaps[0] == size) != _is_odd(heaps[1:], size)


@claim
def _odd_by_count(heaps: list[int], size: int) -> None:
    """Each heap of a size changes the parity of their number."""
    show(_is_odd(heaps, size) == (copies_of(heaps, size) % 2 == 1))
    decreases(len(heaps))
    if len(heaps) > 0:
        assert copies_of(heaps, size) == int(heaps[0] == size) + copies_of(heaps[1:], size)
        _odd_by_count(heaps[1:], size)


@claim
def _one_more_heap(splits: Callable[[int], list[Split]], heaps: list[int], top: int) -> None:
    """The first heap changes the parity of its own size alone."""
    given(len(heaps) >= 1)
    show(
        _by_size(splits, heaps[1:], top) >= 0,
        _by_size(splits, heaps, top)
        == _by_size(splits, heaps[1:], top)
        ^ (heap_value(splits, heaps[0]) if heaps[0] <= top else 0),
    )
    decreases(top)
    heap_value_is_natural(splits, heaps[0])
    if top >= 1:
        below = _by_size(splits, heaps[1:], top - 1)
        assert _is_odd(heaps, top) == ((heaps[0] == top) != _is_odd(heaps[1:], top))
        heap_value_is_natural(splits, top)
        _one_more_heap(splits, heaps, top - 1)
        xor_swaps(below, heap_value(splits, heaps[0]), heap_value(splits, top))
        xor_cancels(below, heap_value(splits, top))


@claim
def _counted_by_size(splits: Callable[[int], list[Split]], heaps: list[int], top: int) -> None:
    """The value of several heaps depends only on how many there are of each size."""
    given(all(heap <= top for heap in heaps))
    show(heaps_value(splits, heaps) == _by_size(splits, heaps, top))
    decreases(len(heaps) + max(top, 0))
    if len(heaps) > 0:
        _one_more_heap(splits, heaps, top)
        _counted_by_size(splits, heaps[1:], top)
    elif top >= 1:
        assert not _is_odd(heaps, top)
        _counted_by_size(splits, heaps, top - 1)


@claim
def _same_sizes(
    splits: Callable[[int], list[Split]], xs: list[int], ys: list[int], top: int
) -> None:
    """Equal counts give equal xors."""
    given(all(_is_odd(xs, v) == _is_odd(ys, v) for v in range(1, top + 1)))
    show(_by_size(splits, xs, top) == _by_size(splits, ys, top))
    decreases(top)
    if top >= 1:
        assert _is_odd(xs, top) == _is_odd(ys, top)
        _same_sizes(splits, xs, ys, top - 1)


@claim
def _heap_in_front(
    splits: Callable[[int], list[Split]], n: int, heaps: list[int], more: list[int]
) -> None:
    """One more heap adds its value."""
    given(more == [n] + heaps)
    show(heaps_value(splits, more) == heap_value(splits, n) ^ heaps_value(splits, heaps))
    assert more[1:] == heaps


@claim
def split_moves_value(
    splits: Callable[[int], list[Split]],
    before: list[int],
    n: int,
    a: int,
    b: int,
    after: list[int],
) -> None:
    """A split takes the value of its heap out of the xor, and puts those of its pieces in."""
    given(n in before, a <= n, b <= n, is_split(before, n, a, b, after))
    show(
        heaps_value(splits, after) ^ heap_value(splits, n)
        == heaps_value(splits, before) ^ (heap_value(splits, a) ^ heap_value(splits, b))
    )
    top = max(before, default=0)
    assert n <= top
    for v in range(1, top + 1):
        _odd_by_count([n] + after, v)
        _odd_by_count([a, b] + before, v)
        assert _is_odd([n] + after, v) == _is_odd([a, b] + before, v)
    _same_sizes(splits, [n] + after, [a, b] + before, top)
    _counted_by_size(splits, [n] + after, top)
    _counted_by_size(splits, [a, b] + before, top)
    _heap_in_front(splits, n, after, [n] + after)
    _heap_in_front(splits, a, [b] + before, [a, b] + before)
    _heap_in_front(splits, b, before, [b] + before)
    heap_value_is_natural(splits, a)
    heap_value_is_natural(splits, b)
    heaps_value_is_xor_all(splits, before)
    xor_associates(heap_value(splits, a), heap_value(splits, b), heaps_value(splits, before))


@claim
def split_changes_total(
    splits: Callable[[int], list[Split]],
    before: list[int],
    n: int,
    a: int,
    b: int,
    after: list[int],
) -> None:
    """No split keeps the value of a position."""
    given(n in before, a <= n, b <= n, is_split(before, n, a, b, after))
    show(
        (a, b) not in splits_of(splits, n)
        or heaps_value(splits, after) != heaps_value(splits, before)
    )
    split_changes_value(splits, n, a, b)
    split_moves_value(splits, before, n, a, b, after)
    heap_value_is_natural(splits, a)
    heap_value_is_natural(splits, b)
    heap_value_is_natural(splits, n)
    heaps_value_is_xor_all(splits, before)
    pieces = heap_value(splits, a) ^ heap_value(splits, b)
    xor_is_one_to_one(pieces, heap_value(splits, n), heaps_value(splits, before))


def value_after(
    splits: Callable[[int], list[Split]], heaps: list[int], n: int, a: int, b: int
) -> int:
    """The value of the heaps once one of size n has become a and b."""
    pieces = heap_value(splits, a) ^ heap_value(splits, b)
    return heaps_value(splits, heaps) ^ pieces ^ heap_value(splits, n)


@claim
def smaller_total_has_a_split(
    splits: Callable[[int], list[Split]], heaps: list[int], target: int
) -> None:
    """Splitting one heap can bring the value of a position to any smaller one."""
    given(0 <= target < heaps_value(splits, heaps))
    show(
        any(
            value_after(splits, heaps, n, split[0], split[1]) == target
            for n in heaps
            for split in splits_of(splits, n)
        )
    )
    values = [heap_value(splits, n) for n in heaps]
    for n in heaps:
        heap_value_is_natural(splits, n)
        assert heap_value(splits, n) >= 0
    heaps_value_is_xor_all(splits, heaps)
    every_smaller_xor_is_reached(values, target)
    i, v = pick(
        (i, v)
        for i in range(len(values))
        for v in range(values[i])
        if xor_all(replaced(values, i, v)) == target
    )
    xor_all_replaced(values, i, v)
    xor_associates(heaps_value(splits, heaps), v, values[i])
    smaller_value_has_a_split(splits, heaps[i], v)
    a, b = pick(
        (a, b)
        for a, b in splits_of(splits, heaps[i])
        if heap_value(splits, a) ^ heap_value(splits, b) == v
    )
    witness(heaps[i], (a, b))


@claim
def split_gives_value(
    splits: Callable[[int], list[Split]],
    before: list[int],
    n: int,
    a: int,
    b: int,
    after: list[int],
) -> None:
    """The value that a split leaves."""
    given(n in before, a <= n, b <= n, is_split(before, n, a, b, after))
    show(heaps_value(splits, after) == value_after(splits, before, n, a, b))
    split_moves_value(splits, before, n, a, b, after)
    heap_value_is_natural(splits, n)
    heaps_value_is_xor_all(splits, after)
    xor_cancels(heaps_value(splits, after), heap_value(splits, n))


def is_mex_of_splits(
    splits: Callable[[int], list[Split]], label: Callable[[int], int], n: int
) -> bool:
    """Whether the label of a heap is the least that none of its splits has."""
    changes = all(label(a) ^ label(b) != label(n) for a, b in splits_of(splits, n))
    reaches = all(
        any(label(a) ^ label(b) == v for a, b in splits_of(splits, n)) for v in range(label(n))
    )
    return label(n) >= 0 and changes and reaches


@claim
def _label_of_a_split(
    splits: Callable[[int], list[Split]], label: Callable[[int], int], n: int, value: int
) -> None:
    """A heap does not have the value that the labels give one of its splits."""
    given(all(heap_value(splits, m) == label(m) for m in range(n)))
    show(
        heap_value(splits, n) != value
        or all(label(a) ^ label(b) != value for a, b in splits_of(splits, n))
    )
    if any(label(a) ^ label(b) == value for a, b in splits_of(splits, n)):
        a, b = pick((a, b) for a, b in splits_of(splits, n) if label(a) ^ label(b) == value)
        assert heap_value(splits, a) ^ heap_value(splits, b) == value
        split_changes_value(splits, n, a, b)


@claim
def _label_of_no_split(
    splits: Callable[[int], list[Split]], label: Callable[[int], int], n: int, value: int
) -> None:
    """A heap is worth at most a value that the labels give none of its splits."""
    given(value >= 0, all(heap_value(splits, m) == label(m) for m in range(n)))
    given(all(label(a) ^ label(b) != value for a, b in splits_of(splits, n)))
    show(heap_value(splits, n) <= value)
    if heap_value(splits, n) > value:
        smaller_value_has_a_split(splits, n, value)
        a, b = pick(
            (a, b)
            for a, b in splits_of(splits, n)
            if heap_value(splits, a) ^ heap_value(splits, b) == value
        )
        assert label(a) ^ label(b) == value


@claim
def _labelled_next(
    splits: Callable[[int], list[Split]], label: Callable[[int], int], n: int
) -> None:
    """The step of the induction."""
    given(is_mex_of_splits(splits, label, n))
    given(all(heap_value(splits, m) == label(m) for m in range(n)))
    show(heap_value(splits, n) == label(n))
    _label_of_no_split(splits, label, n, label(n))
    heap_value_is_natural(splits, n)
    if heap_value(splits, n) < label(n):
        value = pick(v for v in range(label(n)) if v == heap_value(splits, n))
        _label_of_a_split(splits, label, n, value)


@claim
def heap_value_is_determined(
    splits: Callable[[int], list[Split]], label: Callable[[int], int], n: int
) -> None:
    """Only the values of the heaps follow the recurrence of the mex."""
    given(n >= 0, all(is_mex_of_splits(splits, label, m) for m in range(n + 1)))
    show(heap_value(splits, n) == label(n))
    decreases(n)
    for m in range(n):
        heap_value_is_determined(splits, label, m)
        assert heap_value(splits, m) == label(m)
    last = pick(m for m in range(n + 1) if m == n)
    _labelled_next(splits, label, last)
