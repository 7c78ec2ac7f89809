"""Sums and products as lists of parts, which can be moved from one side to the other."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce

from verify.language import build
from verify.language.tree import Const, Expr, Op, Prim
from verify.language.types import INT, REAL, Type
from verify.search.keys import HIGHEST_POWER, MIRRORED, Number, key, multiset
from verify.search.terms import OPPOSITES, as_real, is_op, op


@dataclass
class Sum:
    """Products with their coefficients. The constant is that of the empty product."""

    type: Type
    parts: dict[Hashable, tuple[tuple[Expr, ...], Number]] = field(default_factory=dict)

    def add(self, term: Expr, times: Number = 1) -> "Sum":
        if isinstance(term, Prim) and term.op in ("add", "sub"):
            return self.add(term.args[0], times).add(
                term.args[1], times if term.op == "add" else -times
            )
        found, scale = factors(term)
        if len(found) == 1 and is_op(found[0], "add", "sub"):
            return self.add(found[0], times * scale)
        return self.plus(found, times * scale)

    def plus(self, product: tuple[Expr, ...], times: Number) -> "Sum":
        name = multiset(map(key, product))
        self.parts[name] = product, times + self.parts.get(name, ((), 0))[1]
        if not self.parts[name][1]:
            del self.parts[name]
        return self

    def over(self, divisor: Number = 1) -> Expr | None:
        """The sum as an expression, unless dividing it leaves a fraction among integers."""
        total: Expr | None = None
        parts = [
            (product, c if divisor == 1 else Fraction(c) / divisor)
            for product, c in self.parts.values()
        ]
        for product, c in sorted(parts, key=lambda part: (part[1] < 0, not part[0])):
            if self.type == INT and c.denominator != 1:
                return None
            shown = -c if total and c < 0 else c
            number = build.literal(shown if self.type == REAL else int(shown), self.type)
            term = multiplied(product if product and shown == 1 else (number, *product))
            total = op("add" if c > 0 else "sub", total, term) if total else term
        return total or build.literal(0, self.type)


def factors(term: Expr) -> tuple[tuple[Expr, ...], Number]:
    """Those that are not plain numbers, and the product of those that are."""
    match term:
        case Const(value=value):
            return (), value
        case Prim(op="neg", args=(inner,)):
            found, scale = factors(inner)
            return found, -scale
        case Prim(op="mul", args=(a, b)):
            (first, scale), (second, more) = factors(a), factors(b)
            return first + second, scale * more
        case Prim(op="pow" | "rpow", args=(base, Const(value=n))) if n in range(HIGHEST_POWER + 1):
            found, scale = factors(base)
            return found * int(n), scale ** int(n)
        case Prim(op="real", args=(Prim(op="add" | "sub" | "mul" | "neg") as inner,)):
            return factors(Prim(REAL, inner.op, tuple(map(as_real, inner.args))))
    return (term,), 1


def multiplied(product: Iterable[Expr]) -> Expr:
    return reduce(partial(op, "mul"), product)


def is_arithmetic(term: Expr) -> bool:
    return term.type in (INT, REAL) and (is_op(term, "add", "sub") or factors(term)[0] != (term,))


def solved_for(fact: Expr, term: Expr) -> tuple[Op, Expr] | None:
    """A comparison as `term <op> other`, wherever the term stands in it."""
    if not (isinstance(fact, Prim) and fact.op in OPPOSITES):
        return None
    left, right = fact.args
    if key(term) in (key(left), key(right)):
        return (fact.op, right) if key(term) == key(left) else (MIRRORED[fact.op], left)
    if left.type != term.type or term.type not in (INT, REAL):
        return None
    gap = Sum(term.type).add(left).add(right, -1)
    _, times = gap.parts.pop(multiset([key(term)]), ((), 0))
    other = gap.over(-times) if times else None
    return (fact.op if times > 0 else MIRRORED[fact.op], other) if other else None
