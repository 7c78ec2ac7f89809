"""The quantities that a rule may look at, the plainest first."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, permutations, product
from math import gcd

from verify.search.synthesis.formulas import Formula, applied, called, plus, times

_WEIGHTS = [(a, b) for a, b in product((1, 2, 3), repeat=2) if gcd(a, b) == 1]
_DIVISORS = range(2, 8)
_STEEPEST = 6


def linear(axes: Sequence[Formula]) -> Iterator[Formula]:
    """Those with which a rule stays decidable."""
    yield from axes
    numbers = [x for x in axes if not x.is_truth]
    for x, y in combinations(numbers, 2):
        weights = _WEIGHTS[:1] if x.is_bounded or y.is_bounded else _WEIGHTS
        for (a, b), sign in product(weights, "+-"):
            yield applied(times(a, x), sign, times(b, y))
        yield from (called(min, x, y), called(max, x, y), called(abs, applied(x, "-", y)))
    if len(numbers) > 2:
        yield reduce(lambda total, x: applied(total, "+", x), numbers)
        yield from (called(min, *numbers), called(max, *numbers))
    for three in combinations(numbers, 3):
        yield from (applied(applied(x, "+", y), "-", z) for x, y, z in _rotations(*three))
    yield from (applied(x, "//", divisor) for x, divisor in product(numbers, _DIVISORS))


def bits(axes: Sequence[Formula]) -> Iterator[Formula]:
    numbers = [x for x in axes if not x.is_truth]
    if len(numbers) > 2:
        for offset in (0, -1):
            yield reduce(
                lambda total, x: applied(total, "^", x), [plus(x, offset) for x in numbers]
            )
    for x, y in combinations(numbers, 2):
        for a, b in product((0, -1, 1), repeat=2):
            yield applied(plus(x, a), "^", plus(y, b))
        yield applied(x, "&", y)
    # These are 0 at the powers of two, and just below them.
    yield from (applied(x, "&", plus(x, offset)) for x, offset in product(numbers, (-1, 1)))


def divisions(axes: Sequence[Formula]) -> Iterator[Formula]:
    """By a variable."""
    numbers = [x for x in axes if not x.is_truth]
    for a, b, (top, bottom) in product((1, 2, 3), (1, 0, 2, 3, -1), permutations(numbers, 2)):
        if not top.is_bounded:
            divisor = plus(times(a, bottom), b)
            yield from (applied(top, "%", divisor), applied(applied(top, "//", divisor), "%", 2))
    for three in combinations(numbers, 3):
        for (x, y, z), sign in product(_rotations(*three), "-+"):
            yield applied(applied(x, sign, y), "%", plus(z, 1))


def directions(x: Formula, y: Formula) -> Iterator[Formula]:
    """Lines that are constant along a direction in which both grow."""
    steep = [pair for k in range(4, _STEEPEST + 1) for pair in ((1, k), (k, 1))]
    return (applied(times(a, x), "-", times(b, y)) for a, b in [*_WEIGHTS, *steep])


def _rotations(x: Formula, y: Formula, z: Formula) -> list[tuple[Formula, Formula, Formula]]:
    return [(x, y, z), (x, z, y), (y, z, x)]
