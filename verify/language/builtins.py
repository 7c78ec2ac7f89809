"""The types of the built-in functions."""

from collections.abc import Mapping, Sequence
from functools import reduce

from verify.language import build
from verify.language.coercion import as_sequence, coerce, unify
from verify.language.operators import is_generator, listed, number, require_data, truth
from verify.language.source import SourceError, Span
from verify.language.tree import (
    Bind,
    Comprehension,
    Const,
    Expr,
    For,
    IfElse,
    Op,
    Prim,
    Quantifier,
    Var,
)
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, Type, element_of

# name: (fewest arguments, most, options)
_MANY = 1000
SIGNATURES: dict[str, tuple[int, int, tuple[str, ...]]] = {
    **dict.fromkeys(("len", "reversed", "abs", "all", "any", "list", "int", "bool"), (1, 1, ())),
    **dict.fromkeys(("isqrt", "sqrt", "rational", "mex", "distinct"), (1, 1, ())),
    **dict.fromkeys(("lists", "partitions"), (2, 2, ())),
    **dict.fromkeys(("min", "max"), (1, _MANY, ("default",))),
    **dict.fromkeys(("sum", "enumerate"), (1, 2, ("start",))),
    "range": (1, 3, ()),
    "zip": (1, _MANY, ("strict",)),
    "gcd": (2, _MANY, ()),
    "sorted": (1, 1, ("reverse",)),
}


def apply(name: str, args: Sequence[Expr], options: Mapping[str, Expr], span: Span) -> Expr:
    """Type a call that has the number of arguments and the options of `SIGNATURES`."""
    what = f"an argument of `{name}`"

    def prim(type_: Type, op: Op, *operands: Expr) -> Expr:
        return Prim(type_, op, operands, span=span)

    def ints(exprs: Sequence[Expr]) -> list[Expr]:
        return [coerce(expr, INT, span, what) for expr in exprs]

    def finite(expr: Expr) -> Expr:
        items = as_sequence(expr, span, f"`{name}`")
        if isinstance(items.type, ListType) and items.type.kind == "domain":
            raise SourceError.at(span, "an unbounded domain serves only `any`, `all` and `pick`")
        return items

    def stored(expr: Expr) -> Expr:
        # CPython would refuse any iterator to the first two, and read a generator only in part.
        lazy = isinstance(expr.type, ListType) and expr.type.kind == "iterator"
        if is_generator(expr) or (lazy and name in ("len", "reversed")):
            raise SourceError.at(span, f"`{name}` needs a list here; wrap it in `list(...)`")
        return finite(expr)

    first, rest = args[0], [*args[1:], *options.values()]
    match name:
        case "abs":
            return prim(number(first, span, what).type, "abs", first)
        case "bool":
            return truth(first, span)
        case "int" if first.type == BOOL:
            return IfElse(INT, first, build.integer(1), build.integer(0), span=span)
        case "int":
            return coerce(first, INT, span, what)
        case "isqrt":
            return prim(INT, "isqrt", *ints(args))
        case "gcd":
            return reduce(lambda a, b: prim(INT, "gcd", a, b), ints(args))
        case "sqrt":
            return prim(REAL, "sqrt", coerce(first, REAL, span, what))
        case "rational":
            return prim(BOOL, "rational", coerce(first, REAL, span, what))
        case "range":
            bounds = [build.integer(0), *args] if len(args) == 1 else list(args)
            return prim(ListType(INT, "range"), "range", *ints([*bounds, build.integer(1)][:3]))
        case "partitions":
            return prim(ListType(ListType(INT)), "partitions", *ints(args))
        case "lists":
            values = listed(finite(args[1]))
            require_data(values, span, ordered=False)
            return prim(ListType(values.type), "lists", *ints([first]), values)
        case "len":
            if isinstance(first.type, TupleType):
                count = build.integer(len(first.type.items))
                return build.at([Var(first.type, "_")], [first], count)
            return prim(INT, "len", stored(first))
        case "list":
            return listed(finite(first))
        case "reversed":
            items = stored(first)
            return prim(ListType(element_of(items.type), "iterator"), "reversed", items)
        case "enumerate" if len(rest) <= 1:
            items = stored(first)
            pairs = ListType(TupleType((INT, element_of(items.type))), "iterator")
            return prim(pairs, "enumerate", items, *ints(rest or [build.integer(0)]))
        case "zip":
            columns = [stored(arg) for arg in args]
            row = TupleType(tuple(element_of(column.type) for column in columns))
            return _zip(columns, ListType(row, "iterator"), options.get("strict"), span)
        case "sorted":
            items = listed(finite(first))
            require_data(items, span, ordered=True)
            rising = prim(items.type, "sorted", items)
            if not rest:
                return rising
            falling = prim(items.type, "reversed", rising)
            return IfElse(items.type, coerce(rest[0], BOOL, span, what), falling, rising, span=span)
        case "sum" if len(rest) <= 1:
            items = finite(first)
            total = prim(number(Var(element_of(items.type), "_"), span, what).type, "sum", items)
            parts = unify([total, *(number(start, span, what) for start in rest)], span, what)
            return prim(parts[0].type, "add", *parts) if rest else total
        case "min" | "max" if len(args) == 1:
            items = listed(finite(first))
            element = unify([Var(element_of(items.type), "_"), *rest], span, what)[0].type
            items = coerce(items, ListType(element), span, what)
            require_data(items, span, ordered=True)
            default = [coerce(expr, element, span, what) for expr in rest]
            return prim(element, "min" if name == "min" else "max", items, *default)
        case "min" | "max" if not options:
            values_ = unify(args, span, f"the arguments of `{name}`")
            require_data(values_[0], span, ordered=True)
            op: Op = "least" if name == "min" else "greatest"
            return reduce(lambda a, b: prim(a.type, op, a, b), values_)
        case "all" | "any":
            return _quantifier(name == "all", first if is_generator(first) else finite(first), span)
        case "mex":
            return prim(INT, "mex", first)
        case "distinct":
            return prim(first.type, "distinct", first)
    raise SourceError.at(span, f"`{name}` cannot take these arguments together")


