"""Annotations to types, and the matching of types against those that hold a `TypeVar`."""

import ast
from collections.abc import Mapping
from dataclasses import replace

from verify.language.checking.coercion import join, require_hashable
from verify.language.checking.scope import (
    Alias,
    Builtin,
    Entity,
    FunctionShape,
    GameShape,
    Scope,
    Shape,
    is_none,
)
from verify.language.types import (
    BOOL,
    INT,
    REAL,
    STR,
    Kind,
    ListType,
    Scalar,
    TupleType,
    Type,
    TypeVariable,
    kind_of,
    mapped,
    parts_of,
    size_of,
)

FRACTION = Scalar("Fraction")  # a Real, that a claim takes to be rational
_PLAIN: dict[str, Type] = {
    **{"int": INT, "bool": BOOL, "Real": REAL, "float": REAL, "Fraction": FRACTION},
    **{"str": STR, "range": ListType(INT, "range")},
}
_OF_ONE: dict[str, Kind] = {"list": "list", "set": "set", "frozenset": "frozenset"}
_OF_SEVERAL = ("tuple", "dict", "counter", "optional")
_VAGUE = ("Any", "Sequence", "Iterable", "Iterator")
_WANTED = "a type is int, bool, Real, str, list[...], tuple[...], set[...], dict[...] or an alias"


def annotation(node: ast.expr, scope: Scope) -> Type:
    """The type of a value, with each `TypeVar` replaced by what it is in this scope."""
    type_ = substituted(pattern_of(node, scope), scope.local)
    for part in parts_of(pattern_of(node, scope)):
        if isinstance(part, TypeVariable) and key_of(part) not in scope.local:
            raise scope.error(node, f"no parameter says what `{part}` is")
    return type_


def pattern_of(node: ast.expr, scope: Scope) -> Type:
    found = shape_of(node, scope)
    if found is None or isinstance(found, FunctionShape | GameShape):
        raise scope.error(node, _WANTED)
    return found


def names_a_type(entity: Entity | None) -> bool:
    named = entity.name if isinstance(entity, Builtin) else ""
    known = named.lower() in (*_OF_ONE, *_OF_SEVERAL) or (named in _PLAIN and named != "range")
    return known or isinstance(entity, Alias)


def shape_of(node: ast.expr | None, scope: Scope) -> Shape:
    if node is None:
        return None
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr) and is_none(node.right):
        return _optional(shape_of(node.left, scope))
    head = scope.resolve(node.value if isinstance(node, ast.Subscript) else node)
    if isinstance(head, Alias) and not isinstance(node, ast.Subscript):
        scope.count(node, size_of(head.type))
        return head.type
    if isinstance(head, FunctionShape | GameShape) and not isinstance(node, ast.Subscript):
        return head
    name = head.name if isinstance(head, Builtin) else ""
    inner = node.slice if isinstance(node, ast.Subscript) else None
    parts = inner.elts if isinstance(inner, ast.Tuple) else [inner] if inner else []
    if isinstance(head, Alias) and len(parts) == len(variables := variables_in(head.type)):
        put = {
            key_of(v): Alias(pattern_of(p, scope)) for v, p in zip(variables, parts, strict=True)
        }
        return substituted(head.type, put)
    if name in _PLAIN and not inner:
        return _PLAIN[name]
    if name in ("Game", "NormalGame") and len(parts) <= 2:
        position, move, *_ = *(pattern_of(part, scope) for part in parts), None, None
        return GameShape(position, move, name == "NormalGame")
    if name == "Callable":
        return _callable(node, parts, scope)
    if name in _VAGUE or (not inner and name.lower() in (*_OF_ONE, *_OF_SEVERAL)):
        return None  # Python ignores annotations, so each call may say what this one is
    return _collection(name.lower(), node, parts, scope)


