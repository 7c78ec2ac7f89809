"""A form as source text of the claim language."""

from fractions import Fraction

from verify.engines.algebra import forms
from verify.engines.algebra.forms import Form, Monomial, Term
from verify.language.types import INT
from verify.language.values import show_value

_HALF = forms.constant(Fraction(1, 2))


def source(form: Form) -> str:
    text = "".join(f" {'-' if c < 0 else '+'} {_term(m, abs(Fraction(c)))}" for m, c in form)
    return ("-" if form[0].coefficient < 0 else "") + text[3:]


def _term(monomial: Monomial, coefficient: Fraction) -> str:
    parts = [_power(base, exponent) for base, exponent in _powers(monomial)]
    if coefficient.numerator != 1 or not parts:
        parts.insert(0, show_value(coefficient.numerator, INT))
    text = " * ".join(parts)
    if coefficient.denominator == 1:
        return text
    return text + (" / " if monomial else "/") + show_value(coefficient.denominator, INT)


def _powers(monomial: Monomial) -> list[tuple[Form, Form]]:
    """Bases and exponents, with `sqrt(2) * sqrt(3)` joined into `sqrt(6)`."""
    integers: dict[Form, Form] = {}
    sums = []
    for factor in monomial:
        exponent = forms.exponent_of(factor)
        if len(factor.base) > 1:
            sums.append((factor.base, exponent))
        else:
            earlier = integers[exponent][0].coefficient if exponent in integers else 1
            integers[exponent] = forms.constant(earlier * factor.base[0].coefficient)
    return [(base, exponent) for exponent, base in integers.items()] + sums


def _power(base: Form, exponent: Form) -> str:
    if exponent == _HALF:
        return f"sqrt({source(base)})"
    unit, share = exponent[0]
    if unit and share.denominator == 2:
        return f"sqrt({source(base)}) ** {_operand((Term(unit, share.numerator),))}"
    return f"{_operand(base)} ** {_operand(exponent)}"


def _operand(form: Form) -> str:
    text = source(form)
    return f"({text})" if any(symbol in text for symbol in "+-*/") else text
