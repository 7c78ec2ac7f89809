"""The arguments of a call, each as a value, a function or a game."""

import ast

from verify.language.checking import expressions
from verify.language.checking.coercion import as_sequence, fields
from verify.language.checking.scope import (
    Builtin,
    Closure,
    Operand,
    Scope,
    dotted,
)
from verify.language.lowering import (
    closures,
)
from verify.language.lowering.sites import Site, Spread, note_order
from verify.language.source import Span
from verify.language.tree import Display, Expr
from verify.language.types import TupleType, kind_of

_ANY_ORDER = ("sorted", "len", "sum", "min", "max", "set", "frozenset")


def site_of(node: ast.Call, scope: Scope, callee: Closure | None = None) -> Site:
    name = callee.code.name if callee and isinstance(callee.code, Builtin) else ""
    args: list[Operand | Spread] = []
    places: dict[int | str, Span] = {}
    for arg in node.args:
        places[len(args)] = scope.span(arg)
        if isinstance(arg, ast.Starred):
            args += _spread(expressions.iterable(arg.value, scope), scope.span(node), scope)
        else:
            plain = name in _ANY_ORDER and len(node.args) == 1 and not node.keywords
            written = _without_list(arg, scope) if plain else arg
            args.append(closures.operand(written, scope, unbounded=name in ("any", "all")))
    options: dict[str, Operand] = {}
    for keyword in node.keywords:
        key = keyword.arg or "**"
        if key in options:
            raise scope.error(keyword, f"`{dotted(node.func)}` is given `{key}` twice")
        options[key], places[key] = closures.operand(keyword.value, scope), scope.span(keyword)
    return Site(name or dotted(node.func), args, options, scope.span(node), scope, places)


def _spread(items: Expr, span: Span, scope: Scope) -> list[Operand | Spread]:
    if isinstance(items.type, TupleType) and items.type.items:
        return list(items.items if isinstance(items, Display) else fields(items))
    note_order(items, span, scope)
    return [Spread(as_sequence(items, span, "`*`"))]


def _without_list(node: ast.expr, scope: Scope) -> ast.expr:
    """`sorted(list(s))` does not take the first of a set, as `list(s)` alone would."""
    if isinstance(node, ast.Call) and scope.builtin_called(node) == "list" and len(node.args) == 1:
        inner = node.args[0]
        named = scope.resolve(inner) if isinstance(inner, ast.Name) else None
        is_set = isinstance(named, Expr) and kind_of(named.type) in ("set", "frozenset")
        if not node.keywords and (is_set or scope.builtin_called(inner) in ("set", "frozenset")):
            return inner
    return node
