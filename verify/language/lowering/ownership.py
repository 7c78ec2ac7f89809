"""Which lists, sets and dicts have only one name. Changing such a one is the same as rebinding it.

`scope.owned[name]` is how many levels of a local's value nothing else can reach: 2 for
`[[0] * n for _ in range(n)]`, 1 for `[[0] * n] * n`, and 0 for a parameter. Wherever a value is
kept, the names that it may share a part with lose those levels.
"""

import ast
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from verify.language.checking.scope import Builtin, Scope
from verify.language.lowering.flow import COMPREHENSIONS
from verify.language.lowering.targets import names_in
from verify.language.source import SourceError
from verify.language.tree import Call
from verify.language.types import DICTS, ListType, TupleType, Type, items_of

ALL = 1000
_COPIES = ("list", "sorted", "tuple", "set", "frozenset", "dict", "Counter")
_VIEWS = ("enumerate", "zip", "reversed")
_COPYING_METHODS = ("copy", "union", "intersection", "difference", "symmetric_difference", "split")
_CHAIN = 20  # definitions that are read early, to see whether their results are new


def height(type_: Type) -> int:
    """The levels of a value, down to the last that can be changed."""
    match type_:
        case ListType(kind="optional", element=inner):
            return height(inner)
        case ListType(kind="frozenset" | "str" | "range"):
            return 0
        case ListType(kind=kind, element=inner) if kind != "tuple":
            return 1 + height(items_of(inner)[1] if kind in DICTS else inner)
        case ListType(element=inner):
            below = height(inner)
        case TupleType(items=items):
            below = max(map(height, items), default=0)
        case _:
            below = 0
    return below and 1 + below


def depth(node: ast.expr, scope: Scope, moved: Container[str] = ()) -> int:
    """The levels of its value that are new. A name that is `moved` is never read again."""

    def least(parts: Iterable[ast.expr | None], movable: Container[str] = moved) -> int:
        return min((depth(part, scope, movable) if part else 0 for part in parts), default=ALL)

    if not _height_of(node, scope):
        return ALL
    match node:
        case ast.Name(id=name):
            found = _own(name, scope) if name in moved else 0
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            found = 1 + least(parts)
        case ast.Dict():
            found = 1 + (0 if None in node.keys else least(node.values))
        case ast.ListComp(elt=part) | ast.DictComp(value=part):
            found = 1 + least([part], ())
        case ast.IfExp():
            found = least([node.body, node.orelse])
        case ast.BinOp(op=ast.Add()):
            found = max(1, least([node.left, node.right]))
        case ast.BinOp() | ast.Set() | ast.SetComp() | ast.Subscript(slice=ast.Slice()):
            found = 1
        case ast.Call():
            found = _of_call(node, scope)
        case _:
            found = 0
    return ALL if found >= _height_of(node, scope) else found


def _of_call(node: ast.Call, scope: Scope) -> int:
    callee, made = _callee(node, scope), scope.read.get(node)
    if isinstance(callee, str):
        return int(callee in (*_COPIES, *(f".{name}" for name in _COPYING_METHODS)))
    shared = scope.home.shared
    if not isinstance(made, Call) or shared.depth > _CHAIN:
        return 0
    shared.depth += 1
    try:
        with suppress(SourceError):  # it is raised again when the definition is needed
            shared.complete(made.function)
    finally:
        shared.depth -= 1
    return shared.fresh.get(made.function, 0)


def _callee(node: ast.Call, scope: Scope) -> str | None:
    """The built-in that is called, or `.method`; None for a definition."""
    if isinstance(node.func, ast.Attribute) and node.func.value in scope.read:
        return f".{node.func.attr}"
    with suppress(SourceError):  # inside a `lambda`, a name may be its parameter
        found = scope.resolve(node.func)
        return found.name if isinstance(found, Builtin) and node in scope.read else None
    return None


def sharing(node: ast.AST, scope: Scope, level: int = 0) -> dict[str, int]:
    """If the value is kept from this level down: the most that each name in it can still own."""

    def of(parts: Iterable[ast.AST | None], at: int) -> dict[str, int]:
        return _least(sharing(part, scope, at) for part in parts if part)

    if level >= _height_of(node, scope):
        return {}
    match node:
        case ast.Name(id=name):
            return {name: level}
        case ast.Subscript(slice=ast.Slice()) | ast.Starred():
            return of([node.value], 1)
        case ast.Subscript():
            return of([node.value], level + 1)
        case ast.BinOp():
            return of([node.left, node.right], 1)
        case ast.IfExp():
            return of([node.body, node.orelse], level)
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            return of(parts, max(level - 1, 0))
        case ast.Call() if (callee := _callee(node, scope)) in (*_COPIES, *_VIEWS):
            return of(node.args, 1 if callee in _COPIES else min(level, 1))
        case ast.Call(func=ast.Attribute(value=owner, attr=name)) if owner in scope.read:
            viewed = level == 0 and name in ("items", "keys", "values", "elements")
            return _least([of([owner], 0 if viewed else 1), of([*node.args, *node.keywords], 0)])
    if isinstance(node, COMPREHENSIONS):
        kept = of([node.value if isinstance(node, ast.DictComp) else node.elt], max(level - 1, 0))
        for each in reversed(node.generators):
            if [kept.pop(name) for name in names_in(each.target) if name in kept]:
                kept = _least([kept, of([each.iter], 1)])
        return kept
    return of(ast.iter_child_nodes(node), 0)


def kept(scope: Scope, shares: Mapping[str, int]) -> Scope:
    return replace(scope, owned={n: min(own, shares.get(n, ALL)) for n, own in scope.owned.items()})


def owning(scope: Scope, depths: Mapping[str, int]) -> Scope:
    return replace(scope, owned={**scope.owned, **depths})


def while_read(scope: Scope, shares: Mapping[str, int]) -> Scope:
    """Inside a loop over a value that shares these: nothing may change what it goes through."""
    caps = {f"%{name}": min(cap, scope.owned.get(f"%{name}", ALL)) for name, cap in shares.items()}
    return owning(scope, caps)


def common(first: Mapping[str, int], scopes: Iterable[Scope]) -> dict[str, int]:
    """What is owned however control has come, of the names in `first`."""
    owned = [scope.owned for scope in scopes]
    return {name: min([own, *(o.get(name, 0) for o in owned)]) for name, own in first.items()}


def require(name: str, levels: int, node: ast.AST, scope: Scope) -> None:
    if _own(name, scope) >= levels:
        return
    if scope.owned.get(name, 0) >= levels:
        cause = f"`{name}` is changed while a loop goes through it; loop over a copy, or a range"
    elif _own(name, scope) == 0:
        cause = f"`{name}` may have another name, which would change too; change a copy of it"
    else:
        cause = f"the items of `{name}` may be one list, or have other names; make each anew"
    raise scope.error(node, cause)


def _own(name: str, scope: Scope) -> int:
    return min(scope.owned.get(name, 0), scope.owned.get(f"%{name}", ALL))


def _height_of(node: ast.AST, scope: Scope) -> int:
    return height(scope.read[node].type) if node in scope.read else ALL


def _least(maps: Iterable[Mapping[str, int]]) -> dict[str, int]:
    found: dict[str, int] = {}
    for name, level in (entry for each in maps for entry in each.items()):
        found[name] = min(level, found.get(name, ALL))
    return found
