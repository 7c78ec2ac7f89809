"""A call to whatever gives it its meaning: a definition, a built-in function or a method."""

import ast
from collections.abc import Callable
from dataclasses import replace

from verify.language.checking import builtins, expressions
from verify.language.checking.coercion import present
from verify.language.checking.scope import (
    Argument,
    Builtin,
    ClaimName,
    Closure,
    Scope,
    Template,
    dotted,
)
from verify.language.lowering import (
    callees,
    closures,
    containers,
    counting,
    functions,
    iterators,
    numbers,
    strings,
)
from verify.language.lowering.operands import site_of
from verify.language.lowering.sites import Signature, Site
from verify.language.tree import Expr, Function
from verify.language.types import INT, kind_of


def call(node: ast.Call, scope: Scope) -> Expr:
    if search := counting.first_of(node, scope):
        return callees.called(closures.lifted(search, scope), [], scope.span(node), scope)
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


def _built_in() -> list[tuple[dict[str, Signature], Callable[[Site], Expr]]]:
    rooms = builtins, numbers, containers, strings, iterators
    return [(room.SIGNATURES, room.apply) for room in rooms]
