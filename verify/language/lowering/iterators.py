"""`map`, `filter`, `next`, `key=`, `reduce` and the functions of `itertools`."""

from collections.abc import Sequence
from itertools import combinations

from verify.language import build
from verify.language.checking import operators
from verify.language.checking.coercion import fields, present, unify
from verify.language.checking.operators import listed, loop_over, read_in_part
from verify.language.checking.scope import Builtin, Closure, Operand
from verify.language.lowering import callees, containers, folds, numbers
from verify.language.lowering.sites import MANY, Signature, Site, require_total
from verify.language.source import Span
from verify.language.tree import (
    FALSE,
    Bind,
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Filter,
    For,
    IfElse,
    Prim,
    Slice,
    Var,
)
from verify.language.types import (
    BOOL,
    INT,
    NONE,
    REAL,
    SETS,
    ListType,
    TupleType,
    element_of,
    has_kind,
    is_same,
    kind_of,
)
from verify.language.values import blank

SIGNATURES: dict[str, Signature] = {
    **{"map": (2, MANY, ()), "filter": (2, 2, ()), "next": (1, 2, ()), "reduce": (2, 3, ())},
    **{"product": (0, MANY, ("repeat",)), "chain": (0, MANY, ()), "from_iterable": (1, 1, ())},
    **{"pairwise": (1, 1, ()), "accumulate": (1, 2, ("func", "initial"))},
    **dict.fromkeys(
        ("permutations", "combinations", "combinations_with_replacement"), (1, 2, ("r",))
    ),
}
_WRITTEN_OUT = 4  # a tuple of a plain length up to this comes from so many nested loops


def apply(site: Site) -> Expr:
    span, args = site.span, site.args
    match site.name:
        case "map":
            return _map(site.function(args[0]), site)
        case "filter":
            clauses, item = _named_loop(site.items(args[1]))
            plain = isinstance(args[0], Display) and is_same(args[0].type, NONE)
            test = (
                item if plain else callees.called(site.function(args[0]), [item], span, site.scope)
            )
            return _generator([*clauses, Filter(operators.truth(test, span))], item, span)
        case "next":
            return _next(site)
        case "reduce":
            items = listed(site.items(args[1]))
            return _reduce(site.function(args[0]), items, site.option("initial", 2), site)
        case "accumulate":
            return _accumulate(site)
        case "pairwise":
            binds, (items,) = build.named(listed(require_total(site.items(args[0]), site)))
            later = Slice(items.type, items, build.integer(1), None, None)
            pairs = ListType(TupleType((element_of(items.type),) * 2), "iterator")
            return build.bound(binds, Prim(pairs, "zip", (items, later), span=span))
        case "chain" | "from_iterable":
            parts = site.items(args[0]) if site.name == "from_iterable" else _columns(site)
            outer, part = loop_over(parts)
            inner, item = loop_over(site.items(part))
            return _generator([*outer, *inner], item, span)
        case "product":
            return _product(site)
    return _selections(site)


def transposed(site: Site) -> Expr:
    """`zip(*rows)`."""
    return _tuples("transposed", _columns(site), site)


def by_key(site: Site, items: Expr, key: Operand) -> Expr:
    """`sorted`, `min` or `max`. Of items with equal keys, the first comes first."""
    span, scope = site.span, site.scope
    binds, (items,) = build.named(listed(items))
    item = Var(element_of(items.type), "_")
    rank = callees.called(site.function(key), [item], span, scope)
    if kind_of(rank.type) == "optional":  # the key of an only item is compared with nothing
        alone = build.test("eq", build.length(items), build.integer(1))
        anything = build.literal(blank(element_of(rank.type)), element_of(rank.type))
        rank = IfElse(anything.type, alone, build.after(rank, anything), present(rank))
    rank = _without_bools(rank, span)
    operators.require_data(rank, span, ordered=True)
    more, (keys,) = build.named(Comprehension(ListType(rank.type), (For(item, items),), rank))
    if site.name == "sorted":
        reverse = site.typed(site.option("reverse") or FALSE, BOOL)
        result = containers.helper("sorted_by", [items, keys, reverse], items.type, span, scope)
        return build.bound(binds + more, result)
    best = Prim(rank.type, "min" if site.name == "min" else "max", (keys,), span=span)
    result = build.item_at(items, containers.helper("index", [keys, best], INT, span, scope), span)
    return build.bound(binds + more, _or_default(result, items, site.option("default"), span))


def folded(function: Closure, items: Expr, start: Expr, site: Site) -> Expr:
    """`reduce(function, items, start)`. Sums, products and xors have their own theories."""
    name = function.code.name if isinstance(function.code, Builtin) else ""
    element, span = element_of(items.type), site.span
    if name == "add" and element in (INT, REAL):
        total: Expr = Prim(element, "sum", (items,), span=span)
    elif name == "mul" and element in (INT, REAL) and start.type in (INT, REAL):
        total = numbers.product(items, site)
    elif name == "xor" and element == INT:
        total = callees.helper("bits.xor_all", [items], None, span, site.scope)
    else:
        return callees.repeated("folded", function, items, start, site)
    if isinstance(start, Const) and (start.type, start.value) == (INT, int(name == "mul")):
        return total
    return operators.binary(numbers.OPERATORS[name], start, total, span)


def _reduce(function: Closure, items: Expr, start: Expr | None, site: Site) -> Expr:
    if start:
        return folded(function, items, start, site)
    binds, (items,) = build.named(items)
    first = build.item_at(items, build.integer(0), site.span)
    if function.code == Builtin("xor") and first.type == INT:
        binds.append(Bind(Var(INT, "_"), first))  # there must be one
        return build.bound(binds, folded(function, items, build.integer(0), site))
    rest = Slice(items.type, items, build.integer(1), None, None)
    return build.bound(binds, folded(function, rest, first, site))


