"""Wythoff's theorem: the lost positions follow the golden ratio."""

import math

from verify import claim, decreases, given, pick, show, witness
from verify.library.games import Pair, wythoff
from verify.library.roots import no_fraction_squares_to


def golden(k: int) -> int:
    """k times the golden ratio, rounded down."""
    return (k + math.isqrt(5 * k * k)) // 2


def is_cold(a: int, b: int) -> bool:
    return min(a, b) == golden(abs(a - b))


@claim
def below_golden(a: int, k: int) -> None:
    """A quadratic form says whether a is at most k times the golden ratio."""
    given(a >= 0, k >= 0)
    show((a <= golden(k)) == (a * a - a * k - k * k <= 0))
    root, twice = math.isqrt(5 * k * k), 2 * a - k
    if twice < 0:
        assert a * a <= a * k
    elif twice <= root:
        assert twice * twice <= root * root
    else:
        assert twice * twice >= (root + 1) * (root + 1)


@claim
def golden_reflects(a: int, k: int) -> None:
    """As the ratio is irrational, (a + k) / a and a / k lie on opposite sides of it."""
    given(a >= 0, k >= 0, a + k >= 1)
    show((a + k <= golden(a)) == (a > golden(k)))
    below_golden(a, k)
    below_golden(a + k, a)
    if k >= 1:
        no_fraction_squares_to(5, 2, abs(2 * a - k), k)
    assert a * a - a * k - k * k != 0


@claim
def golden_rises(j: int, k: int) -> None:
    """It rises at least as fast as its argument."""
    given(0 <= j <= k)
    show(golden(k) - golden(j) >= k - j, j <= golden(j) <= 2 * j)
    a, gap = golden(j), k - j
    below_golden(j, j)
    below_golden(2 * j + 1, j)
    below_golden(a, j)
    below_golden(a + gap, k)
    assert a * gap <= 3 * j * gap


@claim
def no_heap_is_both(j: int, k: int) -> None:
    """The larger heap of one cold position is never the smaller heap of another."""
    given(j >= 1, k >= 0)
    show(golden(j) + j != golden(k))
    golden_rises(j, j)
    a = golden(j)
    golden_reflects(a, j)
    golden_reflects(a + 1, j)
    if k <= a:
        golden_rises(k, a)
    else:
        golden_rises(a + 1, k)


@claim
def _cold_in_order(low: int, high: int) -> None:
    """What it means to be cold, once it is known which heap is the smaller."""
    given(0 <= low <= high)
    show(
        is_cold(low, high) == (low == golden(high - low)),
        is_cold(high, low) == (low == golden(high - low)),
    )


@claim
def one_partner(a: int, b: int, c: int) -> None:
    """A heap makes a cold position with only one other."""
    given(a >= 0, 0 <= b < c, is_cold(a, b))
    show(not is_cold(a, c))
    if a <= b:
        _cold_in_order(a, b)
        _cold_in_order(a, c)
        golden_rises(b - a, c - a)
    elif c <= a:
        _cold_in_order(b, a)
        _cold_in_order(c, a)
        golden_rises(a - c, a - b)
    else:
        _cold_in_order(b, a)
        _cold_in_order(a, c)
        no_heap_is_both(a - b, c - a)


@claim
def no_move_stays_cold(a: int, b: int, c: int, d: int) -> None:
    """No move leads from one cold position to another."""
    given(
        is_cold(a, b), 0 <= c <= a, 0 <= d <= b, c + d < a + b, c == a or d == b or a - c == b - d
    )
    show(not is_cold(c, d))
    if is_cold(c, d):
        if c == a:
            one_partner(a, d, b)
        elif d == b:
            assert abs(d - c) == abs(c - d)
            assert is_cold(b, c)
            one_partner(b, c, a)
            assert abs(b - a) == abs(a - b)
        else:
            assert abs(c - d) == abs(a - b)


@claim
def some_partner(a: int, k: int) -> None:
    """If a is too small for the gap k, then a smaller heap than a + k makes it cold."""
    given(k >= 0, 0 <= a < golden(k))
    show(any(is_cold(a, b) for b in range(a + k)))
    golden_rises(a, a)
    golden_rises(k, k)
    m = golden(a) - a
    if a == 0:
        witness(0)
    elif golden(m + 1) == a:
        if k <= m + 1:
            golden_rises(k, m + 1)
        witness(a + m + 1)
    else:
        golden_reflects(a, m)
        golden_reflects(a, m + 1)
        golden_reflects(m, a - m)
        golden_reflects(m + 1, a - m)
        assert golden(a - m) == m
        witness(m)


@claim(check=((a, b) for a in range(12) for b in range(12)))
def wythoff_rule(p: Pair) -> None:
    """A position is lost when its smaller heap is the gap times the golden ratio, rounded down."""
    given(wythoff.valid(p))
    show(wythoff.losing(p) == is_cold(p[0], p[1]))
    decreases(p[0] + p[1])
    a, b = p
    low, gap = min(a, b), abs(a - b)
    if is_cold(a, b):
        for x, y in wythoff.moves(p):
            no_move_stays_cold(a, b, a - x, b - y)
            wythoff_rule((a - x, b - y))
            assert wythoff.winning(wythoff.play(p, (x, y)))
        assert wythoff.losing(p)
    else:
        if low > golden(gap):
            golden_rises(gap, gap)
            move = (low - golden(gap), low - golden(gap))
        else:
            some_partner(low, gap)
            other = pick(c for c in range(low + gap) if is_cold(low, c))
            move = (0, b - other) if a <= b else (a - other, 0)
        assert is_cold(a - move[0], b - move[1])
        wythoff_rule(wythoff.play(p, move))
        assert wythoff.winning(p)
