"""What stands to the left of `=`, or after `for`: names, and the unpacking of a value into them."""

import ast

from verify.language import build
from verify.language.checking.coercion import as_sequence, fields, present, unify
from verify.language.checking.operators import listed
from verify.language.checking.scope import Scope
from verify.language.tree import Bind, Display, Expr, Pattern, Slice, Var
from verify.language.types import INT, SETS, ListType, TupleType, Type, element_of, kind_of

_UNPACKED_AS_THEY_ARE = ("list", "tuple", "range")


def names_in(target: ast.expr) -> list[str]:
    """The names that an assignment to `target` binds."""
    if isinstance(target, ast.Tuple | ast.List):
        return list(dict.fromkeys(name for part in target.elts for name in names_in(part)))
    if isinstance(target, ast.Starred):
        return names_in(target.value)
    return [target.id] if isinstance(target, ast.Name) else []


def pattern(node: ast.expr, type_: Type, scope: Scope) -> tuple[Pattern, dict[str, Var]]:
    """New variables for a target that has been `reshaped`."""
    if isinstance(node, ast.Name):
        var = Var(type_, node.id, span=scope.span(node))
        return var, {node.id: var}
    if not isinstance(node, ast.Tuple | ast.List):
        raise scope.error(node, "only names and tuples of names can be assigned here")
    types = part_types(node, type_, scope)
    parts = [pattern(item, t, scope) for item, t in zip(node.elts, types, strict=True)]
    names = {name: var for _, found in parts for name, var in found.items()}
    return tuple(part for part, _ in parts), names


def part_types(node: ast.Tuple | ast.List, type_: Type, scope: Scope) -> tuple[Type, ...]:
    if isinstance(type_, TupleType) and len(type_.items) == len(node.elts):
        return type_.items
    if kind_of(type_) in _UNPACKED_AS_THEY_ARE:
        return (element_of(type_),) * len(node.elts)
    raise scope.error(node, f"{type_} cannot be unpacked into {len(node.elts)} names")


def reshaped(target: ast.expr, value: Expr, scope: Scope) -> tuple[ast.expr, Expr]:
    """A target without `*`, and a value of plain tuples and lists that unpacks into it alike."""
    if not isinstance(target, ast.Tuple | ast.List):
        return target, value
    value, span = present(value), scope.span(target)
    if kind_of(value.type) in SETS and len(target.elts) > 1:
        raise scope.error(target, "a set has no first item; unpack `sorted(...)` of it")
    if isinstance(value.type, ListType) and value.type.kind not in _UNPACKED_AS_THEY_ARE:
        value = listed(as_sequence(value, span, "unpacking"))  # this reads an iterator to its end
    stars = [i for i, part in enumerate(target.elts) if isinstance(part, ast.Starred)]
    if stars:
        value = _gathering(value, stars[0], len(target.elts) - stars[0] - 1, target, scope)
    parts = [part.value if isinstance(part, ast.Starred) else part for part in target.elts]
    if len(stars) > 1:
        raise scope.error(target, "only one name may have a `*`")
    names = [Var(type_, "_") for type_ in part_types(target, value.type, scope)]
    inner = [reshaped(part, name, scope) for part, name in zip(parts, names, strict=True)]
    target = ast.copy_location(ast.Tuple([part for part, _ in inner], ast.Store()), target)
    if all(made is name for (_, made), name in zip(inner, names, strict=True)):
        return target, value
    return target, build.bound([Bind(tuple(names), value)], build.tuple_of([v for _, v in inner]))


def _gathering(value: Expr, before: int, after: int, target: ast.expr, scope: Scope) -> Expr:
    """The items before the `*`, the list that it gathers, and the items after it."""
    span = scope.span(target)
    binds, (whole,) = build.named(value)
    if isinstance(whole.type, TupleType):
        items = fields(whole)
        if len(items) < before + after:
            raise scope.error(target, f"{whole.type} has too few items for these names")
        middle = items[before : len(items) - after]
        middle = unify(middle, span, "the items that `*` gathers") if middle else ()
        type_ = ListType(middle[0].type) if middle else ListType(INT, vacant=True)
        parts = [*items[:before], Display(type_, middle), *items[len(items) - after :]]
        return build.bound(binds, build.tuple_of(parts, span))
    as_sequence(whole, span, "unpacking")  # refuses what is no list
    if before + after:
        last = build.item_at(whole, build.integer(before + after - 1), span)
        binds.append(Bind(Var(last.type, "_"), last))  # there must be enough
    stop = build.integer(-after) if after else None
    rest = Slice(ListType(element_of(whole.type)), whole, build.integer(before), stop, None)
    ends = [
        build.item_at(whole, build.integer(i), span) for i in (*range(before), *range(-after, 0))
    ]
    return build.bound(binds, build.tuple_of([*ends[:before], rest, *ends[before:]], span))
