"""The strict operations on symbolic values: where each is defined, and its value."""

from collections.abc import Callable, Sequence
from functools import reduce

from verify.engines.smt import arithmetic, binders, lists
from verify.engines.smt import sequences as s
from verify.engines.smt import terms as t
from verify.engines.smt.lists import listed, scalar
from verify.engines.smt.sequences import Seq, Symbolic
from verify.engines.smt.terms import ONE, TRUE, ZERO, Term
from verify.language.tree import Prim
from verify.language.types import INT, Type, element_of

_TOTAL: dict[str, Callable[..., Symbolic]] = {
    **{"add": t.add, "sub": t.sub, "mul": t.mul, "abs": t.absolute, "real": t.real, "not": t.not_},
    **{"eq": lists.equal, "lt": lists.less, "len": s.length, "mex": lists.mex},
    "neg": lambda a: t.scale(a, -1),
    "ne": lambda a, b: t.not_(lists.equal(a, b)),
    "le": lambda a, b: t.not_(lists.less(b, a)),
    "gt": lambda a, b: lists.less(b, a),
    "ge": lambda a, b: t.not_(lists.less(a, b)),
    "in": lambda item, items: lists.contains(items, item),
    "concat": lambda a, b: s.Joined(a.element, (a, b)),
    "sorted": lambda items: lists.sort(items, "sorted"),
    "distinct": lambda items: lists.sort(items, "distinct"),
    "sum": lambda items: s.total(items, items.element, scalar),
}


def apply(node: Prim, args: Sequence[Symbolic], site: str) -> tuple[Term, Symbolic]:
    op = node.op
    if op in _TOTAL:
        return TRUE, _TOTAL[op](*args)
    if op in arithmetic.OPERATIONS:
        numbers = [scalar(arg) for arg in args]
        return arithmetic.precondition(op, *numbers), arithmetic.apply(op, *numbers)
    match op, args:
        case "shl" | "shr", [Term() as a, Term() as count]:
            power = arithmetic.apply("pow", t.num(2), count)
            moved = t.mul(a, power) if op == "shl" else arithmetic.apply("floordiv", a, power)
            return arithmetic.precondition(op, a, count), moved
        case "least" | "greatest", [Term() as a, Term() as b]:
            return TRUE, t.least(a, b) if op == "least" else t.greatest(a, b)
        case "least" | "greatest", [x, y]:
            return TRUE, lists.merge(lists.less(x, y), *((x, y) if op == "least" else (y, x)))
        case "min" | "max", [Seq() as items]:
            return t.not_(lists.is_empty(items)), lists.extreme(items, op == "max")
        case "min" | "max", [Seq() as items, default]:
            return TRUE, lists.merge(
                lists.is_empty(items), default, lists.extreme(items, op == "max")
            )
        case "index", [Seq() as items, Term() as i]:
            return _index(items, i)
        case "range", [Term() as start, Term() as stop, Term() as step]:
            if step is ONE:
                return TRUE, s.Array(INT, site, start, stop, lambda i: i)
            size = lists.steps(start, stop, step)
            stepped = s.Array(INT, site, ZERO, size, lambda i: t.add(start, t.mul(i, step)))
            return arithmetic.precondition(op, step), stepped
    return TRUE, _sequence(op, element_of(node.type), args)


