"""The built-in functions that read a list."""

import ast
from collections.abc import Sequence
from functools import reduce

from verify.language import build
from verify.language.checking import operators
from verify.language.checking.coercion import present, unify
from verify.language.checking.operators import (
    is_generator,
    listed,
    loop_over,
    number,
    require_data,
    truth,
)
from verify.language.definedness import is_plainly_defined
from verify.language.lowering import containers, iterators
from verify.language.lowering.sites import MANY, Signature, Site, Spread, require_total
from verify.language.source import Span
from verify.language.tree import (
    Bind,
    Comprehension,
    Const,
    Expr,
    Filter,
    For,
    IfElse,
    Op,
    Prim,
    Quantifier,
    Var,
)
from verify.language.types import (
    BOOL,
    INT,
    ITERATORS,
    SETS,
    ListType,
    TupleType,
    Type,
    element_of,
    is_vacant,
    kind_of,
)

_ONE: Signature = 1, 1, ()
SIGNATURES: dict[str, Signature] = {
    **dict.fromkeys(("len", "reversed", "all", "any", "bool", "mex", "distinct"), _ONE),
    **dict.fromkeys(("lists", "partitions"), (2, 2, ())),
    **dict.fromkeys(("min", "max"), (1, MANY, ("default", "key"))),
    **dict.fromkeys(("sum", "enumerate"), (1, 2, ("start",))),
    "range": (1, 3, ()),
    "zip": (1, MANY, ("strict",)),
    "sorted": (1, 1, ("reverse", "key")),
}


def apply(site: Site) -> Expr:
    name, span = site.name, site.span
    if name in ("min", "max"):
        return _extreme(site)
    if name == "zip":
        return _zip(site)
    args = site.values()
    first = args[0]
    match name:
        case "bool":
            return truth(first, span)
        case "range":
            bounds = [build.integer(0), *args] if len(args) == 1 else args
            ints = tuple(map(site.typed, [*bounds, build.integer(1)][:3]))
            return Prim(ListType(INT, "range"), "range", ints, span=span)
        case "partitions":
            ints = tuple(map(site.typed, args))
            return Prim(ListType(ListType(INT)), "partitions", ints, span=span)
        case "lists":
            values = listed(site.items(args[1], in_order=False))
            require_data(values, span, ordered=False)
            return Prim(ListType(values.type), "lists", (site.typed(first), values), span=span)
        case "len":
            first = present(first)
            if isinstance(first.type, TupleType):
                count = build.integer(len(first.type.items))
                return build.at([Var(first.type, "_")], [first], count)
            items = _stored(site.items(first, in_order=False), site)
            return Prim(
                INT, "len", (first if isinstance(first.type, ListType) else items,), span=span
            )
        case "reversed":
            items = _stored(site.items(first), site)
            if kind_of(items.type) in SETS:
                raise site.error(containers.FIRST_OF_A_SET)
            return Prim(ListType(element_of(items.type), "iterator"), name, (items,), span=span)
        case "enumerate":
            items = site.items(first)
            lazy = kind_of(items.type) == "stream" or is_generator(items)
            pair = TupleType((INT, element_of(items.type)))
            start = site.typed(site.option("start", 1) or build.integer(0))
            pairs = ListType(
                pair, "stream" if lazy and not is_plainly_defined(items) else "iterator"
            )
            return Prim(pairs, name, (listed(items) if lazy else items, start), span=span)
        case "sorted":
            return _sorted(site)
        case "sum":
            return _sum(site.items(first, in_order=False), site)
        case "all" | "any":
            return _quantifier(first if is_generator(first) else site.items(first, False), site)
        case "mex":
            return Prim(INT, "mex", (first,), span=span)
    return Prim(site.items(first).type, "distinct", (first,), span=span)


def _stored(items: Expr, site: Site) -> Expr:
    if kind_of(items.type) in ITERATORS:
        raise site.error(f"`{site.name}` needs a list here; wrap it in `list(...)`")
    return items


