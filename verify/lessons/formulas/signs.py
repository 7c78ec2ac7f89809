"""Whether an int is plainly 0 or more, by linear bounds.

It only chooses between two translations that agree wherever both are defined, such as `2 ** n`
on ints and on reals. A wrong yes would leave a formula undefined, and so could prove nothing.
"""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias

from verify.frozen import frozen
from verify.language.tree import Call, Const, Expr, Prim
from verify.language.types import INT

# The coefficient of each unknown; that of None is the constant.
Linear: TypeAlias = dict[Expr | None, Fraction]

_BOUNDS_COMBINED = 3
_BOUNDS_KEPT = 24


@frozen
class Bounds:
    values: Mapping[Expr, int]  # of the parameters that the lesson fixes
    facts: tuple[Linear, ...] = ()  # each is 0 or more

    def assuming(self, condition: Expr) -> "Bounds":
        if not (isinstance(condition, Prim) and condition.op in ("le", "lt", "ge", "gt", "eq")):
            return self
        if condition.args[0].type != INT:
            return self
        small, large = map(self._linear, condition.args[:: -1 if condition.op[0] == "g" else 1])
        gap = _plus(large, small, -1)
        facts = [_plus(gap, {None: Fraction(1)}, -1) if condition.op in ("lt", "gt") else gap]
        facts += [_plus({}, gap, -1)] if condition.op == "eq" else []
        return replace(self, facts=(*self.facts, *facts)[-_BOUNDS_KEPT:])

    def at_least(self, expr: Expr, least: int) -> bool:
        return self._follows(
            _plus(self._linear(expr), {None: Fraction(least)}, -1), _BOUNDS_COMBINED
        )

    def _follows(self, goal: Linear, steps: int) -> bool:
        unknown = next((key for key in goal if key is not None), None)
        if unknown is None:
            return goal.get(None, 0) >= 0
        if goal[unknown] > 0 and self._is_natural(unknown):
            return self._follows({k: c for k, c in goal.items() if k is not unknown}, steps)
        return steps > 0 and any(
            self._follows(_plus(goal, fact, -goal[unknown] / fact[unknown]), steps - 1)
            for fact in self.facts
            if fact.get(unknown, 0) * goal[unknown] > 0
        )

    def _is_natural(self, expr: Expr) -> bool:
        match expr:
            case Prim(op="abs" | "gcd") | Prim(op="pow", args=(_, Const(value=2))):
                return True
            case Prim(op="pow", args=(operand, _)) | Prim(op="mod", args=(_, operand)):
                return self.at_least(operand, 0)
            case Prim(op="mul" | "floordiv" | "least" | "greatest", args=args):
                return all(self.at_least(arg, 0) for arg in args)
        return isinstance(expr, Call) and expr.function.name in ("comb", "factorial")

    def _linear(self, expr: Expr) -> Linear:
        match expr:
            case Const(value=value):
                return {None: Fraction(value)}
            case Prim(op="neg", args=(operand,)):
                return _plus({}, self._linear(operand), -1)
            case Prim(op="add" | "sub", args=(left, right)):
                return _plus(self._linear(left), self._linear(right), 1 if expr.op == "add" else -1)
            case Prim(op="mul", args=(Const(value=value), other) | (other, Const(value=value))):
                return _plus({}, self._linear(other), value)
        return {None: Fraction(self.values[expr])} if expr in self.values else {expr: Fraction(1)}


def _plus(left: Linear, right: Linear, times: int | Fraction) -> Linear:
    total = {key: left.get(key, 0) + times * right.get(key, 0) for key in left | right}
    return {key: Fraction(coefficient) for key, coefficient in total.items() if coefficient}
