"""Lists of unknown length, kept in the shape in which they were built.

The shape gives `all`, `in` and `sum` their quantifiers: one for each `for` of a comprehension.
"""

from collections.abc import Callable
from dataclasses import field
from typing import TypeAlias

from verify.engines.smt import binders
from verify.engines.smt import terms as t
from verify.engines.smt.terms import Term, Unsupported
from verify.frozen import unique
from verify.language.types import INT, Type

Symbolic: TypeAlias = "Term | tuple[Symbolic, ...] | Seq"
Test: TypeAlias = Callable[[Symbolic], Term]
INDEX = "index"  # the site of every quantifier over the places of a list


@unique
class Seq:
    element: Type
    # Holds the list as one term, once that has been made.
    packed: list[Term] = field(default_factory=list, kw_only=True)


@unique
class Items(Seq):
    values: tuple[Symbolic, ...]


@unique
class Array(Seq):
    """`at(i)` for `low <= i < high`; empty if `high <= low`."""

    site: str
    low: Term
    high: Term
    at: Callable[[Term], Symbolic]
    origin: Term | None = None  # if it is just the items of this term


@unique
class Nested(Seq):
    """The lists `at(i)` for `low <= i < high`, joined."""

    site: str
    low: Term
    high: Term
    at: Callable[[Term], Seq]


@unique
class Joined(Seq):
    parts: tuple[Seq, ...]


@unique
class Choice(Seq):
    condition: Term
    then: Seq
    otherwise: Seq


@unique
class Reordered(Seq):
    """`ordered` has the members of `members` and, if `counts_agree`, each as often."""

    members: Seq
    ordered: Seq
    counts_agree: bool


@unique
class Described(Seq):
    """The lists `at(v)`, joined, for each value `v` of `sort`, in the order `before`."""

    sort: Type
    at: Callable[[Term], Seq]
    before: Callable[[Term, Term], Term] | None = None
    has: Test | None = None  # a direct test of membership


def choice(condition: Term, then: Seq, otherwise: Seq) -> Seq:
    if condition.op == "bool" or then is otherwise:
        return then if condition.data else otherwise
    return Choice(then.element, condition, then, otherwise)


def when(condition: Term, items: Seq) -> Seq:
    return choice(condition, items, Items(items.element, ()))


def flat_map(items: Seq, element: Type, expand: Callable[[Symbolic], Seq]) -> Seq:
    def inner(part: Seq) -> Seq:
        return flat_map(part, element, expand)

    match items:
        case Items():
            return Joined(element, tuple(map(expand, items.values)))
        case Array(at=value):
            return Nested(element, items.site, items.low, items.high, lambda i: expand(value(i)))
    return _inside(items, element, inner)


def map_(items: Seq, element: Type, change: Callable[[Symbolic], Symbolic]) -> Seq:
    def inner(part: Seq) -> Seq:
        return map_(part, element, change)

    match items:
        case Items():
            return Items(element, tuple(map(change, items.values)))
        case Array(at=value):
            return Array(element, items.site, items.low, items.high, lambda i: change(value(i)))
    return _inside(items, element, inner)


def _inside(items: Seq, element: Type, change: Callable[[Seq], Seq]) -> Seq:
    match items:
        case Nested(at=part):
            return Nested(element, items.site, items.low, items.high, lambda i: change(part(i)))
        case Joined():
            return Joined(element, tuple(map(change, items.parts)))
        case Choice():
            return Choice(element, items.condition, change(items.then), change(items.otherwise))
        case Reordered():
            return Reordered(
                element, change(items.members), change(items.ordered), items.counts_agree
            )
        case Described(at=part):
            return Described(element, items.sort, lambda v: change(part(v)), items.before)
    raise TypeError(items)


def forall(items: Seq, test: Test, outer: tuple[Term, ...] = ()) -> Term:
    match items:
        case Items():
            return t.and_(*map(test, items.values))
        case Array(at=value):
            return binders.forall(
                items.site, items.low, items.high, lambda i: test(value(i)), outer
            )
        case Nested(at=part):
            return binders.forall(
                items.site,
                items.low,
                items.high,
                lambda i: forall(part(i), test, (*outer, i)),
                outer,
            )
        case Joined():
            return t.and_(*(forall(part, test, outer) for part in items.parts))
        case Choice():
            branches = (forall(part, test, outer) for part in (items.then, items.otherwise))
            return t.ite(items.condition, *branches)
        case Reordered():
            return forall(items.members, test, outer)
        case Described(at=part):
            return binders.forall_of(items.sort, lambda v: forall(part(v), test))
    raise TypeError(items)


def exists(items: Seq, test: Test) -> Term:
    return t.not_(forall(items, lambda value: t.not_(test(value))))


def forall_in_turn(
    items: Seq, test: Callable[[Symbolic, Seq], Term], earlier: tuple[Seq, ...] = ()
) -> Term:
    """As `forall`, but `test` also gets the list of all that comes before the item."""
    element = items.element

    def after(part: Seq, *before: Seq) -> Term:
        return forall_in_turn(part, test, (*earlier, *before))

    match items:
        case Items(values=values):
            firsts = (
                Joined(element, (*earlier, Items(element, values[:i]))) for i in range(len(values))
            )
            return t.and_(*map(test, values, firsts))
        case Array(site=site, low=low, at=value):
            return binders.forall(
                site,
                low,
                items.high,
                lambda i: after(Items(element, (value(i),)), Array(element, site, low, i, value)),
            )
        case Nested(site=site, low=low, at=part):
            return binders.forall(
                site, low, items.high, lambda i: after(part(i), Nested(element, site, low, i, part))
            )
        case Joined(parts=parts):
            return t.and_(*(after(part, *parts[:i]) for i, part in enumerate(parts)))
        case Choice():
            return t.ite(items.condition, after(items.then), after(items.otherwise))
        case Reordered():
            return after(items.ordered)
        case Described(sort=sort, at=part, before=before) if before:

            def up_to(v: Term) -> Seq:
                return Described(element, sort, lambda u: when(before(u, v), part(u)), before)

            return binders.forall_of(sort, lambda v: after(part(v), up_to(v)))
    raise Unsupported("an unbounded domain has no order")


def total(items: Seq, sort: Type, addend: Test) -> Term:
    match items:
        case Items():
            return t.add(t.num(0, sort), *map(addend, items.values))
        case Array(at=value):
            return binders.summation(sort, items.low, items.high, lambda i: addend(value(i)))
        case Nested(at=part):
            return binders.summation(
                sort, items.low, items.high, lambda i: total(part(i), sort, addend)
            )
        case Joined():
            return t.add(t.num(0, sort), *(total(part, sort, addend) for part in items.parts))
        case Choice():
            branches = (total(part, sort, addend) for part in (items.then, items.otherwise))
            return t.ite(items.condition, *branches)
        case Reordered():
            return total(items.members if items.counts_agree else items.ordered, sort, addend)
    raise Unsupported("the solver can neither count nor index `lists` and `partitions`")


def length(items: Seq) -> Term:
    return total(items, INT, lambda value: t.ONE)