def _quantifier(universal: bool, items: Expr, span: Span) -> Expr:
    what = "each item of `all` or `any`"
    if isinstance(items, Comprehension) and is_generator(items):
        body = coerce(items.element, BOOL, span, what)
        return Quantifier(BOOL, universal, items.clauses, body, span=span)
    if isinstance(items.type, ListType) and items.type.kind == "empty":
        items = coerce(items, ListType(BOOL), span, what)
    item = Var(element_of(items.type), "_")
    body = coerce(item, BOOL, span, what)
    return Quantifier(BOOL, universal, (For(item, items),), body, span=span)


def _zip(columns: Sequence[Expr], type_: Type, strict: Expr | None, span: Span) -> Expr:
    if strict is not None and not (isinstance(strict, Const) and strict.type == BOOL):
        raise SourceError.at(span, "`strict` is True or False")
    if strict is None or not strict.value:
        return Prim(type_, "zip", tuple(columns), span=span)
    # Undefined only for a reader that gets past the end of the shortest list, as in CPython.
    names, i = [Var(ListType(element_of(column.type)), "_") for column in columns], Var(INT, "_")
    lengths: list[Expr] = [Prim(INT, "len", (name,)) for name in names]
    longest = reduce(lambda a, b: Prim(INT, "greatest", (a, b)), lengths)
    indices = Prim(ListType(INT, "range"), "range", (build.integer(0), longest, build.integer(1)))
    row = build.tuple_of([Prim(element_of(name.type), "index", (name, i)) for name in names])
    return Comprehension(type_, (*map(Bind, names, columns), For(i, indices)), row, span=span)
