"""Integer roots, factors and powers, with their cost bounded."""

from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import TypeAlias

from verify.language.limits import INTEGER_BITS
from verify.language.values import OutOfBudget

Rational: TypeAlias = int | Fraction

_TRIAL_DIVISORS = 1000
# A factor from `factorise` that is below this is a prime.
PRIME_BELOW = _TRIAL_DIVISORS**2


def plain(value: Rational) -> Rational:
    return value.numerator if value.denominator == 1 else value


def bit_size(value: Rational) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def check_size(bits: int) -> None:
    if bits > INTEGER_BITS:
        raise OutOfBudget(f"a number needs more than {INTEGER_BITS:,} bits")


def whole_power(base: Rational, exponent: int) -> Rational:
    check_size((bit_size(base) - 1) * abs(exponent))
    result = Fraction(base) ** exponent
    check_size(bit_size(result))
    return plain(result)


def floor_root(number: int, index: int) -> int:
    """The greatest integer whose `index`-th power is at most `number`."""
    if index == 1 or number < 2:
        return number
    if index % 2 == 0:
        return floor_root(isqrt(number), index // 2)
    half = number.bit_length() // index // 2
    # Newton's method falls to the root from above. The leading half of the bits is a close start.
    root = (floor_root(number >> half * index, index) + 1) << half if half else 4
    while True:
        lower: int = ((index - 1) * root + number // root ** (index - 1)) // index
        if lower >= root:
            return root
        root = lower


@lru_cache(maxsize=1024)
def factorise(number: int) -> tuple[tuple[int, int], ...]:
    """Factors of a positive integer, with multiplicities. The last may be large and composite."""
    factors = []
    for divisor in range(2, _TRIAL_DIVISORS):
        if divisor * divisor > number:
            break
        if number % divisor == 0:
            number, count = _divide_out(number, divisor)
            factors.append((divisor, count))
    if number > 1:
        count = 1
        while (root := isqrt(number)) ** 2 == number:
            number, count = root, 2 * count
        factors.append((number, count))
    return tuple(factors)


def _divide_out(number: int, divisor: int) -> tuple[int, int]:
    if number % divisor:
        return number, 0
    number, pairs = _divide_out(number // divisor, divisor * divisor)
    return (number, 2 * pairs + 1) if number % divisor else (number // divisor, 2 * pairs + 2)
