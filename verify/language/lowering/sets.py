"""Sets as ascending lists."""

import ast

from verify.language import build
from verify.language.checking.coercion import coerce, require_hashable, retyped, unify
from verify.language.source import NOWHERE, Span
from verify.language.tree import Comprehension, Expr, Filter, For, Op, Prim, Quantifier, Var
from verify.language.types import BOOL, Kind, ListType, element_of, is_vacant, kind_of

OPERATORS = (ast.BitOr, ast.BitAnd, ast.Sub, ast.BitXor)


def set_of(items: Expr, kind: Kind, span: Span) -> Expr:
    """For what `as_sequence` gives."""
    type_ = ListType(element_of(items.type), kind, is_vacant(items.type))
    require_hashable(type_.element, span, "an item of a set")
    if kind_of(items.type) in ("set", "frozenset") or type_.vacant:
        return retyped(items, type_)
    return Prim(type_, "distinct", (retyped(items, ListType(type_.element)),), span=span)


def combined(operator: type, left: Expr, right: Expr, span: Span) -> Expr:
    """As in Python, the result is a frozenset if the left side is one."""
    kind = kind_of(left.type) or "set"
    right = retyped(right, ListType(element_of(right.type), kind, is_vacant(right.type)))
    left, right = unify([left, right], span, "the two sets")
    type_ = left.type
    binds, (a, b) = build.named(left, right)

    def kept(items: Expr, others: Expr, among: bool) -> Expr:
        item = Var(element_of(type_), "_")
        found = build.test("in", item, others)
        test = Filter(found if among else build.test("not", found))
        return Comprehension(type_, (For(item, items), test), item, span=span)

    if operator in (ast.BitAnd, ast.Sub):
        return build.bound(binds, kept(a, b, operator is ast.BitAnd))
    parts = (a, b) if operator is ast.BitOr else (kept(a, b, False), kept(b, a, False))
    return build.bound(binds, Prim(type_, "distinct", (Prim(type_, "concat", parts),), span=span))


def combined_with_all(operator: type, first: Expr, family: Expr, span: Span) -> Expr:
    """`first.union(*family)`, and likewise `intersection` and `difference`."""
    member = Var(element_of(family.type), "_")
    item = Var(element_of(member.type), "_")
    if operator is not ast.BitAnd:
        items = Comprehension(ListType(item.type), (For(member, family), For(item, member)), item)
        return combined(operator, first, set_of(items, "set", span), span)
    binds, (sets,) = build.named(family)
    type_ = ListType(item.type, kind_of(first.type) or "set")
    everywhere = Quantifier(BOOL, True, (For(member, sets),), build.test("in", item, member))
    kept = For(item, coerce(first, type_, span, "the set")), Filter(everywhere)
    return build.bound(binds, Comprehension(type_, kept, item, span=span))


def compared(relation: Op, *sides: Expr, span: Span) -> Expr:
    binds, (a, b) = build.named(*sides)
    if relation in ("gt", "ge"):
        a, b = b, a
    if relation in ("le", "ge"):
        return build.bound(binds, _within(a, b, span))
    if relation in ("lt", "gt"):
        smaller = build.test("and", _within(a, b), build.test("not", _within(b, a)), span=span)
        return build.bound(binds, smaller)
    # The lists are then equal too, but the laws of sets are proved member by member.
    same = build.test("and", _within(a, b), _within(b, a))
    same = build.test("not", build.test("not", same), span=span)  # one conjunct, for the reports
    return build.bound(binds, same if relation == "eq" else build.test("not", same, span=span))


def _within(a: Expr, b: Expr, span: Span = NOWHERE) -> Expr:
    item = Var(element_of(a.type), "_")
    return Quantifier(BOOL, True, (For(item, a),), build.test("in", item, b), span=span)
