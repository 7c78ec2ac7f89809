"""Octal games: take counters from one heap, and leave it in at most two pieces.

A code lists the digits after the point: Kayles is [7, 7], and Dawson's chess [1, 3, 7]. Digit k
is for taking k counters. It adds 1 if that may leave nothing, 2 if one heap, and 4 if two.
"""

from verify import claim, decreases, given, pick, show
from verify.library.mex import mex, mex_is_least_missing


def allows(digit: int, left: int, right: int) -> bool:
    """Whether a digit lets a move leave these two heaps, where 0 is no heap."""
    if left > 0 and right > 0:
        return digit // 4 % 2 == 1
    return (digit // 2 if left > 0 or right > 0 else digit) % 2 == 1


def octal_splits(code: list[int], n: int) -> list[tuple[int, int]]:
    """The pairs of heaps that a move can make of one heap."""
    return [
        (left, n - k - 1 - left)
        for k in range(len(code))
        for left in range(n - k)
        if allows(code[k], left, n - k - 1 - left)
    ]


def octal_value(code: list[int], n: int) -> int:
    """The Grundy value of one heap."""
    given(n >= 0)
    decreases(n)
    return mex([octal_value(code, a) ^ octal_value(code, b) for a, b in octal_splits(code, n)])


def _value_of(code: list[int], split: tuple[int, int]) -> int:
    return octal_value(code, split[0]) ^ octal_value(code, split[1])


def _option_values(code: list[int], n: int) -> list[int]:
    return [octal_value(code, a) ^ octal_value(code, b) for a, b in octal_splits(code, n)]


def repeats_until(code: list[int], start: int, period: int, end: int) -> bool:
    """Whether the heaps from `start` to below `end` have the values of those a period later."""
    given(start >= 0, period >= 0)
    return all(octal_value(code, n + period) == octal_value(code, n) for n in range(start, end))


def has_period(code: list[int], start: int, period: int) -> bool:
    """Whether the values repeat for long enough to go on for ever."""
    end = 2 * max(start, 1) + period + len(code)
    return start >= 0 and period >= 1 and repeats_until(code, start, period, end)


def octal_periods(code: list[int], limit: int) -> list[tuple[int, int]]:
    """The least period, as [(start, period)], if the heaps below `limit` prove one; else []."""
    values = [octal_value(code, n) for n in range(limit)]
    found = [(_repeats_from(values, period), period) for period in range(1, limit // 2)]
    return [(s, p) for s, p in found if 2 * (max(s, 1) + p) + len(code) <= limit][:1]


def _repeats_from(values: list[int], period: int) -> int:
    given(period >= 1)
    breaks = [n + 1 for n in range(len(values) - period) if values[n] != values[n + period]]
    return max(breaks, default=0)


@claim
def _value_is_least_missing(code: list[int], n: int, value: int) -> None:
    """The options of a heap have every smaller value, and not its own."""
    given(n >= 0)
    show(
        octal_value(code, n) >= 0,
        not 0 <= value <= octal_value(code, n)
        or (value in _option_values(code, n)) == (value < octal_value(code, n)),
    )
    assert octal_value(code, n) == mex(_option_values(code, n))
    mex_is_least_missing(_option_values(code, n))


@claim
def octal_value_is_natural(code: list[int], n: int) -> None:
    """A value is a natural number."""
    given(n >= 0)
    show(octal_value(code, n) >= 0)
    _value_is_least_missing(code, n, 0)


@claim
def octal_split_changes_value(code: list[int], n: int, a: int, b: int) -> None:
    """No split keeps the value of a heap."""
    given((a, b) in octal_splits(code, n))
    show(octal_value(code, a) ^ octal_value(code, b) != octal_value(code, n))
    _split_has_value(code, n, a, b)
    _value_is_least_missing(code, n, octal_value(code, a) ^ octal_value(code, b))


@claim
def smaller_octal_value_has_a_split(code: list[int], n: int, value: int) -> None:
    """Some split leads to each smaller value."""
    given(n >= 0, 0 <= value < octal_value(code, n))
    show(
        any(octal_value(code, a) ^ octal_value(code, b) == value for a, b in octal_splits(code, n))
    )
    _value_is_least_missing(code, n, value)


@claim
def _split_has_value(code: list[int], n: int, a: int, b: int) -> None:
    """Each move gives one of the values of the options."""
    given(a >= 0, b >= 0, 1 <= n - a - b <= len(code), allows(code[n - a - b - 1], a, b))
    show(octal_value(code, a) ^ octal_value(code, b) in _option_values(code, n))
    k = pick(k for k in range(len(code)) if k == n - a - b - 1)
    left = pick(left for left in range(n - k) if left == a)
    assert allows(code[k], left, n - k - 1 - left)


@claim(check=[([3], 1, 2, 7, 0)])
def _option_moves_up(code: list[int], start: int, period: int, n: int, value: int) -> None:
    """However a large heap is split, one piece lies where the period has begun."""
    given(start >= 1, period >= 1, n >= 2 * start + len(code))
    given(repeats_until(code, start, period, n), value in _option_values(code, n))
    show(value in _option_values(code, n + period))
    a, b = pick(s for s in octal_splits(code, n) if _value_of(code, s) == value)
    c, d = (a + period, b) if a >= start else (a, b + period)
    assert octal_value(code, c) == octal_value(code, a)
    assert octal_value(code, d) == octal_value(code, b)
    _split_has_value(code, n + period, c, d)


@claim(check=[([3], 1, 2, 7, 0)])
def _option_moves_down(code: list[int], start: int, period: int, n: int, value: int) -> None:
    """However a heap one period larger is split, one piece has a period to spare."""
    given(start >= 1, period >= 1, n >= 2 * start + period + len(code))
    given(repeats_until(code, start, period, n), value in _option_values(code, n + period))
    show(value in _option_values(code, n))
    a, b = pick(s for s in octal_splits(code, n + period) if _value_of(code, s) == value)
    c, d = (a - period, b) if a >= start + period else (a, b - period)
    assert octal_value(code, c) == octal_value(code, a)
    assert octal_value(code, d) == octal_value(code, b)
    _split_has_value(code, n, c, d)


@claim(check=[([3], 1, 2, 7)])
def _period_goes_on(code: list[int], start: int, period: int, n: int) -> None:
    """Values that have repeated for long enough repeat once more."""
    given(start >= 1, period >= 1, n >= 2 * start + period + len(code))
    given(repeats_until(code, start, period, n))
    show(octal_value(code, n + period) == octal_value(code, n))
    near, far = octal_value(code, n), octal_value(code, n + period)
    _value_is_least_missing(code, n, far)
    _value_is_least_missing(code, n + period, near)
    if far < near:
        _option_moves_up(code, start, period, n, far)
        _value_is_least_missing(code, n + period, far)
    elif near < far:
        _option_moves_down(code, start, period, n, near)
        _value_is_least_missing(code, n, near)


@claim(check=[([3], 0, 2, n) for n in range(9)])
def guy_smith(code: list[int], start: int, period: int, n: int) -> None:
    """The theorem of Guy and Smith: values that repeat for long enough repeat for ever."""
    given(has_period(code, start, period), n >= start)
    show(octal_value(code, n + period) == octal_value(code, n))
    decreases(n)
    first = max(start, 1)
    if n >= 2 * first + period + len(code):
        for m in range(first, n):
            guy_smith(code, start, period, m)
            assert octal_value(code, m + period) == octal_value(code, m)
        _period_goes_on(code, first, period, n)


@claim
def kayles_period(n: int) -> None:
    """From 71 pins on, the values of Kayles repeat every 12."""
    given(n >= 71)
    show(octal_value([7, 7], n + 12) == octal_value([7, 7], n))
    assert has_period([7, 7], 71, 12)
    guy_smith([7, 7], 71, 12, n)


@claim
def dawson_period(n: int) -> None:
    """From 52 on, the values of Dawson's chess repeat every 34."""
    given(n >= 52)
    show(octal_value([1, 3, 7], n + 34) == octal_value([1, 3, 7], n))
    assert has_period([1, 3, 7], 52, 34)
    guy_smith([1, 3, 7], 52, 34, n)
