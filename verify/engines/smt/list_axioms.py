"""What is true of lists, sums and descriptions. The solver sees these only as opaque terms."""

from collections.abc import Iterator

from verify.engines.smt import binders, lists
from verify.engines.smt import sequences as s
from verify.engines.smt import terms as t
from verify.engines.smt.terms import ZERO, Term
from verify.language.types import INT, REAL


def axioms(term: Term) -> Iterator[Term]:
    """Facts about a term, that lead to only finitely many others."""
    match term.op:
        case "len":
            # `le` would see that this is plain, and drop it.
            yield t.node("le0", (t.scale(term, -1),), t.TRUE.sort)
        case "at" if term.args[0].op == "pack":
            whole, i = term.args
            item = binders.call(whole.args[1 + term.data], i)
            yield t.implies(t.within(ZERO, i, whole.args[0]), t.eq(term, item))
        case "the":
            yield t.implies(term.args[1], binders.call(term.args[0], term))
        case "sum":
            addend, low, high = term.args
            between = t.sub(_prefix(addend, high), _prefix(addend, low))
            yield t.eq(term, t.ite(t.lt(low, high), between, t.num(0, term.sort)))
        case "sorted" | "distinct":
            yield from _sorting(term)


def extensionality(same: Term) -> Term:
    """What it means for two lists to be the same."""
    return lists.pointwise_equal(*map(lists.unpack, same.args))


def unfoldings(term: Term) -> Iterator[Term]:
    if term.op == "prefix":
        addend, end = term.args
        for i in (t.shift(end, -1), end):
            longer = _prefix(addend, t.shift(i, 1))
            yield t.eq(longer, t.add(_prefix(addend, i), binders.call(addend, i)))


def comparisons(first: Term, second: Term | None) -> Iterator[Term]:
    """Of two sums (None is the empty one), padded with zeros to one length.

    If each addend of one is at most that of the other, the totals differ by at least the
    difference at any one place.
    """
    zero = t.num(0, first.sort)

    def dominated(low: Term | None, high: Term | None) -> Term:
        def everywhere(limit: Term | None) -> Term:
            def test(i: Term) -> Term:
                gap = t.sub(_addend(high, i, zero), _addend(low, i, zero))
                return t.le(gap, limit) if limit else t.le(zero, gap)

            return binders.forall(s.INDEX, ZERO, t.greatest(_size(low), _size(high)), test)

        gap = t.sub(high or zero, low or zero)
        return t.implies(everywhere(None), t.and_(t.le(zero, gap), everywhere(gap)))

    yield dominated(first, second)
    yield dominated(second, first)
    if second is None:
        yield from _counting(first)


def one_difference(first: Term, second: Term | None) -> Term:
    """Two sums that differ at only one place differ by what they do there."""
    zero, size = t.num(0, first.sort), t.greatest(_size(first), _size(second))

    def gap(i: Term) -> Term:
        return t.sub(_addend(first, i, zero), _addend(second, i, zero))

    def if_alone(i: Term) -> Term:
        alone = binders.forall(s.INDEX, ZERO, size, lambda j: t.or_(t.eq(j, i), t.eq(gap(j), zero)))
        return t.implies(alone, t.eq(t.sub(first, second or zero), gap(i)))

    return binders.forall(s.INDEX, ZERO, size, if_alone)


def _counting(total: Term) -> Iterator[Term]:
    """A sum of zeros and ones is at most its length, and is 1 if only one of them is."""
    least, most = t.bounds(total.args[0].args[1])
    if total.sort == INT and least >= 0 and most <= 1:
        yield t.and_(t.le(ZERO, total), t.le(total, t.greatest(_size(total), ZERO)))
        yield one_difference(total, None)


def _size(total: Term | None) -> Term:
    return t.sub(total.args[2], total.args[1]) if total else ZERO


def _addend(total: Term | None, i: Term, zero: Term) -> Term:
    if total is None:
        return zero
    item = binders.call(total.args[0], t.add(total.args[1], i))
    return t.ite(t.lt(i, _size(total)), item, zero)


def _prefix(addend: Term, end: Term) -> Term:
    """The sum from 0 up to `end`; below 0, minus the sum from `end` up to 0."""
    return t.node("prefix", (addend, end), addend.args[1].sort)


def _sorting(term: Term) -> Iterator[Term]:
    result, source = lists.unpack(term), lists.unpack(term.args[0])

    def in_order(a: s.Symbolic, b: s.Symbolic) -> Term:
        return lists.less(a, b) if term.op == "distinct" else t.not_(lists.less(b, a))

    yield lists.pairs_in_order(result, in_order)
    yield t.implies(lists.pairs_in_order(source, in_order), t.eq(term, term.args[0]))
    yield s.forall(result, lambda item: lists.contains(source, item))
    yield s.forall(source, lambda item: lists.contains(result, item))
    sizes = s.length(result), s.length(source)
    yield t.eq(*sizes) if term.op == "sorted" else t.le(*sizes)
    if term.op == "sorted" and source.element in (INT, REAL):
        yield t.eq(*(s.total(items, source.element, lists.scalar) for items in (result, source)))
