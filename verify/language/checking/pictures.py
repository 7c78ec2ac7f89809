"""The options of `Game(...)` that say how a position is drawn. No verdict depends on them."""

import ast

from verify.language.checking.options import text
from verify.language.checking.scope import Scope, suggest
from verify.language.tree import Marks

PICTURES = ("rows", "heaps", "grid")
_LONGEST_MARK = 2


def picture(node: ast.expr | None, scope: Scope) -> str | None:
    style = text(node, scope, "`picture`") if node else None
    if node and style not in PICTURES:
        known = ", ".join(PICTURES)
        raise scope.error(node, f"`picture` is one of {known}{suggest(style or '', PICTURES)}")
    return style


def marks(node: ast.expr | None, scope: Scope) -> Marks:
    if node is None:
        return ()
    if not isinstance(node, ast.Dict):
        raise scope.error(node, '`marks` is written out, as in {(0, 0): "P"} or {1: "X", 2: "O"}')
    found = []
    for key, value in zip(node.keys, node.values, strict=True):
        mark = text(value, scope, "a mark")
        if len(mark) > _LONGEST_MARK or not mark.isprintable():
            raise scope.error(value, "a mark is one or two printable characters")
        found.append((_key(key or node, scope), mark))
    return tuple(found)


def _key(node: ast.expr, scope: Scope) -> int | tuple[int, int]:
    match node:
        case ast.Constant(value=int(content)):
            return content
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(content))):
            return -content
        case ast.Tuple(elts=[ast.Constant(value=int(column)), ast.Constant(value=int(row))]):
            return column, row
    raise scope.error(node, "a mark belongs to a square, (column, row), or to a number in a cell")
