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
from verify.language.types import (
    BOOL,
    DICTS,
    INT,
    ITERATORS,
    REAL,
    SETS,
    STR,
    ListType,
    TupleType,
    Type,
    element_of,
    has_kind,
    is_same,
    is_vacant,
    items_of,
    kind_of,
)

_ORDERED = ("list", "tuple", "str")


def join(a: Type, b: Type) -> Type | None:
    """The narrowest type that holds values of both."""
    if (kind_of(a) == "optional") != (kind_of(b) == "optional"):
        return join(*(t if kind_of(t) == "optional" else ListType(t, "optional") for t in (a, b)))
    if isinstance(a, TupleType) and isinstance(b, TupleType) and len(a.items) == len(b.items):
        items = [item for item in map(join, a.items, b.items) if item is not None]
        return TupleType(tuple(items)) if len(items) == len(a.items) else None
    if isinstance(a, TupleType) or isinstance(b, TupleType):
        first, second = _of_any_length(a), _of_any_length(b)
        return join(first, second) if first and second else None
    if isinstance(a, ListType) and isinstance(b, ListType) and a.kind == b.kind:
        if a.vacant or b.vacant:
            return b if a.vacant else a
        element = join(a.element, b.element)
        return ListType(element, a.kind) if element else None
    if isinstance(a, ListType) or isinstance(b, ListType):
        return None
    if {a, b} == {INT, REAL}:
        return REAL
    return a if a == b else None


def _of_any_length(type_: Type) -> Type | None:
    if not isinstance(type_, TupleType):
        return type_ if kind_of(type_) == "tuple" else None
    if not type_.items:
        return ListType(INT, "tuple", vacant=True)
    common: Type | None = type_.items[0]
    for item in type_.items[1:]:
        common = common and join(common, item)
    return common and ListType(common, "tuple")


def fits(type_: Type, wanted: Type) -> bool:
    joined = join(wanted, type_)
    return joined is not None and (is_same(joined, wanted) or is_vacant(joined))


def common_type(types: Sequence[Type], span: Span, what: str) -> Type:
    common = types[0]
    _refuse_iterators(common, span)
    for type_ in types[1:]:
        _refuse_iterators(type_, span)
        joined = join(common, type_)
        if joined is None:
            cause = f"{what} must have one type, not {common} and {type_}"
            raise SourceError.at(span, cause + _hint(common, type_))
        common = joined
    return common


def storable(expr: Expr, span: Span) -> Expr:
    _refuse_iterators(expr.type, span)
    return expr


def _refuse_iterators(type_: Type, span: Span) -> None:
    """What is kept can be read twice, and the second time an iterator would be empty."""
    if has_kind(type_, ITERATORS):
        raise SourceError.at(span, "an iterator can be read only once; wrap it in `list(...)`")


def unify(exprs: Sequence[Expr], span: Span, what: str) -> tuple[Expr, ...]:
    """The expressions, converted to one type."""
    common = common_type([expr.type for expr in exprs], span, what)
    return tuple(_convert(expr, common) for expr in exprs)


def coerce(expr: Expr, wanted: Type, span: Span, what: str) -> Expr:
    if kind_of(wanted) != "optional" and not is_vacant(expr.type):
        expr = present(expr)
    if not fits(expr.type, wanted):
        cause = f"{what} must be {wanted}, not {expr.type}"
        raise SourceError.at(span, cause + _hint(wanted, expr.type))
    return _convert(expr, wanted)


def present(expr: Expr) -> Expr:
    """A value that may be None, in a place where None is an error."""
    if kind_of(expr.type) != "optional":
        return expr
    return Prim(element_of(expr.type), "index", (expr, Const(INT, 0)), span=expr.span)


def as_sequence(expr: Expr, span: Span, what: str) -> Expr:
    """The list of what a loop over `expr` yields. That of a set is still of the kind "set"."""
    expr = present(expr)
    match expr.type:
        case ListType(kind="str"):
            code = Var(INT, "_")
            letter = Display(STR, (code,))
            return Comprehension(ListType(STR), (For(code, expr),), letter, span=span)
        case ListType(kind="dict" | "Counter", element=pair, vacant=vacant):
            key, value = (Var(item, "_") for item in items_of(pair))
            keys = ListType(key.type, vacant=vacant)
            return Comprehension(keys, (For((key, value), expr),), key, span=span)
        case ListType():
            return expr
        case TupleType(items=()):
            return _convert(expr, ListType(INT, vacant=True))
        case TupleType(items=items):
            common = common_type(items, span, "the items of a tuple that is used as a list")
            return replace(_convert(expr, ListType(common)), span=span)
    raise SourceError.at(span, f"{what} needs a list, not {expr.type}")


def retyped(expr: Expr, type_: Type) -> Expr:
    """`expr` under a type that differs only in the kind of a list."""
    if is_same(expr.type, type_):
        return expr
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
        kinds = _ORDERED if ordered else (*_ORDERED, *SETS, *DICTS, "optional")
        return type_.kind in kinds and is_data(type_.element, ordered)
    return not ordered or type_ in (INT, REAL)


def require_hashable(type_: Type, span: Span, what: str) -> None:
    if not is_data(type_) or has_kind(type_, ("list", "set", *DICTS)):
        cause = f"{what} cannot be {type_}, which Python cannot hash; use a tuple or a frozenset"
        raise SourceError.at(span, cause)


def _convert(expr: Expr, wanted: Type) -> Expr:
    if is_same(expr.type, wanted):
        return expr
    if kind_of(wanted) == "optional" and kind_of(expr.type) != "optional":
        return Display(wanted, (_convert(expr, element_of(wanted)),), span=expr.span)
    if expr.type == wanted and not has_kind(wanted, ("optional",)):
        return retyped(expr, wanted)
    if isinstance(expr, IfElse):
        then, otherwise = _convert(expr.then, wanted), _convert(expr.otherwise, wanted)
        return replace(expr, type=wanted, then=then, otherwise=otherwise)
    if isinstance(expr.type, TupleType):
        whole = Var(expr.type, "_")
        items = expr.items if isinstance(expr, Display) else fields(whole)
        types = wanted.items if isinstance(wanted, TupleType) else [element_of(wanted)] * len(items)
        parts = Display(wanted, tuple(map(_convert, items, types)), span=expr.span)
        if isinstance(expr, Display):
            return parts
        return Let(wanted, whole, expr, parts, span=expr.span)
    if isinstance(wanted, ListType) and isinstance(expr.type, ListType):
        if isinstance(expr, Display):
            items = tuple(_convert(item, wanted.element) for item in expr.items)
            return replace(expr, type=wanted, items=items)
        if expr.type.vacant:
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
    if isinstance(a, ListType) and isinstance(b, ListType) and a.kind != b.kind and a == b:
        maker = a.kind if a.kind in ("tuple", *SETS) else "sorted" if b.kind in SETS else "list"
        return "" if "str" in (a.kind, b.kind) else f"; wrap it in `{maker}(...)`"
    return ""
