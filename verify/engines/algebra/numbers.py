"""Exact real numbers for the interpreter.

A Real is an `int`, a `Fraction` or a `Number`. An operation gives the true answer or raises
`Undefined`, `Undecided` or `OutOfBudget`.
"""

from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import TypeAlias

from verify.engines.algebra import decide, forms, notation
from verify.engines.algebra.forms import Form
from verify.engines.algebra.integers import bit_size, check_size, plain, whole_power
from verify.frozen import unique
from verify.language.values import OutOfBudget, Undecided, Undefined

Real: TypeAlias = "int | Fraction | Number"
_FLOOR_BITS = 1024


@unique
class Number:
    """A real that is not plainly rational. Equal numbers may have different hashes."""

    form: Form

    def __add__(self, other: Real) -> Real:
        return _real(forms.collect(self.form + _form(other)))

    def __sub__(self, other: Real) -> Real:
        return _real(forms.subtract(self.form, _form(other)))

    def __rsub__(self, other: Real) -> Real:
        return -self + other

    def __mul__(self, other: Real) -> Real:
        return _real(forms.multiply(self.form, _form(other)))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Number":
        return Number(forms.scale(self.form, -1))

    def __abs__(self) -> Real:
        return self * decide.sign(self.form)

    def __bool__(self) -> bool:
        return self != 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, int | Fraction | Number):
            return NotImplemented
        return self._compare(other) == 0

    def __lt__(self, other: Real) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: Real) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: Real) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: Real) -> bool:
        return self._compare(other) >= 0

    def __hash__(self) -> int:
        return hash(self.form)

    def __repr__(self) -> str:
        return notation.source(self.form)

    def _compare(self, other: Real) -> int:
        return decide.sign(forms.subtract(self.form, _form(other)))


def sqrt(x: Real) -> Real:
    sign = decide.sign(_form(x))
    if sign < 0:
        raise Undefined("square root of a negative number")
    return _real(forms.positive_power(_form(x), _form(Fraction(1, 2)))) if sign else 0


def divide(a: Real, b: Real) -> Real:
    if b == 0:
        raise Undefined("division by zero")
    if isinstance(a, Number) or isinstance(b, Number):
        return a * _integer_power(b, -1)
    quotient = Fraction(a, b)
    check_size(bit_size(quotient))
    return plain(quotient)


def power(base: Real, exponent: Real) -> Real:
    if not isinstance(exponent, Number) and exponent.denominator == 1:
        return _integer_power(base, exponent.numerator)
    if base > 0:
        return _real(forms.positive_power(_plainest(base), _plainest(exponent)))
    whole = decide.integer_value(_form(exponent))
    if whole is None:
        raise Undefined("a power needs a positive base or an integer exponent")
    return _integer_power(base, whole)


def floor(x: Real) -> int:
    if not isinstance(x, Number):
        return x // 1
    bits = 1
    while not -(1 << bits) <= x < 1 << bits:
        bits *= 2
        if bits > _FLOOR_BITS:
            raise OutOfBudget("a real number is too large for its floor to be found")
    below = -(1 << bits)
    for bit in range(bits, -1, -1):
        if x >= below + (1 << bit):
            below += 1 << bit
    return below


def rational(x: Real) -> bool:
    return not isinstance(x, Number) or decide.rational_value(x.form) is not None


@cache
def small_reals() -> tuple[Real, ...]:
    """The values tried for a Real parameter, simplest first."""
    half, root = Fraction(1, 2), sqrt(2)
    return (0, 1, -1, 2, half, -half, root, -root, -2, 3, 3 * half, sqrt(3), 1 + root, 1 - root)


def _integer_power(base: Real, exponent: int) -> Real:
    if exponent < 0 and base == 0:
        raise Undefined("0 to a negative power")
    if not isinstance(base, Number):
        return whole_power(base, exponent)
    form = base.form
    if exponent < 0:
        sign = decide.sign(form)
        form = forms.scale(forms.positive_power(forms.scale(form, sign), _form(-1)), sign)
    return _real(forms.natural_power(form, abs(exponent)))


def _plainest(x: Real) -> Form:
    """The form of `x`, with a disguised rational made plain so that the power laws see it."""
    with suppress(Undecided, OutOfBudget):
        if (value := decide.rational_value(_form(x))) is not None:
            return _form(value)
    return _form(x)


def _form(x: Real) -> Form:
    return x.form if isinstance(x, Number) else forms.constant(x)


def _real(form: Form) -> Real:
    value = forms.as_rational(form)
    return Number(form) if value is None else value
