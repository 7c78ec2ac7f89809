"""The sign and the rationality of a form. `docs/reals.md` states the theorems used."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, lcm, prod

from verify.engines.algebra import forms, intervals
from verify.engines.algebra.forms import Factor, Form, Monomial, Term, as_rational, factors_of
from verify.engines.algebra.integers import Rational, plain
from verify.engines.algebra.intervals import Imprecise, Interval
from verify.language.values import Undecided

_PRECISIONS = (64, 256, 1024, 4096, 16_384, 65_536)  # bits after the point
_PRECISION_BY_TERMS = 1 << 22  # long forms stop at a lower precision
_GUESSED_HEIGHT = 24  # bits of a denominator that is tried where no bound is known


def sign(form: Form) -> int:
    """-1, 0 or 1."""
    signs = {1 if term.coefficient > 0 else -1 for term in form}
    if len(signs) <= 1:  # every monomial is positive
        return sum(signs)
    algebraic = _is_algebraic(form)
    if not algebraic and _vanishes_by_laws(form):
        return 0
    for low, high, bits in _enclosures(form):
        if low > 0 or high < 0:
            return 1 if low > 0 else -1
        # Liouville: an algebraic number other than 0 is at least 2 ** -(degree * height) in size.
        if algebraic and bits - max(-low, high).bit_length() >= _degree(form) * _height(form):
            return 0
    raise Undecided("two real numbers are too close to tell apart, and no law makes them equal")


def rational_value(form: Form) -> Rational | None:
    """The value if it is rational, and None if it is irrational."""
    if (value := as_rational(form)) is not None:
        return value
    # Besicovitch: distinct products of roots of primes are independent over the rationals.
    if all(map(forms.is_prime_root, factors_of(form))):
        return None
    algebraic = _is_algebraic(form)
    value = _fraction_equal_to(form, _height(form) if algebraic else _GUESSED_HEIGHT)
    if value is None and not algebraic:
        raise Undecided("evaluation cannot tell whether a power like this one is rational")
    return value


def integer_value(form: Form) -> int | None:
    """The value if it is an integer, and None if it is not."""
    value = as_rational(form)
    if value is None:
        value = _fraction_equal_to(form, 0)
    return value.numerator if value is not None and value.denominator == 1 else None


def _fraction_equal_to(form: Form, height: int) -> Rational | None:
    """The value, if it is a fraction with a denominator of at most `2 ** height`."""
    for low, high, bits in _enclosures(form):
        # Such fractions are 4 ** -height apart, so only the nearest can be the value.
        if bits - (high - low).bit_length() > 2 * height:
            nearest = Fraction(low, 1 << bits).limit_denominator(1 << height)
            if not low <= nearest * (1 << bits) <= high:
                return None
            return None if sign(forms.subtract(form, forms.constant(nearest))) else plain(nearest)
    raise Undecided("a real number is too complicated to tell whether it is a fraction")


def _enclosures(form: Form) -> Iterator[Interval]:
    terms = forms.size(form).terms
    for bits in _PRECISIONS:
        if bits * terms <= _PRECISION_BY_TERMS:
            with suppress(Imprecise):
                yield _enclose(form, bits)


def _enclose(form: Form, bits: int) -> Interval:
    total = Interval(0, 0, bits)
    for monomial, coefficient in form:
        product = intervals.around(1, bits)
        for factor in monomial:
            product = intervals.multiply(product, _enclose_factor(factor, bits))
        total = intervals.add(total, intervals.scale(product, coefficient))
    return total


@lru_cache(maxsize=1024)
def _enclose_factor(factor: Factor, bits: int) -> Interval:
    base = _enclose(factor.base, bits)
    if factor.unit:
        return intervals.power(base, _enclose(forms.exponent_of(factor), bits))
    return intervals.rational_power(base, factor.share)


def _is_algebraic(form: Form) -> bool:
    return all(map(_is_radical, factors_of(form)))


def _is_radical(factor: Factor) -> bool:
    return not factor.unit and _is_algebraic(factor.base)


def _vanishes_by_laws(form: Form) -> bool:
    """Over a common denominator, does every irrational power have the coefficient 0?"""
    while divisor := next((f for f in factors_of(form) if f.share < 0 and not f.unit), None):
        clearing = Factor(divisor.base, (), -floor(divisor.share))
        form = forms.multiply(form, (Term((clearing,), 1),))
    coefficients: dict[Monomial, list[Term]] = {}
    for monomial, coefficient in form:
        powers = tuple(f for f in monomial if not _is_radical(f))
        radicals = tuple(filter(_is_radical, monomial))
        coefficients.setdefault(powers, []).append(Term(radicals, coefficient))
    return all(sign(forms.collect(terms)) == 0 for terms in coefficients.values())


def _height(form: Form) -> int:
    """An upper bound, in bits, on the absolute logarithmic Weil height of an algebraic form."""
    bottom = forms.content(form).denominator
    top = sum(abs(int(term.coefficient * bottom)) for term in form)
    shares: dict[Form, list[Rational]] = {}
    for base, _, share in factors_of(form):
        shares.setdefault(base, [0]).append(share)
    return max(top, bottom).bit_length() + ceil(
        sum((max(used) - min(used)) * _height(base) for base, used in shares.items())
    )


def _degree(form: Form) -> int:
    """An upper bound on the degree of an algebraic form over the rationals."""
    monomials = set(_monomials(form))
    of_integers = {tuple(f for f in monomial if len(f.base) == 1) for monomial in monomials}
    of_sums = [f for monomial in monomials for f in monomial if len(f.base) > 1]
    # Roots of integers can be adjoined base by base, or a whole product at a time.
    by_base = _root_degree([f for monomial in of_integers for f in monomial])
    by_product = prod(lcm(*(f.share.denominator for f in monomial)) for monomial in of_integers)
    return min(by_base, by_product) * _root_degree(of_sums)


def _root_degree(factors: list[Factor]) -> int:
    indices: dict[Form, int] = {}
    for base, _, share in factors:
        indices[base] = lcm(indices.get(base, 1), share.denominator)
    return prod(indices.values())


def _monomials(form: Form) -> Iterator[Monomial]:
    yield from (term.monomial for term in form)
    for factor in factors_of(form):
        yield from _monomials(factor.base)
