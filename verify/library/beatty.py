"""Beatty sequences: the multiples of an irrational number, rounded down."""

from math import floor

from verify import Real, claim, given, pick, rational, show, sqrt


def is_hit(r: Real, n: int) -> bool:
    """Whether some positive multiple of r rounds down to n."""
    return any(n <= k * r < n + 1 for k in range(1, n + 1))


@claim
def _no_multiple_is_whole(r: Real, k: int, n: int) -> None:
    """No multiple of an irrational number is a positive integer."""
    given(not rational(r), n >= 1)
    show(k * r != n)
    if k * r == n:
        assert r == n / k


@claim
def _multiples_below(r: Real, n: int) -> None:
    """A positive integer lies strictly between two multiples of r."""
    given(r > 1, not rational(r), n >= 1)
    show(floor(n / r) < n / r, floor(n / r) * r < n < (floor(n / r) + 1) * r)
    _no_multiple_is_whole(r, floor(n / r), n)
    assert floor(n / r) * r <= n / r * r < (floor(n / r) + 1) * r


@claim
def _hit_raises_the_count(r: Real, n: int, a: int, b: int) -> None:
    """A number is hit when there are more multiples below the next."""
    given(r > 1, n >= 1, a * r < n < (a + 1) * r, b * r < n + 1 < (b + 1) * r)
    show(a <= b, is_hit(r, n) == (a < b))
    assert 0 <= a <= b <= n
    if a < b:
        k = pick(k for k in range(1, n + 1) if k == b)
        assert (a + 1) * r <= k * r
        assert is_hit(r, n)
    else:
        for k in range(1, n + 1):
            assert k * r <= a * r or k * r >= (b + 1) * r
            assert not n <= k * r < n + 1


@claim
def _floors_fall_short(x: Real, y: Real, n: int) -> None:
    """Two fractional parts that make a whole make exactly 1."""
    given(x + y == n, floor(x) < x)
    show(floor(x) + floor(y) == n - 1)


@claim(check=[((1 + sqrt(5)) / 2, (3 + sqrt(5)) / 2, n) for n in range(1, 4)])
def rayleigh(r: Real, s: Real, n: int) -> None:
    """Rayleigh's theorem: with 1 / r + 1 / s == 1, each number is hit by just one of the two."""
    given(r > 1, s > 1, not rational(r), not rational(s), 1 / r + 1 / s == 1, n >= 1)
    show(is_hit(r, n) != is_hit(s, n))
    assert n / r + n / s == n and (n + 1) / r + (n + 1) / s == n + 1
    _multiples_below(r, n)
    _multiples_below(s, n)
    _multiples_below(r, n + 1)
    _multiples_below(s, n + 1)
    _floors_fall_short(n / r, n / s, n)
    _floors_fall_short((n + 1) / r, (n + 1) / s, n + 1)
    _hit_raises_the_count(r, n, floor(n / r), floor((n + 1) / r))
    _hit_raises_the_count(s, n, floor(n / s), floor((n + 1) / s))
