"""The types of Python's operators."""

import ast

from verify.language import build
from verify.language.coercion import as_sequence, coerce, fields, is_data, join, retyped, unify
from verify.language.source import SourceError, Span
from verify.language.tree import (
    Comprehension,
    Const,
    Expr,
    Let,
    Op,
    Prim,
    Quantifier,
    Var,
)
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, element_of

_RING: dict[type, Op] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_ON_INTS: dict[type, Op] = {
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.BitAnd: "bitand",
    ast.BitOr: "bitor",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.RShift: "shr",
}
_ON_BOOLS: dict[type, Op] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "ne"}
_COMPARISONS: dict[type, Op] = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}


def number(expr: Expr, span: Span, what: str = "an operand") -> Expr:
    return expr if expr.type == REAL else coerce(expr, INT, span, what)


def unary(op: ast.unaryop, operand: Expr, span: Span) -> Expr:
    if isinstance(op, ast.Invert):
        inverted = (build.integer(-1), coerce(operand, INT, span, "the operand of `~`"))
        return Prim(INT, "sub", inverted, span=span)
    operand = number(operand, span)
    if isinstance(op, ast.UAdd):
        return operand
    if isinstance(operand, Const):
        return Const(operand.type, -operand.value, span=span)
    return Prim(operand.type, "neg", (operand,), span=span)


def binary(op: ast.operator, left: Expr, right: Expr, span: Span) -> Expr:
    kind = type(op)
    if kind is ast.Add and _is_list(left) and _is_list(right):
        parts = unify([left, right], span, "lists that are joined")
        return Prim(parts[0].type, "concat", parts, span=span)
    if kind is ast.Mult and (_is_list(left) or _is_list(right)):
        items, times = (left, right) if _is_list(left) else (right, left)
        return Prim(items.type, "repeat", (items, coerce(times, INT, span, "a count")), span=span)
    if kind is ast.Add and isinstance(left.type, TupleType) and isinstance(right.type, TupleType):
        a, b = Var(left.type, "_"), Var(right.type, "_")
        return build.at([a, b], [left, right], build.tuple_of(fields(a) + fields(b), span))
    if kind in _ON_BOOLS and left.type == right.type == BOOL:
        a, b = Var(BOOL, "_"), Var(BOOL, "_")  # unlike `and`, `&` evaluates both sides
        return build.at([a, b], [left, right], build.test(_ON_BOOLS[kind], a, b, span=span))
    if kind is ast.BitXor and REAL in (left.type, right.type):
        raise SourceError.at(span, "`^` is xor, on ints; a power is written `**`")
    if kind in _ON_INTS:
        ints = tuple(coerce(side, INT, span, "an operand") for side in (left, right))
        return Prim(INT, _ON_INTS[kind], ints, span=span)
    sides = unify([number(left, span), number(right, span)], span, "operands")
    if kind in _RING:
        return Prim(sides[0].type, _RING[kind], sides, span=span)
    if kind is ast.Pow:
        return Prim(sides[0].type, "pow" if sides[0].type == INT else "rpow", sides, span=span)
    if kind is ast.Div:
        return Prim(REAL, "div", tuple(coerce(s, REAL, span, "") for s in sides), span=span)
    raise SourceError.at(span, "this operator is not part of the language")


def compare(op: ast.cmpop, left: Expr, right: Expr, span: Span) -> Expr:
    if isinstance(op, ast.In | ast.NotIn):
        found = _membership(left, as_sequence(right, span, "`in`"), span)
        return found if isinstance(op, ast.In) else build.test("not", found, span=span)
    if type(op) not in _COMPARISONS:
        raise SourceError.at(span, "`is` is not part of the language; write `==`")
    sides = unify([left, right], span, "the two sides")
    require_data(sides[0], span, ordered=not isinstance(op, ast.Eq | ast.NotEq))
    return build.test(_COMPARISONS[type(op)], *sides, span=span)


def require_data(expr: Expr, span: Span, ordered: bool) -> None:
    if not is_data(expr.type):
        raise SourceError.at(span, f"{expr.type} cannot be compared; wrap it in `list(...)`")
    if not is_data(expr.type, ordered):
        raise SourceError.at(span, f"{expr.type} has no order, since a bool is not a number here")


def truth(expr: Expr, span: Span) -> Expr:
    """`expr` as the test of an `if`: as in Python, a number or a list may stand there."""
    if expr.type in (INT, REAL):
        return compare(ast.NotEq(), expr, build.integer(0), span)
    if _is_list(expr):
        return build.test("ne", Prim(INT, "len", (expr,)), build.integer(0), span=span)
    return coerce(expr, BOOL, span, "a condition")


def is_generator(expr: Expr) -> bool:
    return isinstance(expr, Comprehension) and not _is_list(expr)


def listed(items: Expr) -> Expr:
    """`list(items)`."""
    return items if _is_list(items) else retyped(items, ListType(element_of(items.type)))


def _membership(item: Expr, items: Expr, span: Span) -> Expr:
    if isinstance(items, Comprehension) and is_generator(items):
        sought = Var(item.type, "_")  # a generator is read only as far as the first match
        same = compare(ast.Eq(), sought, items.element, span)
        return Let(BOOL, sought, item, Quantifier(BOOL, False, items.clauses, same), span=span)
    if not isinstance(items.type, ListType) or items.type.kind == "domain":
        raise SourceError.at(span, "an unbounded domain serves only `any`, `all` and `pick`")
    common = item.type if items.type.kind == "empty" else join(item.type, items.type.element)
    if common is None:
        raise SourceError.at(span, f"{item.type} cannot be in a list of {items.type.element}")
    item = coerce(item, common, span, "the item")
    items = coerce(listed(items), ListType(common), span, "the list")
    require_data(item, span, ordered=False)
    return build.test("in", item, items, span=span)


def _is_list(expr: Expr) -> bool:
    return isinstance(expr.type, ListType) and expr.type.kind in ("list", "empty")
