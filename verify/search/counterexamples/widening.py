"""Ever wider ranges of cases, as one expression, so that native code is compiled only once.

A range has a size in quarters of a bit, which its variables share out. Each is twice the last.
"""

from verify.engines.evaluate.unbounded import always_defined
from verify.language import build
from verify.language.tree import (
    FALSE,
    TRUE,
    Bind,
    Clause,
    Comprehension,
    Display,
    Expr,
    Filter,
    For,
    Op,
    Prim,
    Var,
)
from verify.language.types import BOOL, INT, ListType
from verify.search.counterexamples.plans import Choice, Plan

_BIT = 4
_SIZES = range(2 * _BIT, 40 * _BIT, _BIT)
_LIST_WEIGHT = 3  # a list gets the share of this many numbers


def widening(plan: Plan) -> Expr | None:
    """In the form of `check`; None if some variable, such as a Real, cannot be counted through."""
    if not (isinstance(plan.value, Display) and _is_countable(plan)):
        return None
    size = Var(INT, "size")
    case = plan.value.items[0] if len(plan.value.items) == 1 else plan.value
    clauses = [For(size, _range(_SIZES.start, _SIZES.stop, _SIZES.step)), *_clauses(plan, size)]
    if not any(map(_weight, plan.choices)):  # there is nothing to widen
        clauses = [clause for choice in plan.choices for clause in _scalars(choice, size)]
    return Comprehension(ListType(case.type), tuple(clauses), case)


def _is_countable(plan: Plan) -> bool:
    return all(
        c.among or c.var.type in (INT, BOOL) or (c.item and _is_countable(c.item))
        for c in plan.choices
    )


def _weight(choice: Choice) -> int:
    if choice.item:
        return _LIST_WEIGHT * max(sum(map(_weight, choice.item.choices)), 1)
    return int(choice.var.type == INT and not choice.among)


def _clauses(plan: Plan, size: Expr) -> list[Clause]:
    total, clauses = max(sum(map(_weight, plan.choices)), 1), list[Clause]()
    for choice in plan.choices:
        share = Var(INT, "share")
        clauses.append(Bind(share, _op("floordiv", _op("mul", size, _weight(choice)), total)))
        if choice.length and choice.item:
            clauses += _lists(choice.var, choice.length, choice.item, share)
        else:
            clauses += _scalars(choice, _count(share))
    return clauses


def _count(size: Expr) -> Expr:
    """About two to the power of its bits, and at least 2."""
    scaled = _op("shl", _op("add", _op("mod", size, _BIT), _BIT), _op("floordiv", size, _BIT))
    return _op("greatest", _op("floordiv", scaled, _BIT), 2)


def _lists(var: Var, length: Choice, item: Plan, size: Expr) -> list[Clause]:
    """The longer a list, the fewer values each item runs over."""
    each = _op("floordiv", size, _op("greatest", length.var, 1))
    items = Comprehension(var.type, tuple(_clauses(item, each)), item.value)
    least = _BIT * sum(2 if choice.item else 1 for choice in item.choices)  # what an item takes
    lengths = _scalars(length, _op("add", _op("floordiv", size, max(least, _BIT)), 1))
    return [*lengths, For(var, Prim(ListType(var.type), "lists", (length.var, items)))]


def _scalars(choice: Choice, count: Expr) -> list[Clause]:
    if choice.among:
        return _loop(choice.var, choice.among)
    if choice.var.type == BOOL:
        return _loop(choice.var, Display(ListType(BOOL), (FALSE, TRUE)))
    step = _op("greatest", choice.residue[1], 1) if choice.residue else build.integer(1)
    width = _op("mul", count, step)
    # As near to 0 as the bounds allow.
    start = _op("neg", _op("floordiv", width, 2))
    if choice.high:
        start = _op("least", start, _op("sub", _op("add", choice.high, 1), width))
    if choice.low:
        start = _op("greatest", start, choice.low)
    stop = _op("add", start, width)
    if choice.high:
        stop = _op("least", stop, _op("add", choice.high, 1))
    if choice.residue:
        start = _op("add", start, _op("mod", _op("sub", choice.residue[0], start), step))
    parts = [part for part in (choice.low, choice.high, *(choice.residue or ())) if part]
    return [*_where_defined(*parts), For(choice.var, _range(start, stop, step))]


def _loop(var: Var, items: Expr) -> list[Clause]:
    return [*_where_defined(items), For(var, items)]


def _where_defined(*parts: Expr) -> list[Clause]:
    risky = (part for part in parts if not always_defined(part))
    return [Filter(build.test("holds", build.defined(part))) for part in risky]


def _range(*bounds: Expr | int) -> Expr:
    return Prim(ListType(INT), "range", tuple(map(_expr, bounds)))


def _op(op: Op, *args: Expr | int) -> Expr:
    return Prim(INT, op, tuple(map(_expr, args)))


def _expr(number: Expr | int) -> Expr:
    return build.integer(number) if isinstance(number, int) else number
