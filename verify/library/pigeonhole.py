"""The pigeonhole principle. A list says which box each pigeon is in, or how full each box is."""

from verify import claim, decreases, given, pick, show, witness
from verify.library.sums import sum_is_at_least, sum_is_at_most


def all_different(xs: list[int]) -> bool:
    """Whether no value stands twice in the list."""
    return all(xs[i] != xs[j] for j in range(len(xs)) for i in range(j))


@claim
def some_box_is_full(boxes: list[int], most: int) -> None:
    """If the boxes hold more than `most` each on average, then one of them does."""
    given(sum(boxes) > len(boxes) * most)
    show(any(box > most for box in boxes))
    if all(box <= most for box in boxes):
        sum_is_at_most(boxes, most)


@claim
def some_box_is_short(boxes: list[int], least: int) -> None:
    """If the boxes hold less than `least` each on average, then one of them does."""
    given(sum(boxes) < len(boxes) * least)
    show(any(box < least for box in boxes))
    if all(box >= least for box in boxes):
        sum_is_at_least(boxes, least)


@claim
def different_values_need_room(xs: list[int], low: int, high: int) -> None:
    """A range holds no more different numbers than its length."""
    given(low <= high, all(low <= x < high for x in xs), all_different(xs))
    show(len(xs) <= high - low)
    decreases(len(xs))
    if len(xs) > 0:
        last = xs[-1]
        rest = [last if x == high - 1 else x for x in xs[:-1]]
        different_values_need_room(rest, low, high - 1)


@claim
def pigeonhole(xs: list[int], n: int) -> None:
    """With more pigeons than boxes, two share a box."""
    given(0 <= n < len(xs), all(0 <= x < n for x in xs))
    show(any(xs[i] == xs[j] for j in range(len(xs)) for i in range(j)))
    if all_different(xs):
        different_values_need_room(xs, 0, n)


@claim
def one_to_one_is_onto(xs: list[int], low: int, value: int) -> None:
    """Different numbers, as many as a range has, take every value in it."""
    given(all(low <= x < low + len(xs) for x in xs), all_different(xs))
    given(low <= value < low + len(xs))
    show(value in xs)
    if value not in xs:
        different_values_need_room(xs + [value], low, low + len(xs))


@claim
def two_share_a_remainder(xs: list[int], m: int) -> None:
    """Among more than m integers, two have one remainder by m."""
    given(1 <= m < len(xs))
    show(any(xs[i] % m == xs[j] % m for j in range(len(xs)) for i in range(j)))
    pigeonhole([x % m for x in xs], m)


def _in_box(xs: list[int], box: int) -> int:
    return 0 if len(xs) == 0 else int(xs[-1] == box) + _in_box(xs[:-1], box)


def _before_box(xs: list[int], n: int) -> int:
    return 0 if len(xs) == 0 else int(0 <= xs[-1] < n) + _before_box(xs[:-1], n)


@claim
def _one_more_box(xs: list[int], n: int) -> None:
    """The pigeons in the boxes up to n are those in box n and those before it."""
    show(_before_box(xs, n + 1) == (_before_box(xs, n) + _in_box(xs, n) if n >= 0 else 0))
    decreases(len(xs))
    if len(xs) > 0:
        _one_more_box(xs[:-1], n)


@claim
def _box_is_counted(xs: list[int], box: int) -> None:
    """Counting a box one pigeon at a time gives its total."""
    show(_in_box(xs, box) == sum(1 for x in xs if x == box))
    decreases(len(xs))
    if len(xs) > 0:
        _box_is_counted(xs[:-1], box)


@claim
def _all_are_boxed(xs: list[int], n: int) -> None:
    """The boxes together hold every pigeon."""
    given(all(0 <= x < n for x in xs))
    show(_before_box(xs, n) == len(xs))
    decreases(len(xs))
    if len(xs) > 0:
        _all_are_boxed(xs[:-1], n)


@claim
def _boxes_below(xs: list[int], n: int, most: int) -> None:
    """The first n boxes hold at most n times what the fullest does."""
    given(n >= 0, all(_in_box(xs, box) <= most for box in range(n)))
    show(_before_box(xs, n) <= n * most)
    decreases(n)
    if n > 0:
        assert _in_box(xs, n - 1) <= most
        _boxes_below(xs, n - 1, most)
    _one_more_box(xs, n - 1)


@claim
def strong_pigeonhole(xs: list[int], n: int, most: int) -> None:
    """With more than n times `most` pigeons in n boxes, some box has more than `most`."""
    given(n >= 0, len(xs) > n * most, all(0 <= x < n for x in xs))
    show(any(sum(1 for x in xs if x == box) > most for box in range(n)))
    _all_are_boxed(xs, n)
    if all(_in_box(xs, box) <= most for box in range(n)):
        _boxes_below(xs, n, most)
    box = pick(box for box in range(n) if _in_box(xs, box) > most)
    _box_is_counted(xs, box)
    witness(box)
