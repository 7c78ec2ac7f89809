"""Quotients of polynomials in unknown atoms, on sympy's sparse polynomial ring.

That ring is plain arithmetic: it has no assumptions and simplifies nothing. No common factor is
ever cancelled, so a denominator is a product of numbers that were divided by.
"""

from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from verify.engines.algebra.integers import Rational, bit_size
from verify.language.values import OutOfBudget, Undefined

Polynomial: TypeAlias = Any  # sympy's PolyElement: a dict from exponents to coefficients

_ATOMS = 48
_STEPS = 300_000  # products of two terms, and nodes visited
_COEFFICIENT_BITS = 4096
_EXPONENT_BITS = 64
_REWRITES = 40  # inside one another


class Quotient(NamedTuple):
    top: Polynomial
    bottom: Polynomial


class Budget:
    def __init__(self) -> None:
        self._left = _STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise OutOfBudget("an identity takes too many steps")


@cache
def _ring() -> Any:
    from sympy import QQ, Symbol
    from sympy.polys.rings import PolyRing

    return PolyRing([Symbol(f"atom{i}") for i in range(_ATOMS)], QQ)


def constant(value: Rational) -> Quotient:
    if bit_size(value) > _COEFFICIENT_BITS:
        raise OutOfBudget("a coefficient is too large")
    return Quotient(_ring()(value.numerator), _ring()(value.denominator))


def inverse(x: Quotient) -> Quotient:
    if not x.top:
        raise Undefined("division by zero")
    return Quotient(x.bottom, x.top)


def negative(x: Quotient) -> Quotient:
    return Quotient(-x.top, x.bottom)


def terms(x: Quotient) -> list[Quotient]:
    return [Quotient(_ring().from_dict({m: c}), x.bottom) for m, c in x.top.terms()]


class Arithmetic:
    """Arithmetic on quotients, modulo the equations given to `rewrite`."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._unused = iter(_ring().gens)
        self._rules: dict[int, tuple[int, Quotient]] = {}
        self._depth = 0

    def atom(self) -> Quotient:
        if (generator := next(self._unused, None)) is None:
            raise OutOfBudget("an identity has too many atoms")
        return Quotient(generator, _ring().one)

    def rewrite(self, atom: Quotient, degree: int, value: Quotient) -> None:
        """Record that `atom ** degree == value`."""
        self._rules[_ring().gens.index(atom.top)] = degree, value

    def add(self, x: Quotient, y: Quotient) -> Quotient:
        if x.bottom == y.bottom:
            self._budget.spend(len(x.top) + len(y.top))
            return Quotient(x.top + y.top, x.bottom)
        top = self._product(x.top, y.bottom) + self._product(y.top, x.bottom)
        return self._reduced(top, self._product(x.bottom, y.bottom))

    def multiply(self, x: Quotient, y: Quotient) -> Quotient:
        return self._reduced(self._product(x.top, y.top), self._product(x.bottom, y.bottom))

    def power(self, x: Quotient, exponent: int) -> Quotient:
        if exponent.bit_length() > _EXPONENT_BITS:
            raise OutOfBudget("an exponent is too large")
        result = constant(1)
        for digit in f"{abs(exponent):b}":
            result = self.multiply(result, result)
            if digit == "1":
                result = self.multiply(result, x)
        return inverse(result) if exponent < 0 else result

    def difference(self, x: Quotient, y: Quotient) -> Quotient:
        return self.add(x, negative(y))

    def equal(self, x: Quotient, y: Quotient) -> bool:
        return self.as_rational(self.difference(x, y)) == 0

    def as_rational(self, x: Quotient) -> Fraction | None:
        """The value of a quotient whose top is a rational multiple of its bottom."""
        top, bottom = self._reduced(*x)
        if top * bottom.LC != bottom * top.LC:
            return None
        ratio = top.LC / bottom.LC
        return Fraction(int(ratio.numerator), int(ratio.denominator))

    def _product(self, p: Polynomial, q: Polynomial) -> Polynomial:
        bits = sum(max(map(bit_size, factor.values()), default=0) for factor in (p, q))
        if bits > _COEFFICIENT_BITS:
            raise OutOfBudget("a coefficient is too large")
        self._budget.spend((2 + len(p) * len(q)) * (1 + bits // 256))
        return p * q

    def _reduced(self, top: Polynomial, bottom: Polynomial) -> Quotient:
        if not bottom:
            raise Undefined("division by zero")
        self._budget.spend((len(top) + len(bottom)) * (1 + len(self._rules) // 8))
        for index, (degree, _) in self._rules.items():
            if any(exponents[index] >= degree for exponents in (*top, *bottom)):
                self._depth += 1
                if self._depth > _REWRITES:
                    raise OutOfBudget("roots are nested too deeply")
                over, under = (self._rewritten(p, index) for p in (top, bottom))
                result = self.multiply(over, inverse(under))
                self._depth -= 1
                return result
        if bottom.is_ground:
            return Quotient(top.quo_ground(bottom.LC), _ring().one)
        return Quotient(top, bottom)

    def _rewritten(self, p: Polynomial, index: int) -> Quotient:
        degree, value = self._rules[index]
        groups: dict[int, dict[tuple[int, ...], Any]] = {}
        for exponents, coefficient in p.items():
            times, rest = divmod(exponents[index], degree)
            lowered = (*exponents[:index], rest, *exponents[index + 1 :])
            groups.setdefault(times, {})[lowered] = coefficient
        total = constant(0)
        for times, group in groups.items():
            part = Quotient(_ring().from_dict(group), _ring().one)
            total = self.add(total, self.multiply(part, self.power(value, times)))
        return total
