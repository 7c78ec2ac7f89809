"""The value that a list, set or dict has after a change."""

import ast
from dataclasses import replace

from verify.language import build
from verify.language.checking import builtins, operators
from verify.language.checking.coercion import as_sequence, coerce, require_hashable, unify
from verify.language.checking.operators import listed
from verify.language.checking.scope import Scope, suggest
from verify.language.lowering import containers
from verify.language.lowering.sites import MANY, Signature, Site, note_order
from verify.language.source import SourceError, Span
from verify.language.tree import Display, Expr, Prim, Slice
from verify.language.types import DICTS, INT, SETS, Kind, kind_of

_NONE: Signature = 0, 0, ()
_ONE: Signature = 1, 1, ()
_OF_DICTS = {"pop": (1, 2, ()), "setdefault": (2, 2, ()), "update": _ONE, "clear": _NONE}
_METHODS: dict[Kind | None, dict[str, Signature]] = {
    "list": {
        **dict.fromkeys(("append", "extend", "remove"), _ONE),
        **{"insert": (2, 2, ()), "pop": (0, 1, ()), "sort": (0, 0, ("key", "reverse"))},
        **{"clear": _NONE, "reverse": _NONE},
    },
    "set": {
        **dict.fromkeys(("add", "discard", "remove"), _ONE),
        **dict.fromkeys(("update", "difference_update", "intersection_update"), (0, MANY, ())),
        "clear": _NONE,
    },
    "dict": _OF_DICTS,
    "Counter": {**_OF_DICTS, "subtract": _ONE},
}


def changed(whole: Expr, site: Site) -> Expr:
    _check(whole, site)
    if site.name == "clear":
        return build.after(whole, Display(whole.type, (), span=site.span))
    if kind_of(whole.type) in DICTS:
        return _changed_dict(whole, site)
    return _changed_set(whole, site) if kind_of(whole.type) == "set" else _changed_list(whole, site)


def popped(whole: Expr, site: Site) -> Expr:
    """What `pop` returns."""
    _check(whole, site)
    args, span = site.values(), site.span
    if kind_of(whole.type) == "list":
        return build.item_at(whole, site.typed(args[0]) if args else build.integer(-1), span)
    if args[1:]:
        return containers.get(whole, args[0], args[1], span, site.scope)
    return containers.lookup(listed(whole, "dict"), args[0], span, site.scope)


def stored(whole: Expr, key: Expr, item: Expr, span: Span, scope: Scope) -> Expr:
    """After `whole[key] = item`."""
    if kind_of(whole.type) in DICTS:
        containers.keyed(whole, key, span)
        whole, entry = containers.with_room(whole, build.tuple_of([key, item]), span)
        assert isinstance(entry, Display)
        return containers.helper("with_entry", [whole, *entry.items], whole.type, span, scope)
    whole, item = containers.with_room(_a_list(whole, span), item, span)
    place = coerce(key, INT, span, "an index")
    return containers.helper("stored", [whole, place, item], whole.type, span, scope)


def deleted(whole: Expr, key: Expr, span: Span, scope: Scope) -> Expr:
    """After `del whole[key]`."""
    if kind_of(whole.type) not in DICTS:
        place = coerce(key, INT, span, "an index")
        return containers.helper("deleted", [_a_list(whole, span), place], whole.type, span, scope)
    there = containers.lookup(whole, key, span, scope)
    whole, key = containers.keyed(whole, key, span)
    rest = containers.helper("without_key", [whole, key], whole.type, span, scope)
    return build.after(there, rest)


def spliced(whole: Expr, part: Expr, items: Expr | None, span: Span) -> Expr:
    """After `part = items`, where `part` is a slice of `whole`."""
    assert isinstance(part, Slice) or not kind_of(_a_list(whole, span).type)
    start = part.start if isinstance(part, Slice) and part.start else build.integer(0)
    before = Slice(whole.type, _a_list(whole, span), None, start, None)
    end = Prim(INT, "add", (build.length(before), build.length(part)))
    middle = _in_order(items, span) if items else containers.vacant("list", span)
    joined = operators.binary(ast.Add(), before, middle, span)
    return operators.binary(ast.Add(), joined, Slice(whole.type, whole, end, None, None), span)


