"""Strings and ties to a lesson, which appear only as options, labels and paths."""

import ast

from verify.language.checking.scope import Scope, Ties, arguments_of
from verify.language.claims import Quote, Table


def text(node: ast.expr, scope: Scope, what: str) -> str:
    found = node.value if isinstance(node, ast.Constant) else scope.resolve(node)
    if not isinstance(found, str) or not found.strip():
        raise scope.error(node, f"{what} must be a string that is not empty")
    # A lone surrogate, from an escape such as "\ud800", could not be written to any report.
    return found.encode(errors="replace").decode()


def is_tie(node: ast.expr, scope: Scope) -> bool:
    if isinstance(node, ast.List | ast.Tuple):
        return bool(node.elts) and is_tie(node.elts[0], scope)
    named = scope.resolve(node)
    return isinstance(named, tuple) or scope.builtin_called(node) in ("quote", "table")


def ties(node: ast.expr, scope: Scope) -> Ties:
    if isinstance(node, ast.List | ast.Tuple):
        return tuple(tie for item in node.elts for tie in ties(item, scope))
    named = scope.resolve(node)
    if isinstance(named, tuple):
        return named
    if isinstance(node, ast.Call) and scope.builtin_called(node) == "quote":
        found = arguments_of(node, ["path", "words"], 2, scope)
        path, words = (text(found[name], scope, f"`{name}`") for name in ("path", "words"))
        return (Quote(path, words, scope.span(node)),)
    if isinstance(node, ast.Call) and scope.builtin_called(node) == "table":
        return (_table(node, scope),)
    raise scope.error(node, "a source is a `quote(...)`, a `table(...)` or a list of them")


def _table(call: ast.Call, scope: Scope) -> Table:
    # As the second argument `header` is words to look for; after them it says if there is one.
    flags = [k for k in call.keywords if k.arg == "header" and len(call.args) > 1]
    rest = ast.Call(call.func, call.args, [k for k in call.keywords if k not in flags])
    names = ["path", "header", "into"]
    options = [*names, "nth", "columns", "sideways"]
    found = arguments_of(ast.copy_location(rest, call), options, 3, scope)
    path, header, into = (text(found[name], scope, f"`{name}`") for name in names)
    has_header = _flag(flags[0].value, scope, "header") if flags else None
    sideways = "sideways" in found and _flag(found["sideways"], scope, "sideways")
    columns = _columns(found.get("columns"), scope)
    if columns and has_header is False:
        raise scope.error(call, "`columns` names header cells, so it cannot go with header=False")
    nth = _nth(found.get("nth"), scope)
    return Table(path, header, into, nth, scope.span(call), columns, sideways, has_header)


def _flag(node: ast.expr, scope: Scope, name: str) -> bool:
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        return node.value
    raise scope.error(node, f"`{name}=` is True or False here")


def _columns(node: ast.expr | None, scope: Scope) -> tuple[str, ...] | None:
    match node:
        case None | ast.Constant(value=None):
            return None
        case ast.List(elts=cells) | ast.Tuple(elts=cells) if cells:
            return tuple(text(cell, scope, "a column") for cell in cells)
    raise scope.error(node, '`columns` is a list of header cells, such as ["Pile", "Outcome"]')


def _nth(node: ast.expr | None, scope: Scope) -> int | None:
    match node:
        case None | ast.Constant(value=None):
            return None
        case ast.Constant(value=int() as nth) if not isinstance(nth, bool) and nth >= 1:
            return nth
    raise scope.error(node, "`nth` is a whole number, counted from 1")