def _sorted(site: Site) -> Expr:
    if key := site.options.get("key"):
        return iterators.by_key(site, site.items(site.args[0]), key)
    items = listed(site.items(site.args[0], in_order=False))
    require_data(items, site.span, ordered=True)
    rising = Prim(items.type, "sorted", (items,), span=site.span)
    if not (reverse := site.option("reverse")):
        return rising
    falling = Prim(items.type, "reversed", (rising,), span=site.span)
    return IfElse(items.type, site.typed(reverse, BOOL), falling, rising, span=site.span)


def _sum(items: Expr, site: Site) -> Expr:
    span, start = site.span, site.option("start", 1)
    clauses, item = loop_over(items)
    if start and operators.is_sequence(start) and kind_of(start.type) != "str":
        part = operators.of_any_length(item, span)
        each = Var(element_of(site.items(part).type), "_")
        joined = Comprehension(part.type, (*clauses, For(each, part)), each, span=span)
        return operators.binary(ast.Add(), start, joined, span)
    if item.type == BOOL:  # as a count is usually written: `sum(1 for ... if ...)`
        clauses = (*clauses, Filter(item))
    addend = build.integer(1) if item.type == BOOL else number(item, span, site.what)
    if addend is not item:
        items = Comprehension(ListType(addend.type, "iterator"), clauses, addend, span=items.span)
    total = Prim(addend.type, "sum", (items,), span=span)
    if not start:
        return total
    parts = unify([total, number(start, span, site.what)], span, site.what)
    return Prim(parts[0].type, "add", parts, span=span)


def _extreme(site: Site) -> Expr:
    span, key, default = site.span, site.options.get("key"), site.option("default")
    if len(site.args) == 1 and not site.is_spread:
        items = listed(site.items(site.args[0], in_order=bool(key)))
    elif default or sum(not isinstance(arg, Spread) for arg in site.args) < 2:
        raise site.error(f"`{site.name}` cannot take these arguments together")
    elif key or site.is_spread:
        items = site.gathered(lambda item: item)
    else:
        values = unify([*map(present, site.values())], span, f"the arguments of `{site.name}`")
        require_data(values[0], span, ordered=True)
        op: Op = "least" if site.name == "min" else "greatest"
        return reduce(lambda a, b: Prim(a.type, op, (a, b), span=span), values)
    if key:
        return iterators.by_key(site, items, key)
    require_data(items, span, ordered=True)
    defaults = [default] if default else []
    known = [] if defaults and is_vacant(items.type) else [Var(element_of(items.type), "_")]
    element = unify([*known, *defaults], span, site.what)[0].type
    operands = site.typed(items, ListType(element)), *(site.typed(d, element) for d in defaults)
    return Prim(element, "min" if site.name == "min" else "max", operands, span=span)


def _quantifier(items: Expr, site: Site) -> Expr:
    clauses, item = loop_over(operators.read_in_part(items, site.span))
    body = truth(item, item.span if is_generator(items) else site.span)
    if is_generator(items) and is_plainly_defined(items):
        site.items(items, in_order=False)  # only an error could show where it stops
    return Quantifier(BOOL, site.name == "all", clauses, body, span=site.span)


def _zip(site: Site) -> Expr:
    strict = site.option("strict")
    if strict is not None and not (isinstance(strict, Const) and strict.type == BOOL):
        raise site.error("`strict` is True or False")
    if site.is_spread and not (strict and strict.value):
        return iterators.transposed(site)
    columns = [require_total(site.items(arg), site) for arg in site.args]
    columns = [listed(column) if is_generator(column) else column for column in columns]
    type_ = ListType(TupleType(tuple(element_of(column.type) for column in columns)), "iterator")
    if strict is None or not strict.value:
        return Prim(type_, "zip", tuple(columns), span=site.span)
    return _strict_zip(columns, type_, site.span)


def _strict_zip(columns: Sequence[Expr], type_: Type, span: Span) -> Expr:
    """Undefined only for a reader that gets past the end of the shortest list, as in CPython."""
    names, i = [Var(ListType(element_of(column.type)), "_") for column in columns], Var(INT, "_")
    longest = reduce(lambda a, b: Prim(INT, "greatest", (a, b)), map(build.length, names))
    indices = build.counting(build.integer(0), longest)
    row = build.tuple_of([build.item_at(name, i) for name in names])
    return Comprehension(type_, (*map(Bind, names, columns), For(i, indices)), row, span=span)