def _sequence(op: str, element: Type, args: Sequence[Symbolic]) -> Seq:
    match op, args:
        case "repeat", [s.Items(values=(only,)), Term() as times]:
            return lists.tabulate(element, times, lambda i: only)
        case "repeat", [Seq() as items, Term() as times]:
            size = s.length(items)
            whole = t.mul(size, times)
            return lists.tabulate(
                element, whole, lambda i: lists.at(items, arithmetic.apply("mod", i, size))
            )
        case "reversed", [Seq() as items]:
            size = s.length(items)
            return lists.tabulate(
                element, size, lambda i: lists.at(items, t.sub(t.shift(size, -1), i))
            )
        case "enumerate", [Seq() as items, Term() as start]:
            return lists.tabulate(
                element, s.length(items), lambda i: (t.add(start, i), lists.at(items, i))
            )
        case "zip", _:
            columns = [listed(arg) for arg in args]
            size = reduce(t.least, map(s.length, columns))
            return lists.tabulate(element, size, lambda i: tuple(lists.at(c, i) for c in columns))
        case "lists", [Term() as size, Seq() as values]:

            def is_word(value: Symbolic) -> Term:
                drawn = s.forall(listed(value), lambda item: lists.contains(values, item))
                return t.and_(t.eq(s.length(listed(value)), size), drawn)

            return lists.described(element, is_word, ordered=True)
        case "partitions", [Term() as height, Term() as width]:

            def is_partition(value: Symbolic) -> Term:
                parts = listed(value)
                return t.and_(
                    t.within(ONE, s.length(parts), t.shift(height, 1)),
                    s.forall(parts, lambda part: t.within(ONE, scalar(part), t.shift(width, 1))),
                    lists.pairs_in_order(parts, lambda a, b: t.le(scalar(b), scalar(a))),
                )

            return lists.described(element, is_partition, ordered=True)
        case "every", []:
            return lists.described(element, lambda value: TRUE, ordered=False)
    raise TypeError(op)


def _index(items: Seq, i: Term) -> tuple[Term, Symbolic]:
    size = s.length(items)
    natural = _in_scope_le(ZERO, i)
    place = i if natural else t.ite(t.lt(i, ZERO), t.add(size, i), i)
    below = TRUE if _in_scope_le(t.shift(i, 1), size) else t.lt(i, size)
    defined = t.and_(below, TRUE if natural else t.le(t.scale(size, -1), i))
    if not place.free:
        defined = t.and_(defined, binders.hint(s.INDEX, place, ZERO, size))
    return defined, lists.at(items, place)


def slice_(items: Seq, start: Term | None, stop: Term | None, step: Term) -> Seq:
    size = s.length(items)

    def clamp(bound: Term | None, default: Term, lowest: Term) -> Term:
        if bound is None:
            return default
        highest = t.add(size, lowest)
        return t.ite(
            t.lt(bound, ZERO), t.greatest(t.add(bound, size), lowest), t.least(bound, highest)
        )

    first, end = clamp(start, ZERO, ZERO), clamp(stop, size, ZERO)
    if step is ONE and isinstance(items, s.Array):
        # Keeping the places of the whole list lets sums over its pieces share their terms.
        low, high = t.add(items.low, first), t.add(items.low, end)
        return s.Array(items.element, items.site, low, high, items.at)
    rising, before = t.lt(ZERO, step), t.num(-1)
    first = t.ite(rising, first, clamp(start, t.shift(size, -1), before))
    end = t.ite(rising, end, clamp(stop, before, before))
    return lists.tabulate(
        items.element,
        lists.steps(first, end, step),
        lambda i: lists.at(items, t.add(first, t.mul(i, step))),
    )


def _in_scope_le(a: Term, b: Term) -> bool:
    """Whether `a <= b` is plain while every bound variable is in its range.

    An instance may put a variable outside its range, and axioms about a term are stated without
    that range. So this may only choose an index or a condition of definedness: whatever those
    are, what is built from them is still a list, and the axioms about it are true. An axiom that
    reads one list twice needs `lists.settled`.
    """
    gap = t.sub(a, b)
    for _ in range(4):
        if t.bounds(gap)[1] <= 0:
            return True
        atoms = [
            (atom, c) for atom, c in t.linear_form(gap)[0] if atom.op == "var" and atom.data[1]
        ]
        if not atoms:
            return False
        var, c = max(atoms, key=lambda pair: pair[0].data[0])
        low, high = var.data[1]
        gap = t.linear([(gap, 1), (var, -c), (t.shift(high, -1) if c > 0 else low, c)], 0, INT)
    return False
