"""Expressions that know their own text and value, written as a person would write them."""

import operator
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import TypeAlias

from verify.frozen import unique

Point: TypeAlias = tuple[int, ...]
Table: TypeAlias = Mapping[Point, int]  # all numbers, or all truth values


class Binding(IntEnum):
    """How tightly the outermost operator of a formula holds its operands."""

    CHOICE, OR, AND, TEST, BITS, SUM, PRODUCT, ATOM = range(8)


@unique
class Formula:
    source: str  # an expression of the claim language
    at: Callable[[Point], int]
    binding: Binding = Binding.ATOM
    is_bounded: bool = False  # it has few values, and the table shows them all
    is_truth: bool = False  # it is a variable that is True or False
    sides: tuple[str, str] | None = None  # if it is a difference
    weight: int = 1  # if it is a line, the product of its coefficients

    def __len__(self) -> int:
        return len(self.source)

    def within(self, binding: int) -> str:
        return self.source if self.binding >= binding else f"({self.source})"

    def misses(self, table: Table) -> list[Point]:
        return [point for point, value in table.items() if self._value(point) != value]

    def _value(self, point: Point) -> int | None:
        try:
            return self.at(point)
        except (ZeroDivisionError, IndexError):
            return None


# Each operator, how tightly it binds, and how tightly its left and right operands must.
_OPERATORS: dict[str, tuple[Callable[[int, int], int], Binding, Binding, Binding]] = {
    "+": (operator.add, Binding.SUM, Binding.SUM, Binding.PRODUCT),
    "-": (operator.sub, Binding.SUM, Binding.SUM, Binding.PRODUCT),
    "*": (operator.mul, Binding.PRODUCT, Binding.ATOM, Binding.ATOM),
    "%": (operator.mod, Binding.PRODUCT, Binding.ATOM, Binding.ATOM),
    "//": (operator.floordiv, Binding.PRODUCT, Binding.ATOM, Binding.ATOM),
    "^": (operator.xor, Binding.BITS, Binding.ATOM, Binding.ATOM),
    "&": (operator.and_, Binding.BITS, Binding.ATOM, Binding.ATOM),
}
_TESTS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, ">=": operator.ge}
_MIRRORED = {"<": ">", ">=": "<="}
_RUN = 3  # numbers in a row that are still listed


def constant(value: int) -> Formula:
    return Formula(str(value), lambda _: value, is_bounded=True)


def variable(name: str, place: int, is_bounded: bool, is_truth: bool) -> Formula:
    return Formula(name, operator.itemgetter(place), is_bounded=is_bounded, is_truth=is_truth)


def applied(x: Formula, sign: str, operand: Formula | int) -> Formula:
    y = constant(operand) if isinstance(operand, int) else operand
    apply, binding, left, right = _OPERATORS[sign]
    goes_on = sign == "^" and x.binding == binding and "&" not in x.source
    texts = x.source if goes_on else x.within(left), y.within(right)
    first, second = x.at, y.at
    return Formula(
        f" {sign} ".join(texts),
        lambda p: apply(first(p), second(p)),
        binding,
        is_bounded=y.is_bounded and (x.is_bounded or sign == "%"),
        sides=texts if sign == "-" else None,
        weight=x.weight * y.weight if binding == Binding.SUM else 1,
    )


def times(factor: int, x: Formula) -> Formula:
    return x if factor == 1 else replace(applied(constant(factor), "*", x), weight=factor)


def plus(x: Formula, offset: int) -> Formula:
    if not offset:
        return x
    return replace(applied(x, "+" if offset > 0 else "-", abs(offset)), sides=None)


def called(function: Callable[..., int], *args: Formula) -> Formula:
    """`min`, `max` or `abs`."""
    return Formula(
        f"{function.__name__}({', '.join(x.source for x in args)})",
        lambda p: function(*[x.at(p) for x in args]),
        is_bounded=all(x.is_bounded for x in args),
    )