def _accumulate(site: Site) -> Expr:
    span, given = site.span, site.items(site.args[0])
    chosen = site.args[1] if site.args[1:] else site.options.get("func")
    function = site.function(chosen) if chosen else Closure(Builtin("add"))
    binds, (items,) = build.named(listed(given))
    if start := site.option("initial"):
        totals = callees.repeated("accumulated", function, items, start, site)
    else:
        rest = Slice(items.type, items, build.integer(1), None, None)
        first = build.item_at(items, build.integer(0))
        totals = callees.repeated("accumulated", function, rest, first, site)
        totals = _or_default(totals, items, Display(totals.type, ()), span)
    may_fail = chosen or any(has_kind(each.type, ["optional"]) for each in (items, totals))
    safe = not may_fail and kind_of(given.type) != "stream" and not operators.is_generator(given)
    return containers.once(build.bound(binds, totals), span, "iterator" if safe else "stream")


def _or_default(result: Expr, items: Expr, default: Expr | None, span: Span) -> Expr:
    if default is None:
        return result
    binds, (otherwise,) = build.named(default)
    branches = unify([result, otherwise], span, "an item and the default")
    some = operators.truth(listed(items), span)
    return build.bound(binds, IfElse(branches[0].type, some, *branches, span=span))


def _map(function: Closure, site: Site) -> Expr:
    columns = [site.items(arg) for arg in site.args[1:]]
    if len(columns) == 1:
        clauses, item = _named_loop(columns[0])
        given: Sequence[Expr] = [item]
    else:
        zipped = Site("zip", columns, {}, site.span, site.scope)
        clauses, item = _named_loop(site.scope.home.shared.applied(Closure(Builtin("zip")), zipped))
        given = fields(item)
    return _generator(clauses, callees.called(function, given, site.span, site.scope), site.span)


def _next(site: Site) -> Expr:
    items = site.value(site.args[0])
    if kind_of(items.type) not in ("iterator", "stream"):
        raise site.error("`next` needs a generator, as in `next(x for x in xs if ...)`")
    clauses, element = loop_over(read_in_part(items, site.span))
    if any(isinstance(each, For) and kind_of(each.items.type) in SETS for each in clauses):
        raise site.error(containers.FIRST_OF_A_SET)
    binds, (found,) = build.named(folds.first(clauses, element, site.span))
    result = build.item_at(found, build.integer(0), site.span)
    return build.bound(binds, _or_default(result, found, site.option("default", 1), site.span))


def _product(site: Site) -> Expr:
    repeat = site.typed(site.option("repeat") or build.integer(1))
    count = int(repeat.value) if isinstance(repeat, Const) else -1
    if site.is_spread or not (site.args and 1 <= count <= _WRITTEN_OUT):
        return _tuples("power", _columns(site, whole=count > 0), site, repeat)
    binds, columns = build.named(*(listed(site.items(arg)) for arg in site.args))
    items = [Var(element_of(column.type), "_") for column in columns * count]
    loops = map(For, items, columns * count)
    return _generator([*binds, *loops], build.tuple_of(items), site.span)


def _selections(site: Site) -> Expr:
    binds, (items,) = build.named(listed(site.items(site.args[0])))
    given = site.option("r", 1)
    if not given and site.name != "permutations":
        raise site.error(f"`{site.name}` needs the argument `r`")
    size = site.typed(given) if given else build.length(items)
    if not (isinstance(size, Const) and 1 <= size.value <= _WRITTEN_OUT):
        return build.bound(binds, _tuples(site.name, items, site, size))
    places = [Var(INT, "_") for _ in range(int(size.value))]
    clauses: list[Clause] = [*binds]
    start = build.integer(0)
    for place in places:
        clauses.append(For(place, build.counting(start, build.length(items))))
        if site.name != "permutations":
            start = build.plus(place, 1) if site.name == "combinations" else place
    if site.name == "permutations":
        clauses += [Filter(build.test("ne", a, b)) for a, b in combinations(places, 2)]
    chosen = build.tuple_of([build.item_at(items, place) for place in places])
    return _generator(clauses, chosen, site.span)


def _columns(site: Site, whole: bool = False) -> Expr:
    def column(arg: Expr) -> Expr:
        items = site.items(site.not_none(arg))
        return listed(items if whole else require_total(items, site))

    return site.gathered(column) if site.args else Display(ListType(ListType(INT)), ())


def _tuples(name: str, items: Expr, site: Site, *more: Expr) -> Expr:
    inner = element_of(items.type)
    element = element_of(inner) if name in ("power", "transposed") else inner
    type_ = ListType(ListType(element, "tuple"), "iterator")
    return callees.helper(f"iterators.{name}", [items, *more], type_, site.span, site.scope)


def _named_loop(items: Expr) -> tuple[list[Clause], Expr]:
    clauses, element = loop_over(items)
    binds, (item,) = build.named(element)
    return [*clauses, *binds], item


def _generator(clauses: Sequence[Clause], element: Expr, span: Span) -> Expr:
    return Comprehension(ListType(element.type, "iterator"), tuple(clauses), element, span=span)


def _without_bools(key: Expr, span: Span) -> Expr:
    if isinstance(key.type, TupleType):
        binds, (whole,) = build.named(key)
        return build.bound(binds, build.tuple_of([_without_bools(f, span) for f in fields(whole)]))
    return numbers.counted(key, span) if key.type == BOOL else key