def _collection(name: str, node: ast.expr, parts: list[ast.expr], scope: Scope) -> Type | None:
    endless = name == "tuple" and len(parts) == 2 and _is_dots(parts[1])
    if name not in (*_OF_ONE, *_OF_SEVERAL):
        raise scope.error(node, _WANTED)
    shapes = [shape_of(part, scope) for part in parts[: 1 if endless else None]]
    if None in shapes:
        return None
    types = [shape for shape in shapes if isinstance(shape, Type)]
    if len(types) < len(shapes):
        raise scope.error(node, "a function or a game can be passed to a call, but not stored")
    if name in ("set", "frozenset", "dict", "counter") and types:
        require_hashable(types[0], scope.span(node), "a key or an item of a set")
    match name, types:
        case "tuple", _:
            return ListType(types[0], "tuple") if endless else TupleType(tuple(types))
        case "dict", [key, value]:
            return ListType(TupleType((key, value)), "dict")
        case "counter", [key]:
            return ListType(TupleType((key, INT)), "Counter")
        case "optional", [type_]:
            return _optional(type_)
        case _, [element] if name in _OF_ONE:
            return ListType(element, _OF_ONE[name])
    raise scope.error(node, _WANTED)


def _optional(shape: Shape) -> Type | None:
    if not isinstance(shape, Type):
        return None
    return shape if kind_of(shape) == "optional" else ListType(shape, "optional")


def _callable(node: ast.expr, parts: list[ast.expr], scope: Scope) -> FunctionShape:
    match parts:
        case []:
            return FunctionShape(None, None)
        case [dots, _] if _is_dots(dots):
            return FunctionShape(None, None)
        case [ast.List(elts=takes), gives]:
            types = tuple(pattern_of(part, scope) for part in takes)
            return FunctionShape(types, pattern_of(gives, scope))
    raise scope.error(node, "write the type of a function as in `Callable[[int, int], bool]`")


def _is_dots(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...


def key_of(variable: Type) -> str:
    """Under this key, which is no name, a scope holds the type that a `TypeVar` stands for."""
    return f"'{variable}"


def types_in(shape: Shape) -> list[Type]:
    match shape:
        case FunctionShape(takes=takes, gives=gives):
            return [*(takes or ()), *([gives] if gives else [])]
        case GameShape(position=position, move=move):
            return [type_ for type_ in (position, move) if type_]
    return [shape] if shape else []


def variables_in(shape: Shape) -> list[Type]:
    parts = (part for type_ in types_in(shape) for part in parts_of(type_))
    return list(dict.fromkeys(part for part in parts if isinstance(part, TypeVariable)))


def substituted(pattern: Type, known: Mapping[str, Entity]) -> Type:
    def put(part: Type) -> Type:
        found = known.get(key_of(part)) if isinstance(part, TypeVariable) else None
        return found.type if isinstance(found, Alias) else REAL if part is FRACTION else part

    return mapped(pattern, put)


def learn(pattern: Type, actual: Type, known: dict[str, Alias]) -> None:
    """What the variables of `pattern` must be. A misfit shows later, when the value is passed."""
    match pattern, actual:
        case TypeVariable(), _:
            old = known.get(key_of(pattern))
            known[key_of(pattern)] = Alias((join(old.type, actual) or old.type) if old else actual)
        case ListType(), ListType(vacant=True):
            pass
        case ListType(kind="optional"), _ if kind_of(actual) != "optional":
            learn(pattern.element, actual, known)
        case ListType(), ListType():
            learn(pattern.element, actual.element, known)
        case ListType(), TupleType():
            for item in actual.items:
                learn(pattern.element, item, known)
        case TupleType(), TupleType():
            for part, item in zip(pattern.items, actual.items, strict=False):
                learn(part, item, known)


def inhabited(type_: Type) -> Type:
    """The type, no longer known to be empty anywhere."""
    return mapped(type_, lambda t: replace(t, vacant=False) if isinstance(t, ListType) else t)
