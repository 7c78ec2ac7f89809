"""Interval arithmetic in fixed point. Every operation rounds outward."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from verify.engines.algebra.integers import Rational, floor_root
from verify.language.values import OutOfBudget

_ROOT_BITS = 1 << 18  # of the integer whose root is taken
_LOGARITHM_BITS = 1024  # of precision in `ln` and `exp`
_MAGNITUDE_BITS = 1 << 17  # of the base and the result of a power
_SMALL_EXPONENT = 64  # a larger numerator or denominator goes through logarithms


class Imprecise(Exception):
    """No enclosure is available at this precision."""


class Interval(NamedTuple):
    """The reals from `low / 2**bits` to `high / 2**bits`."""

    low: int
    high: int
    bits: int


def around(value: Rational, bits: int) -> Interval:
    return scale(Interval(1 << bits, 1 << bits, bits), value)


def scale(x: Interval, factor: Rational) -> Interval:
    low, high = sorted((x.low * factor.numerator, x.high * factor.numerator))
    return Interval(low // factor.denominator, -(-high // factor.denominator), x.bits)


def add(x: Interval, y: Interval) -> Interval:
    return Interval(x.low + y.low, x.high + y.high, x.bits)


def multiply(x: Interval, y: Interval) -> Interval:
    ends = (x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high)
    product = Interval(min(ends) >> x.bits, -(-max(ends) >> x.bits), x.bits)
    _check_magnitude(max(-product.low, product.high).bit_length() - x.bits)
    return product


def rational_power(base: Interval, exponent: Rational) -> Interval:
    """`base` must enclose a positive number."""
    bits, count, index = base.bits, abs(exponent.numerator), exponent.denominator
    if max(count, index) > _SMALL_EXPONENT or index * bits > _ROOT_BITS:
        return power(base, around(exponent, bits))
    _check_magnitude(base.high.bit_length() - bits)
    low, high = (floor_root(max(end, 0) << bits * (index - 1), index) for end in base[:2])
    root = Interval(low, high + 1, bits)
    if exponent < 0:
        if low == 0:
            raise Imprecise
        root = Interval((1 << 2 * bits) // root.high, (1 << 2 * bits) // root.low + 1, bits)
    result = around(1, bits)
    for _ in range(count):
        result = multiply(result, root)
    return result


def power(base: Interval, exponent: Interval) -> Interval:
    """`decimal` rounds `ln` and `exp` correctly, so the next number outward is a bound."""
    bits = base.bits
    if base.low <= 0 or bits > _LOGARITHM_BITS:
        raise Imprecise
    _check_magnitude(base.high.bit_length() - bits)
    down, up = (
        Context(bits // 3, rounding, MIN_EMIN, MAX_EMAX, traps=[])
        for rounding in (ROUND_FLOOR, ROUND_CEILING)
    )
    logarithm = _outward(
        down.next_minus(down.ln(down.divide(base.low, 1 << bits))),
        up.next_plus(up.ln(up.divide(base.high, 1 << bits))),
        bits,
    )
    low, high, _ = multiply(logarithm, exponent)
    _check_magnitude((high >> bits) * 3 // 2)
    floor = -bits << bits  # exp(-bits) is below one unit in the last place
    result = _outward(
        down.next_minus(down.exp(down.divide(max(low, floor), 1 << bits))),
        up.next_plus(up.exp(up.divide(max(high, floor), 1 << bits))),
        bits,
    )
    return result if low > floor else result._replace(low=0)


def _outward(low: Decimal, high: Decimal, bits: int) -> Interval:
    return Interval(_near(low, bits).low, _near(high, bits).high, bits)


def _near(value: Decimal, bits: int) -> Interval:
    # The neighbours of 0 have exponents far too large to write out.
    return Interval(-1, 1, bits) if value.adjusted() < -bits else around(Fraction(value), bits)


def _check_magnitude(bits: int) -> None:
    if bits > _MAGNITUDE_BITS:
        raise OutOfBudget("a real number is too large to compare")
