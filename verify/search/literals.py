"""A value as an expression. Unlike `build.literal`, it can write irrational numbers."""

from fractions import Fraction
from functools import reduce

from verify.engines.algebra import forms
from verify.engines.algebra.numbers import Number
from verify.language import build
from verify.language.tree import Display, Expr, Prim
from verify.language.types import REAL, ListType, TupleType, Type
from verify.language.values import Value


def expression_of(value: Value, type_: Type) -> Expr:
    if isinstance(type_, TupleType):
        return Display(type_, tuple(map(expression_of, value, type_.items)))
    if isinstance(type_, ListType):
        return Display(type_, tuple(expression_of(item, type_.element) for item in value))
    return _sum(value.form) if isinstance(value, Number) else build.literal(value, type_)


def _sum(form: forms.Form) -> Expr:
    return reduce(lambda a, b: Prim(REAL, "add", (a, b)), map(_product, form))


def _product(term: forms.Term) -> Expr:
    factors = [build.literal(term.coefficient, REAL), *map(_power, term.monomial)]
    return reduce(lambda a, b: Prim(REAL, "mul", (a, b)), factors)


def _power(factor: forms.Factor) -> Expr:
    if not factor.unit and factor.share == Fraction(1, 2):
        return Prim(REAL, "sqrt", (_sum(factor.base),))
    return Prim(REAL, "rpow", (_sum(factor.base), _sum(forms.exponent_of(factor))))