def entry_or(whole: Expr, key: Expr, default: Expr, span: Span, scope: Scope) -> Expr:
    if kind_of(whole.type) not in DICTS:
        raise SourceError.at(span, f"{whole.type} has no `setdefault`")
    return containers.get(whole, key, default, span, scope)


def augmented(op: ast.operator, whole: Expr, given: Expr, span: Span, scope: Scope) -> Expr:
    """After `whole += given`, and the like."""
    if kind_of(whole.type) == "list" and isinstance(op, ast.Add):
        both = unify([whole, _in_order(given, span)], span, "lists that are joined")
        return containers.helper("extended", both, both[0].type, span, scope)
    return containers.binary(op, whole, given, span, scope)


def _check(whole: Expr, site: Site) -> None:
    known = _METHODS.get(kind_of(whole.type), {})
    if (kind_of(whole.type), site.name) == ("set", "pop"):
        raise site.error(containers.FIRST_OF_A_SET)
    if site.name not in known:
        raise site.error(f"{whole.type} has no `{site.name}` here{suggest(site.name, known)}")
    site.check(known[site.name])


def _a_list(whole: Expr, span: Span) -> Expr:
    if kind_of(whole.type) != "list":
        raise SourceError.at(span, f"the items of {whole.type} cannot be changed")
    return whole


def _in_order(items: Expr, span: Span) -> Expr:
    items = as_sequence(items, span, "this")
    if kind_of(items.type) in SETS:
        raise SourceError.at(span, containers.FIRST_OF_A_SET)
    return listed(items)


def _changed_list(whole: Expr, site: Site) -> Expr:
    span, scope, args = site.span, site.scope, site.values()
    match site.name:
        case "extend":
            return augmented(ast.Add(), whole, args[0], span, scope)
        case "pop":
            return deleted(whole, args[0] if args else build.integer(-1), span, scope)
        case "sort":
            return builtins.apply(replace(site, name="sorted", args=[whole]))
        case "reverse":
            return Prim(whole.type, "reversed", (whole,), span=span)
        case "remove":
            whole, item = containers.sought_in(whole, args[0], site)
            return containers.helper("removed", [whole, item], whole.type, span, scope)
    whole, item = containers.with_room(whole, args[-1], span)
    if site.name == "insert":
        return containers.helper(
            "inserted", [whole, site.typed(args[0]), item], whole.type, span, scope
        )
    return containers.helper("appended", [whole, item], whole.type, span, scope)


def _changed_set(whole: Expr, site: Site) -> Expr:
    if site.name.endswith("update"):
        name = site.name.removesuffix("update").strip("_") or "union"
        return containers.set_method(whole, replace(site, name=name))
    whole, item = containers.with_room(whole, site.values()[0], site.span)
    require_hashable(item.type, site.span, "an item of a set")
    name = {"add": "with_item", "discard": "without_item", "remove": "removed"}[site.name]
    return containers.helper(name, [whole, item], whole.type, site.span, site.scope)


def _changed_dict(whole: Expr, site: Site) -> Expr:
    span, scope, args = site.span, site.scope, site.values()
    kind = kind_of(whole.type) or "dict"
    if site.name == "setdefault":
        return stored(whole, args[0], entry_or(whole, args[0], args[1], span, scope), span, scope)
    if site.name == "pop":
        taken = popped(whole, site)
        whole, key = containers.keyed(whole, args[0], span)
        rest = containers.helper("without_key", [whole, key], whole.type, span, scope)
        return build.after(taken, rest)
    note_order(args[0], span, scope)
    more = containers.apply(replace(site, name=kind))
    if kind == "dict":
        return containers.binary(ast.BitOr(), whole, more, span, scope)
    return containers.counts_added(whole, more, 1 if site.name == "update" else -1, span, scope)
