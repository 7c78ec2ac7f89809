"""Tuples, sets and dicts: making them, reading them, and the methods that change nothing."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from verify.language import build
from verify.language.checking import operators
from verify.language.checking.coercion import (
    as_sequence,
    coerce,
    common_type,
    fields,
    present,
    require_hashable,
    retyped,
    storable,
    unify,
)
from verify.language.checking.operators import listed
from verify.language.checking.scope import Scope, suggest
from verify.language.lowering import callees, flow, sets, strings
from verify.language.lowering.sites import MANY, Signature, Site, Spread, require_total
from verify.language.source import SourceError, Span
from verify.language.tree import (
    Comprehension,
    Display,
    Expr,
    Filter,
    For,
    IfElse,
    Let,
    Prim,
    Slice,
    Var,
)
from verify.language.types import (
    BOOL,
    DICTS,
    INT,
    NONE,
    SETS,
    STR,
    Kind,
    ListType,
    TupleType,
    Type,
    element_of,
    has_kind,
    is_vacant,
    items_of,
    kind_of,
)

SIGNATURES: dict[str, Signature] = dict.fromkeys(
    ("list", "tuple", "set", "frozenset", "dict", "Counter"), (0, 1, ())
)
FIRST_OF_A_SET = "a set has no first item; use `sorted(...)`, `min(...)` or `max(...)`"
_FEW = 4
_PAIR = TupleType((INT, INT))
_KINDS: dict[str, Kind] = {
    **{"list": "list", "tuple": "tuple", "set": "set", "frozenset": "frozenset"},
    **{"dict": "dict", "Counter": "Counter"},
}
SET_OPERATORS: dict[str, type] = {
    **{"union": ast.BitOr, "intersection": ast.BitAnd},
    **{"difference": ast.Sub, "symmetric_difference": ast.BitXor},
}
_NONE: Signature = 0, 0, ()
_ONE: Signature = 1, 1, ()
_OF_SEQUENCES = {"count": _ONE, "index": _ONE}
_OF_SETS = {
    **dict.fromkeys(("union", "intersection", "difference"), (0, MANY, ())),
    **dict.fromkeys(("symmetric_difference", "issubset", "issuperset", "isdisjoint"), _ONE),
    "copy": _NONE,
}
_OF_DICTS = {"get": (1, 2, ()), **dict.fromkeys(("keys", "values", "items", "copy"), _NONE)}
_METHODS: dict[Kind | None, dict[str, Signature]] = {
    **{"list": {**_OF_SEQUENCES, "copy": _NONE}, "tuple": _OF_SEQUENCES, "range": _OF_SEQUENCES},
    **{"set": _OF_SETS, "frozenset": _OF_SETS, "dict": _OF_DICTS},
    "Counter": {**_OF_DICTS, "most_common": (0, 1, ()), "total": _NONE, "elements": _NONE},
}


def vacant(kind: Kind, span: Span) -> Expr:
    return Display(ListType(_PAIR if kind in DICTS else INT, kind, vacant=True), (), span=span)


def apply(site: Site) -> Expr:
    kind, span = _KINDS[site.name], site.span
    if not site.args:
        return vacant(kind, span)
    given = present(site.values()[0])
    if kind in DICTS and kind_of(given.type) in DICTS:
        if kind == "Counter" and items_of(element_of(given.type))[1] != INT:
            raise site.error("the values of a Counter are ints")
        return listed(given, kind)
    if kind == "tuple" and isinstance(given.type, TupleType):
        return given
    items = site.items(given, in_order=kind not in SETS)
    if kind in SETS:
        return sets.set_of(items, kind, span)
    if kind == "dict":
        return dict_of(listed(items), span, site.scope)
    if kind == "Counter":
        require_hashable(element_of(items.type), span, "what is counted")
        counts = ListType(TupleType((element_of(items.type), INT)), kind, is_vacant(items.type))
        return helper("counted", [listed(items)], counts, span, site.scope)
    if kind_of(items.type) in SETS:
        raise site.error(FIRST_OF_A_SET)
    return listed(items, kind)


def helper(name: str, args: Sequence[Expr], type_: Type | None, span: Span, scope: Scope) -> Expr:
    return callees.helper(f"containers.{name}", args, type_, span, scope)


def dict_of(pairs: Expr, span: Span, scope: Scope) -> Expr:
    if is_vacant(pairs.type):
        return build.after(pairs, vacant("dict", span))
    pair = element_of(pairs.type)
    if not isinstance(pair, TupleType) or len(pair.items) != 2:
        raise SourceError.at(span, f"a dict is made of pairs, not of {pair}")
    require_hashable(pair.items[0], span, "a key")
    type_ = ListType(pair, "dict")
    if isinstance(pairs, Display) and _are_different(pairs.items):
        return retyped(pairs, type_)
    return _updated(Display(type_, ()), pairs, span, scope)


def _updated(table: Expr, pairs: Expr, span: Span, scope: Scope) -> Expr:
    """A few entries that are written out go in one by one: a solver knows more of that."""
    if not isinstance(pairs, Display) or len(pairs.items) > _FEW:
        return helper("updated", [table, pairs], table.type, span, scope)
    binds, entries = build.named(*pairs.items)
    for entry in entries:
        table = helper("with_entry", [table, *fields(entry)], table.type, span, scope)
    return build.bound(binds, table)


def _are_different(pairs: Sequence[Expr]) -> bool:
    keys = [build.written(p.items[0]) if isinstance(p, Display) else None for p in pairs]
    return len(keys) == 1 or (None not in keys and len(set(keys)) == len(keys))


def with_room(whole: Expr, item: Expr, span: Span) -> tuple[Expr, Expr]:
    """A collection and a value, converted so that the value can be one of its items."""
    kind = kind_of(whole.type) or "list"
    known = [] if is_vacant(whole.type) else [element_of(whole.type)]
    element = common_type([*known, item.type], span, f"the items of a {kind}")
    if kind == "Counter" and items_of(element)[1] != INT:
        raise SourceError.at(span, "the values of a Counter are ints")
    return coerce(whole, ListType(element, kind), span, ""), coerce(item, element, span, "")


def keyed(table: Expr, key: Expr, span: Span) -> tuple[Expr, Expr]:
    """A dict and a key, converted so that their types agree."""
    require_hashable(key.type, span, "a key")
    keys, values = items_of(element_of(table.type))
    known = [] if is_vacant(table.type) else [keys]
    common = common_type([*known, key.type], span, "the keys of a dict")
    type_ = ListType(TupleType((common, values)), kind_of(table.type) or "dict")
    return coerce(table, type_, span, ""), coerce(key, common, span, "")


def lookup(table: Expr, key: Expr, span: Span, scope: Scope) -> Expr:
    name = "tally" if kind_of(table.type) == "Counter" else "lookup"
    table, key = keyed(table, key, span)
    return helper(name, [table, key], items_of(element_of(table.type))[1], span, scope)


def get(table: Expr, key: Expr, default: Expr, span: Span, scope: Scope) -> Expr:
    binds, (whole, sought, otherwise) = build.named(*keyed(table, key, span), default)
    if is_vacant(table.type):
        return build.bound(binds, storable(otherwise, span), span)
    found = lookup(listed(whole, "dict"), sought, span, scope)
    branches = unify([found, otherwise], span, "a value of the dict and the default")
    has = helper("has_key", [whole, sought], BOOL, span, scope)
    return build.bound(binds, IfElse(branches[0].type, has, *branches, span=span))


def compare(op: ast.cmpop, left: Expr, right: Expr, span: Span, scope: Scope) -> Expr:
    kind = kind_of(present(right).type)
    if not isinstance(op, ast.In | ast.NotIn) or kind not in ("str", *DICTS):
        return operators.compare(op, left, right, span)
    if kind == "str":
        part = coerce(left, STR, span, "what is sought in a str")
        found = strings.contains(present(right), part, span, scope)
    else:
        found = helper("has_key", keyed(present(right), left, span), BOOL, span, scope)
    return found if isinstance(op, ast.In) else build.test("not", found, span=span)


def binary(op: ast.operator, left: Expr, right: Expr, span: Span, scope: Scope) -> Expr:
    kinds = kind_of(left.type), kind_of(right.type)
    if kinds == ("dict", "dict") and isinstance(op, ast.BitOr):
        table, pairs = unify([left, right], span, "the two dicts")
        return _updated(table, pairs, span, scope)
    if kinds == ("Counter", "Counter") and isinstance(op, ast.Add | ast.Sub):
        sums = counts_added(left, right, 1 if isinstance(op, ast.Add) else -1, span, scope)
        pair = Var(element_of(sums.type), "_")
        positive = Filter(build.test("gt", fields(pair)[1], build.integer(0)))
        return Comprehension(sums.type, (For(pair, sums), positive), pair, span=span)
    return operators.binary(op, left, right, span)


def counts_added(counts: Expr, more: Expr, sign: int, span: Span, scope: Scope) -> Expr:
    both = unify([counts, more], span, "the two Counters")
    return helper("counts_added", [*both, build.integer(sign)], both[0].type, span, scope)


def method(owner: Expr, site: Site) -> Expr:
    name, span = site.name, site.span
    owner = operators.of_any_length(owner, span)
    kind = kind_of(owner.type)
    known = _METHODS.get(kind, {})
    if name in flow.MUTATORS and kind in ("list", "set", *DICTS):
        cause = f"`.{name}(...)` changes a {kind}: call it on a local name, on a line of its own"
        raise site.error(FIRST_OF_A_SET if (name, kind) == ("pop", "set") else cause)
    if name not in known:
        raise site.error(f"{owner.type} has no `{name}` here{suggest(name, known)}")
    site.check(known[name])
    if name == "copy":
        return owner
    if kind in SETS:
        return set_method(owner, site)
    if kind in DICTS:
        return _dict_method(owner, site)
    return helper(name, sought_in(owner, site.values()[0], site), INT, span, site.scope)


def sought_in(whole: Expr, item: Expr, site: Site) -> tuple[Expr, Expr]:
    operators.require_data(item, site.span, ordered=False)
    if has_kind(item.type, DICTS):
        raise site.error(f"`{site.name}` cannot look for a dict")
    return with_room(whole, item, site.span)


def set_method(owner: Expr, site: Site) -> Expr:
    name, span = site.name, site.span

    def as_set(other: Expr) -> Expr:
        if name not in ("union", "difference", "symmetric_difference"):
            require_total(other, site)  # Python stops once the answer is known
        return sets.set_of(site.items(other, in_order=False), "set", span)

    def combined(first: Expr, other: Expr | Spread) -> Expr:
        if not isinstance(other, Spread):
            return sets.combined(SET_OPERATORS[name], first, as_set(other), span)
        site.scope.home.shared.ordered.discard((span.source, span.line, span.offset))
        family = replace(site, args=[other]).gathered(as_set)
        return sets.combined_with_all(SET_OPERATORS[name], first, family, span)

    if name in SET_OPERATORS:
        others = [arg if isinstance(arg, Spread) else site.value(arg) for arg in site.args]
        return reduce(combined, others, owner)
    given = site.values()[0]
    if name == "isdisjoint":
        common = sets.combined(ast.BitAnd, owner, as_set(given), span)
        return build.test("not", operators.truth(common, span), span=span)
    relation = ast.LtE() if name == "issubset" else ast.GtE()
    return operators.compare(relation, owner, as_set(given), span)


def _dict_method(table: Expr, site: Site) -> Expr:
    span, args, empty = site.span, site.values(), is_vacant(table.type)
    key, value = (Var(type_, "_") for type_ in items_of(element_of(table.type)))
    loop = For((key, value), table)

    def each(element: Expr, *more: For) -> Expr:
        return Comprehension(ListType(element.type, vacant=empty), (loop, *more), element)

    match site.name:
        case "get":
            return get(table, args[0], args[1] if args[1:] else Display(NONE, ()), span, site.scope)
        case "total":
            return Prim(INT, "sum", (each(value),), span=span)
        case "most_common":
            binds, (pairs,) = build.named(listed(table))
            counts = Comprehension(ListType(INT), (For((key, value), pairs),), value)
            falling = [pairs, counts, build.literal(True, BOOL)]
            ranked = helper("sorted_by", falling, pairs.type, span, site.scope)
            return build.bound(
                binds, _first(ranked, site.typed(site.not_none(args[0])), span) if args else ranked
            )
        case "elements":
            return once(
                each(key, For(Var(INT, "_"), build.counting(build.integer(0), value))), span
            )
    views = {"keys": as_sequence(table, span, ""), "values": each(value), "items": table}
    return once(views[site.name], span, "view")


def _first(items: Expr, count: Expr, span: Span) -> Expr:
    stop = Prim(INT, "greatest", (count, build.integer(0)))
    return Slice(items.type, items, None, stop, None, span=span)


def once(items: Expr, span: Span, kind: Kind = "iterator") -> Expr:
    """A list as an iterator. The `Let` keeps a comprehension from being taken for a generator."""
    type_ = ListType(element_of(items.type), kind, is_vacant(items.type))
    same = Var(type_, "_")
    return Let(type_, same, items, same, span=span)
