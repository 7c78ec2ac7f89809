"""A call to whatever gives it its meaning: a definition, a built-in function or a method."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace

from verify.language import builtins, expressions
from verify.language.coercion import as_sequence, fields, present, storable
from verify.language.lowering import (
    closures,
    containers,
    counting,
    functions,
    iterators,
    numbers,
    strings,
)
from verify.language.lowering.sites import Signature, Site, Spread, note_order
from verify.language.scope import (
    Argument,
    Builtin,
    ClaimName,
    Closure,
    Operand,
    Scope,
    Template,
    dotted,
)
from verify.language.source import Span
from verify.language.tree import Display, Expr, Function
from verify.language.types import INT, TupleType, kind_of

_ANY_ORDER = ("sorted", "len", "sum", "min", "max", "set", "frozenset")


def call(node: ast.Call, scope: Scope) -> Expr:
    if search := counting.first_of(node, scope):
        return called(closures.lifted(search, scope), [], scope.span(node), scope)
    callee = closures.closure(node.func, scope)
    if callee is None and isinstance(scope.resolve(node.func), ClaimName | Argument):
        raise scope.error(node, "a claim or an argument has no value; call it as a step of a proof")
    if callee:
        return applied(callee, site_of(node, scope, callee))
    if not isinstance(node.func, ast.Attribute) or scope.resolve(node.func) is not None:
        raise scope.error(node, f"`{dotted(node.func)}` cannot be called here")
    owner = present(expressions.value(node.func.value, scope))
    site = replace(site_of(node, scope), name=node.func.attr)
    if owner.type == INT:
        return numbers.method(owner, site)
    return (strings.method if kind_of(owner.type) == "str" else containers.method)(owner, site)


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


def applied(callee: Closure, site: Site) -> Expr:
    match callee.code:
        case Function() as function:
            return functions.call(function, callee.values, site)
        case Template() as template:
            return functions.call_template(template, callee.values, site)
        case Builtin(name):
            for signatures, apply in _built_in():
                if name in signatures:
                    site.check(signatures[name])
                    return apply(replace(site, name=name))
    if callee.code == Builtin("count"):
        raise site.error(
            "`count` has no end: it serves a `for`, or `next(x for x in count() if ...)`"
        )
    raise site.error(f"`{site.name}` cannot be called here")


def called(callee: Closure, args: Sequence[Expr], span: Span, scope: Scope) -> Expr:
    """The value of a function that was passed as an argument."""
    result = applied(callee, Site(functions.function_name(callee), args, {}, span, scope))
    return storable(result, span)


def _built_in() -> list[tuple[dict[str, Signature], Callable[[Site], Expr]]]:
    rooms = builtins, numbers, containers, strings, iterators
    return [(room.SIGNATURES, room.apply) for room in rooms]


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
