"""Terms that bind a variable, and substitution.

A bound variable is named after the depth of the binders inside it, so terms that differ only in
such names are one term, and nothing can be captured.
"""

from collections.abc import Callable, Mapping, Sequence

from verify.engines.smt import arithmetic
from verify.engines.smt import terms as t
from verify.engines.smt.terms import Predicate, Term
from verify.language.types import BOOL, INT, Scalar, Type

FUNCTION = Scalar("function")
_WRITTEN_OUT = 12  # a range that is plainly no longer than this needs no binder


def function(sort: Type, body: Predicate, bounds: tuple[Term, ...] = ()) -> Term:
    var = t.variable(sort, bounds)
    return close(var, body(var))


def close(var: Term, body: Term) -> Term:
    named = t.node("var", (), var.sort, (-1 - body.height, ()))
    done = {var: named}

    def rename(term: Term) -> Term:
        if var not in term.free:
            return term
        if term not in done:
            done[term] = t.node(term.op, tuple(map(rename, term.args)), term.sort, term.data)
        return done[term]

    return t.node("lambda", (named, rename(body)), FUNCTION)


@t.remembered
def call(function_: Term, value: Term) -> Term:
    var, body = function_.args
    return substitute(body, {var: value})


def substitute(root: Term, values: Mapping[Term, Term]) -> Term:
    done = dict(values)

    def visit(term: Term) -> Term:
        if term in done:
            return done[term]
        if term.free.isdisjoint(values):
            return term
        if term.op == "lambda":
            var, body = term.args
            result = function(var.sort, lambda new: substitute(body, {**values, var: new}))
        else:
            result = _rebuild(term, tuple([visit(arg) if arg.free else arg for arg in term.args]))
        done[term] = result
        return result

    return visit(root)


def forall(site: str, low: Term, high: Term, body: Predicate, outer: Sequence[Term] = ()) -> Term:
    """For every integer from `low` up to, but not including, `high`.

    `site` and `outer` (the loop that it came from, and the values of the loops around it) mean
    nothing: they help to choose instances.
    """
    if (few := _few(low, high)) is not None:
        return t.and_(*(t.implies(t.within(low, i, high), body(i)) for i in few))
    var = t.variable(INT, (low, high))
    fact = body(var)
    if var not in fact.free:
        return t.implies(t.lt(low, high), fact)
    parts = fact.args if fact.op == "and" else (fact,)
    points = [point for part in parts if (point := _only_exception(part, var))]
    if len(points) < len(parts):
        return t.node("forall", (close(var, fact), low, high, *outer), BOOL, site)
    return t.and_(
        *(
            t.implies(
                t.and_(t.within(low, point, high), hint(site, point, low, high, *outer)),
                substitute(part, {var: point}),
            )
            for part, point in zip(parts, points, strict=True)
        )
    )


def forall_of(sort: Type, body: Predicate) -> Term:
    """For every value of a sort."""
    var = t.variable(sort)
    fact = body(var)
    if var not in fact.free:
        return fact
    if point := _only_exception(fact, var):
        return substitute(fact, {var: point})
    return t.node("forall", (close(var, fact),), BOOL, "every")


@t.remembered
def instance(quantifier: Term, value: Term) -> Term:
    """What a `forall` says of one value."""
    inside = call(quantifier.args[0], value)
    if len(quantifier.args) == 1:
        return inside
    return t.implies(t.within(quantifier.args[1], value, quantifier.args[2]), inside)


def hint(site: str, value: Term, *place: Term) -> Term:
    """True. It marks `value` as worth trying in the quantifiers of `site`."""
    return t.node("hint", (value, *place), BOOL, site)


def summation(sort: Type, low: Term, high: Term, body: Predicate) -> Term:
    zero = t.num(0, sort)
    if (few := _few(low, high)) is not None:
        return t.add(zero, *(t.ite(t.within(low, i, high), body(i), zero) for i in few))
    var = t.variable(INT, (low, high))
    addend = body(var)
    if var not in addend.free:
        count = t.greatest(t.sub(high, low), t.ZERO)
        return t.mul(count if sort == INT else t.real(count), addend)
    return t.node("sum", (close(var, addend), low, high), sort)


def the(sort: Type, exists: Term, describes: Predicate) -> Term:
    """The one value that `describes` is true of.

    The caller vouches for one wherever `exists` holds, whatever the other variables are and
    whether or not the expression is defined: see `lists.settled`.
    """
    return t.node("the", (function(sort, describes), exists), sort)


def length(listed: Term) -> Term:
    return listed.args[0] if listed.op == "pack" else t.node("len", (listed,), INT)


def _few(low: Term, high: Term) -> list[Term] | None:
    first, end = t.bounds(low)[0], t.bounds(high)[1]
    if not isinstance(first, float) and not isinstance(end, float) and end - first <= _WRITTEN_OUT:
        return [t.num(i) for i in range(int(first), int(end))]
    most = t.bounds(t.sub(high, low))[1]
    return [t.shift(low, i) for i in range(int(max(most, 0)))] if most <= _WRITTEN_OUT else None


def _only_exception(fact: Term, var: Term) -> Term | None:
    """If `fact` has the form `var != e or ...`, that `e`: nowhere else can it be false."""
    denied = t.and_(t.not_(fact))
    for part in denied.args if denied.op == "and" else (denied,):
        if part.op == "eq0" and (point := t.solve(part.args[0], var, t.num(0, var.sort))):
            return point
    return None


_CONSTRUCTORS: dict[str, Callable[..., Term]] = {
    "not": t.not_,
    "and": t.and_,
    "or": t.or_,
    "iff": t.iff,
    "ite": t.ite,
    "same": t.eq,
    "mul": t.mul,
    "min": t.least,
    "max": t.greatest,
    "real": t.real,
    "len": length,
    "le0": lambda a: t.le(a, t.num(0, a.sort)),
    "eq0": lambda a: t.eq(a, t.num(0, a.sort)),
}


def _rebuild(term: Term, args: tuple[Term, ...]) -> Term:
    if term.op in _CONSTRUCTORS:
        return _CONSTRUCTORS[term.op](*args)
    if term.op in arithmetic.OPERATIONS:
        return arithmetic.apply(term.op, *args)
    if term.op == "lin":
        return t.linear(zip(args, term.data[1:], strict=True), term.data[0], term.sort)
    if term.op in ("forall", "sum") and len(args) > 1 and _few(args[1], args[2]) is not None:
        if term.op == "sum":
            return summation(term.sort, args[1], args[2], lambda i: call(args[0], i))
        return forall(term.data, args[1], args[2], lambda i: call(args[0], i))
    return t.node(term.op, args, term.sort, term.data)
