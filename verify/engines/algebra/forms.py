"""A normal form for real constants: sums of products of powers of positive bases.

Every base is positive, so the power laws hold without further guards. Equal forms are equal
numbers; different forms may be too, which `decide` finds out. Forms are sorted nested tuples.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import floor, gcd, lcm
from typing import NamedTuple, TypeAlias

from verify.engines.algebra.integers import (
    PRIME_BELOW,
    Rational,
    bit_size,
    check_size,
    factorise,
    plain,
    whole_power,
)
from verify.language.values import OutOfBudget

_TERMS = 500  # in one form, nested ones included
_DEPTH = 24  # of powers inside powers
_PRODUCTS = 50_000  # of pairs of terms, in one multiplication
_CONJUGATES = 4  # square roots that are cleared from a denominator


class Factor(NamedTuple):
    """`base ** (share * unit)`. The base is an integer from `factorise` or has several terms."""

    base: "Form"
    unit: "Monomial"  # empty in a rational exponent
    share: Rational


Monomial: TypeAlias = tuple[Factor, ...]


class Term(NamedTuple):
    monomial: Monomial
    coefficient: Rational


Form: TypeAlias = tuple[Term, ...]


class Size(NamedTuple):
    terms: int
    bits: int
    depth: int


def constant(value: Rational) -> Form:
    return (Term((), plain(value)),) if value else ()


def as_rational(form: Form) -> Rational | None:
    """The value of a form that is plainly rational."""
    if not form:
        return 0
    return form[0].coefficient if len(form) == 1 and not form[0].monomial else None


def exponent_of(factor: Factor) -> Form:
    return (Term(factor.unit, factor.share),)


def factors_of(form: Form) -> Iterator[Factor]:
    return (factor for term in form for factor in term.monomial)


def is_prime_root(factor: Factor) -> bool:
    base = as_rational(factor.base)
    return not factor.unit and base is not None and base < PRIME_BELOW


def size(form: Form) -> Size:
    terms, bits, depth = len(form), sum(bit_size(term.coefficient) for term in form), 0
    for factor in factors_of(form):
        if is_prime_root(factor):
            bits += bit_size(factor.share)
            continue
        for inner in (size(factor.base), size(exponent_of(factor))):
            terms, bits, depth = terms + inner.terms, bits + inner.bits, max(depth, inner.depth + 1)
    return Size(terms, bits, depth)


def collect(terms: Iterable[Term]) -> Form:
    """The sum of the terms."""
    total: dict[Monomial, Rational] = {}
    for monomial, coefficient in terms:
        total[monomial] = total.get(monomial, 0) + coefficient
    form = tuple(sorted(Term(monomial, plain(c)) for monomial, c in total.items() if c))
    measured = size(form)
    check_size(measured.bits)
    if measured.terms > _TERMS or measured.depth > _DEPTH:
        raise OutOfBudget("an exact real number has too many terms or nested powers")
    return form


def scale(form: Form, by: Rational) -> Form:
    check_size(len(form) * bit_size(by))
    return collect(Term(monomial, coefficient * by) for monomial, coefficient in form)


def subtract(left: Form, right: Form) -> Form:
    return collect(left + scale(right, -1))


def multiply(left: Form, right: Form) -> Form:
    a, b = size(left), size(right)
    if a.terms * b.terms > _PRODUCTS:
        raise OutOfBudget("a product of exact real numbers has too many terms")
    check_size((a.terms * b.bits + b.terms * a.bits) // 4)
    return collect(
        term
        for x in left
        for y in right
        for term in _product(x.monomial + y.monomial, x.coefficient * y.coefficient)
    )


def natural_power(base: Form, exponent: int) -> Form:
    if exponent.bit_length() > 64:
        raise OutOfBudget("an exponent is too large")
    result = constant(1)
    for digit in f"{exponent:b}":
        result = multiply(result, result)
        if digit == "1":
            result = multiply(result, base)
    return result


def positive_power(base: Form, exponent: Form) -> Form:
    """`base ** exponent`. The caller has shown that the base is positive."""
    if exponent == constant(-1) and (inverse := _inverse_by_conjugates(base)):
        return inverse
    # Power of a product: the positive rational content comes out, prime by prime.
    top, bottom = content(base).as_integer_ratio()
    powers = [(constant(p), scale(exponent, count)) for p, count in factorise(top)]
    powers += [(constant(p), scale(exponent, -count)) for p, count in factorise(bottom)]
    if len(base) > 1:
        powers.append((scale(base, Fraction(bottom, top)), exponent))
    else:  # Power of a power.
        powers += [(f.base, multiply(exponent_of(f), exponent)) for f in base[0].monomial]
    # Sum of exponents: each term of an exponent gives one factor.
    return collect(_product((Factor(b, *term) for b, e in powers for term in e), 1))


def content(form: Form) -> Fraction:
    """The greatest rational that divides every coefficient."""
    bottom = lcm(*(term.coefficient.denominator for term in form))
    return Fraction(gcd(*(term.coefficient.numerator for term in form)), bottom)


def _product(factors: Iterable[Factor], coefficient: Rational) -> Form:
    """Product of powers: the exponents of one base add up, and whole powers are multiplied out."""
    shares: dict[tuple[Form, Monomial], Rational] = {}
    for base, unit, share in factors:
        shares[base, unit] = shares.get((base, unit), 0) + share
    kept, sums = [], []
    for (base, unit), share in sorted(shares.items()):
        whole = 0 if unit else floor(share)
        if whole and len(base) == 1:
            coefficient *= whole_power(base[0].coefficient, whole)
            check_size(bit_size(coefficient))
            share -= whole
        elif whole > 0:
            sums.append(natural_power(base, whole))
            share -= whole
        if share:
            kept.append(Factor(base, unit, plain(share)))
    result: Form = (Term(tuple(kept), coefficient),)
    for expanded in sums:
        result = multiply(result, expanded)
    return result


def _inverse_by_conjugates(form: Form) -> Form | None:
    """Changing the sign of a prime's square root is an automorphism, so no conjugate is 0."""
    roots = sorted(set(factors_of(form)))
    if len(roots) > _CONJUGATES or not all(is_prime_root(r) and r.share * 2 == 1 for r in roots):
        return None
    numerator = constant(1)
    for root in roots:
        if root in factors_of(form):
            conjugate = tuple(Term(m, -c if root in m else c) for m, c in form)
            numerator, form = multiply(numerator, conjugate), multiply(form, conjugate)
    return scale(numerator, Fraction(1, form[0].coefficient))
