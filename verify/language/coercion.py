"""Which types fit together, and the conversions that make them equal."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from verify.language.source import SourceError, Span
from verify.language.tree import (
    Comprehension,
    Const,
    Display,
    Expr,
    Field,
    For,
    IfElse,
    Let,
    Prim,
    Var,
)
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, Type


def join(a: Type, b: Type) -> Type | None:
    """The narrowest type that holds values of both."""
    if isinstance(a, TupleType) and isinstance(b, TupleType) and len(a.items) == len(b.items):
        items = [item for item in map(join, a.items, b.items) if item is not None]
        return TupleType(tuple(items)) if len(items) == len(a.items) else None
    if isinstance(a, ListType) and isinstance(b, ListType):
        if {a.kind, b.kind} == {"empty", "list"}:
            return b if a.kind == "empty" else a
        element = join(a.element, b.element)
        return ListType(element, a.kind) if element and a.kind == b.kind else None
    if {a, b} == {INT, REAL}:
        return REAL
    return a if a == b else None


def unify(exprs: Sequence[Expr], span: Span, what: str) -> tuple[Expr, ...]:
    """The expressions, converted to one type."""
    common = exprs[0].type
    for expr in exprs[1:]:
        joined = join(common, expr.type)
        if joined is None:
            cause = f"{what} must have one type, not {common} and {expr.type}"
            raise SourceError.at(span, cause + _hint(common, expr.type))
        common = joined
    return tuple(_convert(expr, common) for expr in exprs)


def coerce(expr: Expr, wanted: Type, span: Span, what: str) -> Expr:
    if join(expr.type, wanted) != wanted:
        cause = f"{what} must be {wanted}, not {expr.type}"
        raise SourceError.at(span, cause + _hint(wanted, expr.type))
    return _convert(expr, wanted)


def as_sequence(expr: Expr, span: Span, what: str) -> Expr:
    """`expr` as something to iterate over: a tuple becomes a list."""
    if isinstance(expr.type, ListType):
        return expr
    if not isinstance(expr.type, TupleType) or not expr.type.items:
        raise SourceError.at(span, f"{what} needs a list, not {expr.type}")
    whole = Var(expr.type, "_")
    items = expr.items if isinstance(expr, Display) else fields(whole)
    items = unify(items, span, "the items of a tuple that is used as a list")
    listed = Display(ListType(items[0].type), items, span=span)
    return listed if isinstance(expr, Display) else Let(listed.type, whole, expr, listed, span=span)


def retyped(expr: Expr, type_: Type) -> Expr:
    """`expr` under a type that differs only in the kind of a list."""
    if not isinstance(expr, Var):
        return replace(expr, type=type_)
    same = Var(type_, "_")
    return Let(type_, same, expr, same, span=expr.span)


def fields(whole: Expr) -> tuple[Expr, ...]:
    items = whole.type.items if isinstance(whole.type, TupleType) else ()
    return tuple(Field(item, whole, i) for i, item in enumerate(items))


def is_data(type_: Type, ordered: bool = False) -> bool:
    """Whether CPython compares such values by their contents (with `<` too, if `ordered`)."""
    if isinstance(type_, TupleType):
        return all(is_data(item, ordered) for item in type_.items)
    if isinstance(type_, ListType):
        return type_.kind in ("list", "empty") and is_data(type_.element, ordered)
    return not (ordered and type_ == BOOL)


def _convert(expr: Expr, wanted: Type) -> Expr:
    if repr(expr.type) == repr(wanted):  # unlike `==`, this sees the kind of a list
        return expr
    if expr.type == wanted:
        return retyped(expr, wanted)
    if isinstance(expr, IfElse):
        then, otherwise = _convert(expr.then, wanted), _convert(expr.otherwise, wanted)
        return replace(expr, type=wanted, then=then, otherwise=otherwise)
    if isinstance(wanted, TupleType):
        if isinstance(expr, Display):
            return replace(expr, type=wanted, items=tuple(map(_convert, expr.items, wanted.items)))
        whole = Var(expr.type, "_")
        parts = Display(wanted, tuple(map(_convert, fields(whole), wanted.items)))
        return Let(wanted, whole, expr, parts, span=expr.span)
    if isinstance(wanted, ListType) and isinstance(expr.type, ListType):
        if isinstance(expr, Display):
            items = tuple(_convert(item, wanted.element) for item in expr.items)
            return replace(expr, type=wanted, items=items)
        if expr.type.kind == "empty":
            return Let(wanted, Var(expr.type, "_"), expr, Display(wanted, ()), span=expr.span)
        item = Var(expr.type.element, "_")
        converted = _convert(item, wanted.element)
        return Comprehension(wanted, (For(item, expr),), converted, span=expr.span)
    if isinstance(expr, Const):
        return Const(REAL, Fraction(expr.value), span=expr.span)
    return Prim(REAL, "real", (expr,), span=expr.span)


def _hint(a: Type, b: Type) -> str:
    if BOOL in (a, b) and (INT in (a, b) or REAL in (a, b)):
        return "; a bool is not a number here, so write `1 if ... else 0` or `... != 0`"
    if (a, b) == (INT, REAL):
        return "; `/` gives a Real, and `//` an int"
    if isinstance(a, ListType) and isinstance(b, ListType) and a.kind != b.kind:
        return "; wrap it in `list(...)`" if a.element == b.element else ""
    return ""
