"""Equations that follow from arithmetic and the power laws. This engine is trusted.

Each side becomes a quotient of polynomials. Only operations that need all their operands are
looked into, so every subtree met is defined wherever the two sides are.

A power of a base p is read as exp(exponent * Log p), with one fixed complex logarithm of each p
other than 0. Sums of exponents then always split. Taking a base apart needs a guard: see `_Guard`.
"""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Literal, NamedTuple, TypeAlias

from verify.engines.algebra.integers import factorise
from verify.engines.algebra.quotients import (
    Arithmetic,
    Budget,
    Quotient,
    constant,
    inverse,
    negative,
    terms,
)
from verify.engines.algebra.shapes import shape
from verify.frozen import frozen
from verify.language import build
from verify.language.limits import NESTING
from verify.language.tree import Const, Expr, Prim, Var
from verify.language.types import INT
from verify.language.values import OutOfBudget, Undefined

# How each factor of a base must compare with 0 for an exponent to be shared out among them:
# `ne` under an integer exponent, `ge` under a positive rational one, and otherwise `gt`.
_Guard: TypeAlias = Literal["ne", "ge", "gt"]


@frozen
class Identity:
    """The sides are equal wherever both are defined and all the conditions are true."""

    laws: tuple[str, ...]  # empty if arithmetic is enough
    conditions: tuple[Expr, ...]


def identity(left: Expr, right: Expr, names: Mapping[Var, Expr]) -> Identity | None:
    """Why `left == right`, if the laws show it. Each variable in `names` has that value."""
    budget = Budget()
    try:
        # An identity without conditions is worth more, so look for one first.
        return _attempt(left, right, names, budget, guarded=False) or _attempt(
            left, right, names, budget, guarded=True
        )
    except (OutOfBudget, Undefined, RecursionError):
        return None


def _attempt(
    left: Expr, right: Expr, names: Mapping[Var, Expr], budget: Budget, guarded: bool
) -> Identity | None:
    index = 1
    while True:
        reader = _Reader(names, budget, guarded, index)
        try:
            if not reader.arithmetic.equal(reader.value(left), reader.value(right)):
                return None
            return Identity(tuple(sorted(reader.laws)), tuple(reader.conditions.values()))
        except _FinerRoots as finer:
            index = lcm(index, finer.index)


@dataclass
class _FinerRoots(Exception):
    """An exponent has a denominator that the atoms cannot express; start again."""

    index: int


class _Factor(NamedTuple):
    base: Expr
    exponent: Quotient
    guard: _Guard


@dataclass
class _Base:
    """The atoms that stand for powers of one value, each with its exponent."""

    value: Quotient
    root: Quotient | None = None  # of 1 / index
    powers: list[tuple[Quotient, Quotient]] = field(default_factory=list)  # of exponent / index
    wholes: list[tuple[Quotient, Quotient]] = field(default_factory=list)  # not taken apart


