"""The types of Python's operators."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from verify.language import build
from verify.language.checking.coercion import (
    as_sequence,
    coerce,
    fields,
    is_data,
    present,
    require_hashable,
    retyped,
    unify,
)
from verify.language.lowering import sets
from verify.language.source import SourceError, Span
from verify.language.tree import (
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Filter,
    For,
    Let,
    Op,
    Prim,
    Quantifier,
    Var,
)
from verify.language.types import (
    BOOL,
    DICTS,
    INT,
    ITERATORS,
    NONE,
    REAL,
    SETS,
    Kind,
    ListType,
    TupleType,
    Type,
    element_of,
    has_kind,
    is_same,
    is_vacant,
    kind_of,
    mapped,
    parts_of,
)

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
    return present(expr) if present(expr).type == REAL else coerce(present(expr), INT, span, what)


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
    left, right = present(left), present(right)
    if kind is ast.Add and isinstance(left.type, TupleType) and isinstance(right.type, TupleType):
        a, b = Var(left.type, "_"), Var(right.type, "_")
        return build.at([a, b], [left, right], build.tuple_of(fields(a) + fields(b), span))
    if kind is ast.Add and is_sequence(left) and is_sequence(right):
        parts = unify([left, right], span, "lists that are joined")
        return Prim(parts[0].type, "concat", parts, span=span)
    if kind is ast.Mult and (is_sequence(left) or is_sequence(right)):
        items, times = (left, right) if is_sequence(left) else (right, left)
        items = of_any_length(items, span)
        return Prim(items.type, "repeat", (items, coerce(times, INT, span, "a count")), span=span)
    if kind in sets.OPERATORS and kind_of(left.type) in SETS and kind_of(right.type) in SETS:
        return sets.combined(kind, left, right, span)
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
    if isinstance(op, ast.Is | ast.IsNot):
        if not is_same(right.type, NONE):
            raise SourceError.at(span, "`is` is not part of the language; write `==`")
        op = ast.Eq() if isinstance(op, ast.Is) else ast.NotEq()
    relation = _COMPARISONS[type(op)]
    ordered = relation not in ("eq", "ne")
    if ordered:
        left, right = present(left), present(right)
    sides = alike([left, right], span, "the two sides")
    if kind_of(sides[0].type) in SETS:
        return sets.compared(relation, *sides, span=span)
    require_data(sides[0], span, ordered)
    return build.test(relation, *(_by_content(side) for side in sides), span=span)


def alike(exprs: Sequence[Expr], span: Span, what: str) -> tuple[Expr, ...]:
    """As `unify`, for values that are only compared: there a frozenset is a set."""

    def thawed(type_: Type) -> Type:
        frozen = kind_of(type_) == "frozenset"
        return replace(type_, kind="set") if frozen and isinstance(type_, ListType) else type_

    if any(has_kind(expr.type, ("set",)) for expr in exprs):
        exprs = [retyped(expr, mapped(expr.type, thawed)) for expr in exprs]
    return unify(exprs, span, what)


def _by_content(expr: Expr) -> Expr:
    """Equal dicts may list their keys in different orders, and equal Counters differ in zeros."""
    if not has_kind(expr.type, DICTS):
        return expr
    if isinstance(expr.type, TupleType):
        whole = Var(expr.type, "_")
        parts = build.tuple_of([_by_content(part) for part in fields(whole)])
        return Let(parts.type, whole, expr, parts, span=expr.span)
    item = Var(element_of(expr.type), "_")
    clauses: list[Clause] = [For(item, expr)]
    if kind_of(expr.type) == "Counter":
        clauses.append(Filter(build.test("ne", fields(item)[1], build.integer(0))))
    type_ = ListType(item.type)
    items = Comprehension(type_, tuple(clauses), _by_content(item), span=expr.span)
    return Prim(type_, "sorted", (items,), span=expr.span) if kind_of(expr.type) in DICTS else items


def require_data(expr: Expr, span: Span, ordered: bool) -> None:
    if not is_data(expr.type):
        raise SourceError.at(span, f"{expr.type} cannot be compared; wrap it in `list(...)`")
    if not is_data(expr.type, ordered):
        why = ", since a bool is not a number here" if BOOL in parts_of(expr.type) else ""
        raise SourceError.at(span, f"{expr.type} has no order{why}")


def truth(expr: Expr, span: Span) -> Expr:
    """`expr` as the test of an `if`: as in Python, a number or a collection may stand there."""
    if expr.type in (INT, REAL):
        return compare(ast.NotEq(), expr, build.integer(0), span)
    if kind_of(expr.type) == "optional":
        item = Var(element_of(expr.type), "_")
        return Quantifier(BOOL, False, (For(item, expr),), truth(item, span), span=span)
    if isinstance(expr.type, TupleType):
        return Let(BOOL, Var(expr.type, "_"), expr, Const(BOOL, bool(expr.type.items)), span=span)
    if isinstance(expr.type, ListType) and expr.type.kind not in (*ITERATORS, "domain"):
        return build.test("ne", build.length(expr), build.integer(0), span=span)
    return coerce(expr, BOOL, span, "a condition")


def is_generator(expr: Expr) -> bool:
    return isinstance(expr, Comprehension) and kind_of(expr.type) == "iterator"


def loop_over(items: Expr) -> tuple[tuple[Clause, ...], Expr]:
    """Clauses that go through a list, and its item. A generator stays lazy."""
    if isinstance(items, Comprehension) and is_generator(items):
        return items.clauses, items.element
    item = Var(element_of(items.type), "_")
    return (For(item, items),), item


def is_sequence(expr: Expr) -> bool:
    """Whether it can be joined and repeated."""
    return isinstance(expr.type, TupleType) or kind_of(expr.type) in ("list", "tuple", "str")


def of_any_length(expr: Expr, span: Span) -> Expr:
    """A tuple as a `tuple[T, ...]`; anything else as it is."""
    if not isinstance(expr.type, TupleType):
        return expr
    return listed(as_sequence(expr, span, "a tuple"), "tuple")


def listed(items: Expr, kind: Kind = "list") -> Expr:
    """`list(items)`, for what `as_sequence` gives."""
    return retyped(items, ListType(element_of(items.type), kind, is_vacant(items.type)))


def read_in_part(items: Expr, span: Span) -> Expr:
    """For a reader that may stop early, and so never meet an error that comes later."""
    for clause in loop_over(items)[0]:
        if isinstance(clause, For) and kind_of(clause.items.type) == "stream":
            raise SourceError.at(span, "this iterator must be read whole; wrap it in `list(...)`")
    return items


def _membership(item: Expr, items: Expr, span: Span) -> Expr:
    read_in_part(items, span)
    if kind_of(items.type) == "domain":
        raise SourceError.at(span, "an unbounded domain serves only `any`, `all` and `pick`")
    if is_generator(items) or has_kind(item.type, DICTS):
        sought = Var(item.type, "_")  # a generator is read only as far as the first match
        clauses, element = loop_over(items)
        same = compare(ast.Eq(), sought, element, span)
        return Let(BOOL, sought, item, Quantifier(BOOL, False, clauses, same), span=span)
    if kind_of(items.type) in SETS and kind_of(item.type) != "set":
        require_hashable(item.type, span, "what is sought in a set")
    plain = items if kind_of(items.type) in SETS and items.type == ListType(item.type) else None
    try:
        one, items = alike([Display(ListType(item.type), (item,)), listed(items)], span, "")
    except SourceError:
        cause = f"{item.type} cannot be in a list of {element_of(items.type)}"
        raise SourceError.at(span, cause) from None
    assert isinstance(one, Display)
    require_data(one.items[0], span, ordered=False)
    same_items = plain is not None and plain.type == items.type
    return build.test("in", one.items[0], plain if plain and same_items else items, span=span)
