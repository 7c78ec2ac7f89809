"""Operations on symbolic values: indexing, comparing, and a whole list as one term."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import count

from verify.engines.smt import arithmetic, binders
from verify.engines.smt import sequences as s
from verify.engines.smt import terms as t
from verify.engines.smt.sequences import INDEX, Array, Items, Seq, Symbolic
from verify.engines.smt.terms import ONE, ZERO, Term
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, Type, element_of

BELOW_MEX = "below mex"


def scalar(value: Symbolic) -> Term:
    if not isinstance(value, Term):
        raise TypeError(value)
    return value


def listed(value: Symbolic) -> Seq:
    if not isinstance(value, Seq):
        raise TypeError(value)
    return value


def sorts_of(type_: Type) -> list[Type]:
    """The sorts of the terms that `flatten` gives for a value of this type."""
    if isinstance(type_, TupleType):
        return [sort for item in type_.items for sort in sorts_of(item)]
    return [type_]


def flatten(value: Symbolic) -> list[Term]:
    if isinstance(value, tuple):
        return [term for item in value for term in flatten(item)]
    return [pack(value) if isinstance(value, Seq) else value]


def assemble(type_: Type, parts: Iterator[Term]) -> Symbolic:
    """The reverse of `flatten`."""
    if isinstance(type_, TupleType):
        return tuple([assemble(item, parts) for item in type_.items])
    return unpack(next(parts)) if isinstance(type_, ListType) else next(parts)


def opaque(type_: Type, part: Callable[[int, Type], Term]) -> Symbolic:
    return assemble(type_, map(part, count(), sorts_of(type_)))


def pack(items: Seq) -> Term:
    if not items.packed:
        items.packed.append(_described(items) if isinstance(items, s.Nested) else _tabled(items))
    return items.packed[0]


def _tabled(items: Seq) -> Term:
    size = s.length(items)
    var = t.variable(INT, (ZERO, size))
    parts = flatten(at(items, var))
    columns = [binders.close(var, part) for part in parts]
    return t.node("pack", (size, *columns), ListType(items.element))


def _described(items: Seq) -> Term:
    """A filtered or nested list: each item stands at the number of items before it."""
    items = settled(items)

    def describes(term: Term) -> Term:
        whole, size = unpack(term), binders.length(term)

        def placed(value: Symbolic, before: Seq) -> Term:
            place = s.length(before)
            return t.and_(t.within(ZERO, place, size), equal(at(whole, place), value))

        def follows(i: Term) -> Term:
            def elsewhere(value: Symbolic, before: Seq) -> Term:
                here = t.and_(
                    equal(value, at(whole, i)), contains(before, at(whole, t.shift(i, -1)))
                )
                return t.not_(here)

            return t.not_(s.forall_in_turn(items, elsewhere))

        return t.and_(
            t.eq(size, s.length(items)),
            s.forall_in_turn(items, placed),
            # These two follow from the above, but only by induction.
            s.forall(whole, lambda value: contains(items, value)),
            binders.forall(INDEX, ONE, size, follows),
        )

    return binders.the(ListType(items.element), t.TRUE, describes)


def settled(items: Seq) -> Seq:
    """The same list where it is defined, and one list, however it is read, where it is not.

    A loop's body is translated afresh for each index that it is read at, and where it is
    undefined two translations need not agree. An axiom that reads a list twice could then
    contradict itself. So here each body is translated once, and read by substitution.
    """
    return _template(items)({})


def _template(items: Seq) -> Callable[[Mapping[Term, Term]], Seq]:
    element, put = items.element, binders.substitute
    match items:
        case Items():
            rows = [flatten(value) for value in items.values]
            return lambda env: Items(
                element, tuple(assemble(element, (put(x, env) for x in row)) for row in rows)
            )
        case Array(site=site, low=low, high=high) | s.Nested(site=site, low=low, high=high):
            var = t.variable(INT, (low, high))
            single = isinstance(items, Array)
            part = _template(Items(element, (items.at(var),)) if single else listed(items.at(var)))

            def loop(env: Mapping[Term, Term]) -> Seq:
                place = element, site, put(low, env), put(high, env)
                if single:
                    return Array(*place, lambda i: at(part({**env, var: i}), ZERO))
                return s.Nested(*place, lambda i: part({**env, var: i}))

            return loop
        case s.Joined():
            parts = [_template(part) for part in items.parts]
            return lambda env: s.Joined(element, tuple(part(env) for part in parts))
        case s.Choice(condition=condition):
            then, otherwise = _template(items.then), _template(items.otherwise)
            return lambda env: s.choice(put(condition, env), then(env), otherwise(env))
        case s.Reordered():
            return _template(items.ordered)
        case s.Described(sort=sort_, before=before):
            var = t.variable(sort_)
            part = _template(items.at(var))
            return lambda env: s.Described(element, sort_, lambda v: part({**env, var: v}), before)
    raise TypeError(items)


def unpack(term: Term) -> Seq:
    element = element_of(term.sort)

    def item(i: Term) -> Symbolic:
        if term.op == "pack":
            return assemble(element, (binders.call(column, i) for column in term.args[1:]))
        return opaque(element, lambda k, sort: t.node("at", (term, i), sort, k))

    return Array(element, INDEX, ZERO, binders.length(term), item, term, packed=[term])


def merge(condition: Term, a: Symbolic, b: Symbolic) -> Symbolic:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return tuple(merge(condition, x, y) for x, y in zip(a, b, strict=True))
    if isinstance(a, Seq):
        return s.choice(condition, a, listed(b))
    return t.ite(condition, scalar(a), scalar(b))


def at(items: Seq, i: Term) -> Symbolic:
    """The item at a place counted from 0; outside the list, anything."""
    match items:
        case Array():
            return items.at(t.add(items.low, i))
        case Items(values=(*first, last)):
            for k, value in reversed(list(enumerate(first))):
                last = merge(t.eq(i, t.num(k)), value, last)
            return last
        case s.Joined(parts=(only,)) | s.Reordered(ordered=only):
            return at(only, i)
        case s.Joined(parts=(_, _, *_) as parts):
            left = s.Joined(items.element, parts[: len(parts) // 2])
            right = s.Joined(items.element, parts[len(parts) // 2 :])
            size = s.length(left)
            return merge(t.lt(i, size), at(left, i), at(right, t.sub(i, size)))
        case s.Choice(then=only, otherwise=Items(values=())):
            return at(only, i)
        case s.Choice():
            return merge(items.condition, at(items.then, i), at(items.otherwise, i))
        case Items() | s.Joined():
            return opaque(items.element, lambda k, sort: t.node("const", (), sort, "nothing"))
        case s.Nested():
            return at(unpack(pack(items)), i)
    raise t.Unsupported("the solver can neither count nor index `lists` and `partitions`")


def tabulate(element: Type, size: Term, item: Callable[[Term], Symbolic]) -> Seq:
    return Array(element, INDEX, ZERO, size, item)


def steps(start: Term, stop: Term, step: Term) -> Term:
    """`len(range(start, stop, step))`, or something below 0 for 0."""
    return t.scale(arithmetic.apply("floordiv", t.sub(start, stop), step), -1)


def equal(a: Symbolic, b: Symbolic) -> Term:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return t.and_(*map(equal, a, b))
    if not isinstance(a, Seq):
        return t.eq(scalar(a), scalar(b))
    for one, other in ((a, listed(b)), (listed(b), a)):
        if isinstance(one, Items) and not one.values:
            return is_empty(other)
        if isinstance(one, Items) and len(one.values) == 1 and _is_filtered(other):
            return _is_only(other, one.values[0])
    packs = pack(a), pack(listed(b))
    if all(binders.length(term).op == "num" for term in packs):
        return pointwise_equal(a, listed(b))
    return t.eq(*packs)


def same_members(a: Symbolic, b: Symbolic) -> Term:
    def within(one: Seq, other: Seq) -> Term:
        return s.forall(one, lambda item: contains(other, item))

    return t.and_(within(listed(a), listed(b)), within(listed(b), listed(a)))


def _is_filtered(items: Seq) -> bool:
    """Whether the place of an item can be found only by counting those before it."""
    parts = items.parts if isinstance(items, s.Joined) else ()
    return isinstance(items, s.Nested) or any(map(_is_filtered, parts))


def _is_only(items: Seq, value: Symbolic) -> Term:
    first = s.forall_in_turn(items, lambda item, before: is_empty(before))
    return t.and_(contains(items, value), first)


def pointwise_equal(a: Seq, b: Seq) -> Term:
    size = t.least(s.length(a), s.length(b))
    alike = binders.forall(INDEX, ZERO, size, lambda i: equal(at(a, i), at(b, i)))
    return t.and_(t.eq(s.length(a), s.length(b)), alike)


def less(a: Symbolic, b: Symbolic) -> Term:
    if isinstance(a, tuple) and isinstance(b, tuple):
        first_differences = (t.and_(equal(a[:i], b[:i]), less(a[i], b[i])) for i in range(len(a)))
        return t.or_(*first_differences)
    if isinstance(a, Term):
        return t.and_(t.not_(a), scalar(b)) if a.sort == BOOL else t.lt(a, scalar(b))
    xs, ys = listed(a), listed(b)
    common = t.least(s.length(xs), s.length(ys))

    def agree(end: Term) -> Term:
        return binders.forall(INDEX, ZERO, end, lambda i: equal(at(xs, i), at(ys, i)))

    never = binders.forall(
        INDEX, ZERO, common, lambda i: t.not_(t.and_(agree(i), less(at(xs, i), at(ys, i))))
    )
    return t.or_(t.not_(never), t.and_(agree(common), t.lt(s.length(xs), s.length(ys))))


def contains(items: Seq, value: Symbolic) -> Term:
    if isinstance(items, s.Described) and items.has:
        return items.has(value)
    return s.exists(items, lambda item: equal(item, value))


def is_empty(items: Seq) -> Term:
    return s.forall(items, lambda item: t.FALSE)


def extreme(items: Seq, greatest: bool) -> Symbolic:
    """`max` or `min`; of an empty list, anything."""
    if items.element not in (INT, REAL):
        rising = sort(items, "sorted")
        return at(rising, t.shift(s.length(rising), -1) if greatest else ZERO)
    if isinstance(items, Items) and items.values:
        return reduce(t.greatest if greatest else t.least, map(scalar, items.values))
    items = settled(items)

    def describes(v: Term) -> Term:
        bound = s.forall(items, lambda x: t.le(scalar(x), v) if greatest else t.le(v, scalar(x)))
        return t.and_(contains(items, v), bound)

    return binders.the(items.element, t.not_(is_empty(items)), describes)


def mex(items: Seq) -> Term:
    items = settled(items)

    def describes(v: Term) -> Term:
        below = binders.forall(BELOW_MEX, ZERO, v, lambda u: contains(items, u))
        return t.and_(t.le(ZERO, v), t.not_(contains(items, v)), below)

    return binders.the(INT, t.TRUE, describes)


def sort(items: Seq, op: str) -> Seq:
    """`op` is "sorted" or "distinct"."""
    term = t.node(op, (pack(items),), ListType(items.element))
    return s.Reordered(items.element, items, unpack(term), op == "sorted", packed=[term])


def described(type_: Type, has: s.Test, ordered: bool) -> Seq:
    """The values of a type that pass a test; `ordered` only for a type of lists."""

    def choose(sorts: Sequence[Type], chosen: tuple[Term, ...]) -> Seq:
        if not sorts:
            value = assemble(type_, iter(chosen))
            return s.when(has(value), Items(type_, (value,)))
        return s.Described(
            type_,
            sorts[0],
            lambda v: choose(sorts[1:], (*chosen, v)),
            (lambda u, v: less(unpack(u), unpack(v))) if ordered else None,
            None if chosen else has,
        )

    return choose(sorts_of(type_), ())


def pairs_in_order(items: Seq, test: Callable[[Symbolic, Symbolic], Term]) -> Term:
    def up_to(j: Term) -> Term:
        return binders.forall(INDEX, ZERO, j, lambda i: test(at(items, i), at(items, j)))

    return binders.forall(INDEX, ZERO, s.length(items), up_to)