class _Reader:
    """Turns trees into quotients, and notes the laws and conditions that this takes."""

    def __init__(self, names: Mapping[Var, Expr], budget: Budget, guarded: bool, index: int):
        self.arithmetic = Arithmetic(budget)
        self.laws: set[str] = set()
        self.conditions: dict[Hashable, Expr] = {}
        self._names = names
        self._budget = budget
        self._guarded = guarded
        self._index = index
        self._values: dict[Expr, Quotient] = {}
        self._opaque: dict[Hashable, Quotient] = {}
        self._bases: list[_Base] = []
        self._depth = 0

    def value(self, expr: Expr) -> Quotient:
        if expr not in self._values:
            with self._deeper():
                self._values[expr] = self._read(expr)
        return self._values[expr]

    def _read(self, expr: Expr) -> Quotient:
        match expr:
            case Const(value=number):
                return constant(number)
            case Var() if expr in self._names:
                return self.value(self._names[expr])
            case Prim(op="real", args=(a,)):
                return self.value(a)
            case Prim(op="neg", args=(a,)):
                return negative(self.value(a))
            case Prim(op="add", args=(a, b)):
                return self.arithmetic.add(self.value(a), self.value(b))
            case Prim(op="sub", args=(a, b)):
                return self.arithmetic.difference(self.value(a), self.value(b))
            case Prim(op="mul", args=(a, b)):
                return self.arithmetic.multiply(self.value(a), self.value(b))
            case Prim(op="div", args=(a, b)):
                return self.arithmetic.multiply(self.value(a), inverse(self.value(b)))
            case Prim(op="pow" | "rpow", args=(a, b)):
                return self._power(a, self.value(b), self._guard(b))
            case Prim(op="sqrt", args=(a,)):
                self.laws.add("root as a power")
                return self._power(a, constant(Fraction(1, 2)), "ge")
        key = shape(expr, self._budget)
        if key not in self._opaque:
            self._opaque[key] = self.arithmetic.atom()
        return self._opaque[key]

    def _power(self, base: Expr, exponent: Quotient, guard: _Guard) -> Quotient:
        fixed = self.arithmetic.as_rational(exponent)
        if fixed is not None and fixed.denominator == 1:
            return self.arithmetic.power(self.value(base), fixed.numerator)
        laws: set[str] = set()
        factors = self._factors(_Factor(base, exponent, guard), laws)
        unmet = [factor for factor in factors if not self._plainly_meets_guard(factor)]
        if unmet and not self._guarded:
            if fixed is None:
                return self._whole_power(self.value(base), exponent)
            # This power is defined, so its base is not negative, nor 0 under a negative exponent.
            return self._split_power(self.value(base), exponent)
        self.laws |= laws
        for expr, _, op in unmet:
            condition = build.test(op, expr, build.literal(0, expr.type), span=expr.span)
            self.conditions.setdefault(shape(condition, self._budget), condition)
        result = constant(1)
        for factor in factors:
            for part, count in self._parts(self.value(factor.base)):
                share = self.arithmetic.multiply(factor.exponent, constant(count))
                result = self.arithmetic.multiply(result, self._split_power(part, share))
        return result

    def _factors(self, power: _Factor, laws: set[str]) -> list[_Factor]:
        """Powers whose product is `power`, provided that each meets its guard."""
        base, exponent, guard = power
        match base:
            case Var() if base in self._names:
                inner = [power._replace(base=self._names[base])]
            case Prim(op="real", args=(a,)):
                inner = [power._replace(base=a)]
            case Prim(op="mul", args=(a, b)):
                laws.add("power of a product")
                inner = [power._replace(base=a), power._replace(base=b)]
            case Prim(op="div", args=(a, b)):
                laws.add("power of a product")
                inner = [power._replace(base=a), _Factor(b, negative(exponent), _both(guard, "ne"))]
            case Prim(op="pow" | "rpow", args=(a, b)):
                laws.add("power of a power")
                product = self.arithmetic.multiply(exponent, self.value(b))
                inner = [_Factor(a, product, _both(guard, self._guard(b, natural=guard)))]
            case Prim(op="sqrt", args=(a,)):
                laws.update(("root as a power", "power of a power"))
                half = self.arithmetic.multiply(exponent, constant(Fraction(1, 2)))
                inner = [_Factor(a, half, _both(guard, "ge"))]
            case _:
                return [power]
        with self._deeper():
            return [factor for part in inner for factor in self._factors(part, laws)]

    def _guard(self, exponent: Expr, natural: _Guard = "ne") -> _Guard:
        """The guard for this exponent. A positive integer may have either of the weak two."""
        fixed = self.arithmetic.as_rational(self.value(exponent))
        if fixed is not None and fixed > 0:
            return natural if fixed.denominator == 1 else "ge"
        return "ne" if self._is_integer(exponent) else "gt"

    def _is_integer(self, expr: Expr) -> bool:
        with self._deeper():
            match expr:
                case Const(value=number):
                    return number.denominator == 1
                case Var() if expr in self._names:
                    return self._is_integer(self._names[expr])
                case Prim(op="real" | "neg" | "add" | "sub" | "mul"):
                    return all(map(self._is_integer, expr.args))
            return expr.type == INT

    def _plainly_meets_guard(self, factor: _Factor) -> bool:
        fixed = self.arithmetic.as_rational(self.value(factor.base))
        return fixed is not None and (fixed != 0 if factor.guard == "ne" else fixed > 0)

    def _parts(self, base: Quotient) -> list[tuple[Quotient, int]]:
        """A rational base falls into its sign and its primes, so that 4 ** x is (2 ** x) ** 2."""
        fixed = self.arithmetic.as_rational(base)
        if not fixed:
            return [(base, 1)]
        parts = [(-1, 1)] if fixed < 0 else []
        parts += factorise(abs(fixed.numerator))
        parts += [(prime, -count) for prime, count in factorise(fixed.denominator)]
        if [count for _, count in parts] != [1]:
            self.laws.add("power of a product")
        return [(constant(part), count) for part, count in parts]

    def _split_power(self, value: Quotient, exponent: Quotient) -> Quotient:
        """The product of one power for each term of the exponent."""
        base = self._base(value)
        fixed = self.arithmetic.as_rational(exponent)
        summands = terms(exponent if fixed is None else constant(fixed))
        if len(summands) > 1:
            self.laws.add("sum of exponents")
        result = constant(1)
        for summand in summands:
            root, multiple = self._atom(base, summand)
            if self._index % multiple.denominator:
                raise _FinerRoots(multiple.denominator)
            power = self.arithmetic.power(root, int(multiple * self._index))
            result = self.arithmetic.multiply(result, power)
        return result

    def _atom(self, base: _Base, exponent: Quotient) -> tuple[Quotient, Fraction]:
        """The atom for `base ** (unit / index)`, and the exponent as a multiple of that unit."""
        fixed = self.arithmetic.as_rational(exponent)
        if fixed is None:
            for unit, atom in base.powers:
                quotient = self.arithmetic.multiply(exponent, inverse(unit))
                if (multiple := self.arithmetic.as_rational(quotient)) is not None:
                    self.laws.add("sum of exponents")
                    return atom, multiple
            atom = self.arithmetic.atom()
            base.powers.append((exponent, atom))
            return atom, Fraction(1)
        if fixed.denominator != 1:
            self.laws.add("power of a root")
        if base.root is None:
            base.root = self.arithmetic.atom()
            self.arithmetic.rewrite(base.root, self._index, base.value)
        return base.root, fixed

    def _whole_power(self, value: Quotient, exponent: Quotient) -> Quotient:
        """If x ** a and x ** (a + n) are both defined, for a natural n, they differ by x ** n."""
        base = self._base(value)
        for known in base.wholes:
            gap = self.arithmetic.as_rational(self.arithmetic.difference(exponent, known[0]))
            if gap is None or gap.denominator != 1:
                continue
            step = self.arithmetic.power(base.value, abs(gap.numerator))
            if gap:
                self.laws.add("integer exponents")
            if gap >= 0:
                return self.arithmetic.multiply(known[1], step)
            # Dividing by the base is not allowed, so the lower power takes over as the atom.
            atom = self.arithmetic.atom()
            self.arithmetic.rewrite(known[1], 1, self.arithmetic.multiply(atom, step))
            base.wholes.remove(known)
            break
        else:
            atom = self.arithmetic.atom()
        base.wholes.append((exponent, atom))
        return atom

    def _base(self, value: Quotient) -> _Base:
        for base in self._bases:
            if self.arithmetic.equal(base.value, value):
                return base
        self._bases.append(_Base(value))
        return self._bases[-1]

    @contextmanager
    def _deeper(self) -> Iterator[None]:
        self._budget.spend(4)
        if self._depth > NESTING:
            raise OutOfBudget("an expression is nested too deeply")
        self._depth += 1
        yield
        self._depth -= 1


def _both(outer: _Guard, inner: _Guard) -> _Guard:
    return outer if outer == inner else "gt"