def compared(x: Formula, sign: str, value: int) -> Formula:
    test, source = _TESTS[sign], f"{x.source} {sign} {value}"
    if x.is_truth:
        source = x.source if test(1, value) else f"not {x.source}"
    elif x.sides:
        (left, right), gap = x.sides, value
        if gap == 1 and sign in _MIRRORED:
            sign, gap = "<=" if sign == "<" else ">", 0
        elif gap < 0:
            left, right, gap, sign = right, left, -gap, _MIRRORED.get(sign, sign)
        source = f"{left} {sign} {right}{f' + {gap}' if gap else ''}"
    return Formula(source, lambda p: test(x.at(p), value), Binding.TEST)


def among(x: Formula, values: Collection[int], inside: bool = True) -> Formula:
    members, listed = set(values), sorted(values)
    if len(listed) <= 1:
        return compared(x, "==" if inside else "!=", *listed) if listed else constant(not inside)
    source = f"{x.source} {'in' if inside else 'not in'} {listed}"
    if inside and len(listed) > _RUN and listed[-1] - listed[0] == len(listed) - 1:
        source = f"{listed[0]} <= {x.source} <= {listed[-1]}"
    return Formula(source, lambda p: (x.at(p) in members) == inside, Binding.TEST)


def one_of(x: Formula, values: Collection[int], possible: Collection[int]) -> Formula:
    """The shortest test for some of the values that `x` can have."""
    others = set(possible) - set(values)
    if not (values and others):
        return constant(bool(values))
    tests = [among(x, values), among(x, others, inside=False)]
    if max(values) < min(others):
        tests.append(compared(x, "<", min(others)))
    if min(values) > max(others):
        tests.append(compared(x, ">=", min(values)))
    # A short list says more than what it leaves out.
    return tests[0] if len(values) == 1 else min(tests, key=len)


def at_points(axes: Sequence[Formula], points: Iterable[Point], inside: bool = True) -> Formula:
    listed = sorted({tuple(x.at(p) for x in axes) for p in points})
    if len(axes) == 1 or not listed:
        return among(axes[0], [value for value, *_ in listed], inside)
    names, members = f"({', '.join(x.source for x in axes)})", set(listed)
    source = f"{names} {'in' if inside else 'not in'} {listed}"
    if len(listed) == 1 and inside:
        return both(*(compared(x, "==", n) for x, n in zip(axes, listed[0], strict=True)))
    if len(listed) == 1:
        source = f"{names} != {listed[0]}"
    return Formula(
        source, lambda p: (tuple([x.at(p) for x in axes]) in members) == inside, Binding.TEST
    )


def looked_up(values: Sequence[int], index: Formula) -> Formula:
    return Formula(f"{list(values)}[{index.source}]", lambda p: values[index.at(p)])


def both(*parts: Formula) -> Formula:
    return _joined(parts, all, Binding.AND)


def either(*parts: Formula) -> Formula:
    return _joined(parts, any, Binding.OR)


def _joined(
    parts: Sequence[Formula], join: Callable[[Iterable[int]], bool], binding: Binding
) -> Formula:
    neutral = join(())
    kept = [part for part in parts if part.source != str(neutral)]
    if any(part.source == str(not neutral) for part in kept):
        return constant(not neutral)
    if len(kept) <= 1:
        return kept[0] if kept else constant(neutral)
    texts = (part.source if part.binding == binding else part.within(Binding.TEST) for part in kept)
    source = f" {binding.name.lower()} ".join(texts)
    return Formula(source, lambda p: join(part.at(p) for part in kept), binding)


def chosen(test: Formula, then: Formula, otherwise: Formula) -> Formula:
    if then.source == otherwise.source:
        return then
    if otherwise.source == "False":
        return both(test, then)
    if then.source == "True":
        return either(test, otherwise)
    return Formula(
        f"{then.within(Binding.OR)} if {test.source} else {otherwise.source}",
        lambda p: then.at(p) if test.at(p) else otherwise.at(p),
        Binding.CHOICE,
    )
