"""Terms of the logic. Equal terms are one object, and constructors simplify as they build.

Every term has a value: where Python's expression is undefined, it is some arbitrary one.
A list is one term, of a sort of its own; a tuple is kept as a Python tuple of terms.
"""

import gc
import itertools
import math
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from operator import attrgetter
from typing import Any, TypeAlias
from weakref import ref

from verify.language.types import BOOL, INT, REAL, Type

Number: TypeAlias = int | Fraction
Limits: TypeAlias = tuple[float | Number, float | Number]


class Unsupported(Exception):
    """The obligation cannot be put to a solver."""


class Term:
    __slots__ = ("__weakref__", "args", "data", "free", "height", "key", "limits", "op", "sort")
    op: str
    args: tuple["Term", ...]
    sort: Type
    data: Any
    free: frozenset["Term"]  # the variables that occur free; constants are not variables
    height: int  # how deep binders nest inside
    key: int  # orders terms in the same way on every run
    limits: "Limits | None"  # see `bounds`

    def __repr__(self) -> str:
        return f"{self.op}{'' if self.data is None else [self.data]}{list(self.args) or ''}"


_table: dict[tuple[Any, ...], Term] = {}
_results: dict[tuple[object, Term, Term], tuple[Term, int]] = {}
_KEPT = 400_000  # terms, before those that are out of use are dropped
_in_use = [0]  # when they were last dropped
_NO_VARIABLES: frozenset[Term] = frozenset()
_serial = itertools.count()
_requests = [0]
_ceiling = [math.inf]
_KEY = attrgetter("key")


def work() -> int:
    """How many terms have been asked for. Differences in it are the same on every run."""
    return _requests[0]


@contextmanager
def at_most(more: float) -> Iterator[None]:
    """Give up after so much more `work`. It is looked at for each binder, as those multiply."""
    outer, _ceiling[0] = _ceiling[0], _requests[0] + more
    try:
        yield
    finally:
        _ceiling[0] = outer


def remembered(build: Callable[[Term, Term], Term]) -> Callable[[Term, Term], Term]:
    """A second call counts the same `work` as the first, so no limit depends on earlier claims."""

    def recall(a: Term, b: Term) -> Term:
        known = _results.get((build, a, b))
        if known and _requests[0] + known[1] <= _ceiling[0]:
            _requests[0] += known[1]
            return known[0]
        before = _requests[0]
        term = build(a, b)
        _results[build, a, b] = term, _requests[0] - before
        return term

    return recall


def tidy() -> None:
    """Forget the terms that nothing else refers to, once there are many."""
    if len(_table) > _KEPT + _in_use[0]:
        _results.clear()
        known = list(map(ref, _table.values()))
        _table.clear()
        gc.collect()
        alive = (term for weak in known if (term := weak()))
        _table.update({(x.op, x.args, x.sort, x.data): x for x in alive})
        _in_use[0] = len(_table)


def node(op: str, args: tuple[Term, ...], sort: Type, data: Any = None) -> Term:
    """A term as it stands, without simplification."""
    _requests[0] += 1
    term = _table.get((op, args, sort, data))
    if term is None:
        term = _table[op, args, sort, data] = Term()
        term.op, term.args, term.sort, term.data = op, args, sort, data
        free, height = _NO_VARIABLES, 0
        # The name of a variable depends on what was built before, so it stays out of the key.
        key = zlib.crc32((f"{op}{data}" if op in ("const", "call") else op).encode())
        for arg in args:
            if arg.free and arg.free is not free:
                free = free | arg.free if free else arg.free
            if arg.height > height:
                height = arg.height
            key = hash((key, arg.key))
        if op == "var":
            free = frozenset([term])
        elif op == "lambda":
            free, height = free - {args[0]}, height + 1
        elif op in ("num", "lin"):
            key = hash((key, data))
        term.free, term.height, term.key, term.limits = free, height, key, None
    return term


def variable(sort: Type, bounds: tuple[Term, ...] = ()) -> Term:
    """A new variable, for the body of a binder. It may know its range, `(low, high)`."""
    if _requests[0] > _ceiling[0]:
        raise Unsupported("it is too large for the solver")
    return node("var", (), sort, (next(_serial), bounds))


TRUE, FALSE = node("bool", (), BOOL, True), node("bool", (), BOOL, False)


def boolean(value: bool) -> Term:
    return TRUE if value else FALSE


def not_(a: Term) -> Term:
    if a.op == "bool":
        return boolean(not a.data)
    return a.args[0] if a.op == "not" else node("not", (a,), BOOL)


def _junction(op: str, dual: str, neutral: Term, parts: Iterable[Term]) -> Term:
    kept: dict[Term, None] = {}
    for part in parts:
        if part.op == op:
            kept.update(dict.fromkeys(part.args))
        elif part.op == "not" and part.args[0].op == dual:
            kept.update(dict.fromkeys(map(not_, part.args[0].args)))
        elif part is not neutral:
            kept[part] = None
    for part in kept:
        if part.op == "bool" or (part.op == "not" and part.args[0] in kept):
            return not_(neutral)
    return node(op, tuple(kept), BOOL) if len(kept) > 1 else next(iter(kept), neutral)


def and_(*parts: Term) -> Term:
    return _junction("and", "or", TRUE, parts)


def or_(*parts: Term) -> Term:
    return _junction("or", "and", FALSE, parts)


def implies(a: Term, b: Term) -> Term:
    return TRUE if a is b else or_(not_(a), b)


def iff(a: Term, b: Term) -> Term:
    if a.op == "bool" or b.op == "bool":
        return ite(a, b, not_(b))
    return TRUE if a is b else node("iff", (a, b), BOOL)


def ite(condition: Term, a: Term, b: Term) -> Term:
    if condition is TRUE or a is b:
        return a
    if condition is FALSE:
        return b
    if a.op == "bool":
        return or_(condition, b) if a.data else and_(not_(condition), b)
    if b.op == "bool":
        return implies(condition, a) if b.data else and_(condition, a)
    return node("ite", (condition, a, b), a.sort)


def num(value: Number, sort: Type = INT) -> Term:
    return node("num", (), sort, value)


ZERO, ONE = num(0), num(1)


def linear_form(term: Term) -> tuple[Iterator[tuple[Term, Number]], Number]:
    """`term` as atoms with their coefficients, and a constant."""
    if term.op == "num":
        return iter(()), term.data
    if term.op == "lin":
        return zip(term.args, term.data[1:], strict=True), term.data[0]
    return iter([(term, 1)]), 0


def linear(parts: Iterable[tuple[Term, Number]], constant: Number, sort: Type) -> Term:
    total: dict[Term, Number] = {}
    for part, factor in parts:
        if part.op == "num":
            constant += factor * part.data
        elif part.op == "lin":
            constant += factor * part.data[0]
            for atom, coefficient in zip(part.args, part.data[1:], strict=True):
                total[atom] = total.get(atom, 0) + factor * coefficient
        else:
            total[part] = total.get(part, 0) + factor
    kept = [atom for atom in total if total[atom]]
    if not kept:
        return num(constant, sort)
    if len(kept) == 1 and total[kept[0]] == 1 and not constant:
        return kept[0]
    kept.sort(key=_KEY)
    return node("lin", tuple(kept), sort, (constant, *map(total.get, kept)))


def add(*parts: Term) -> Term:
    if len(parts) == 2 and parts[0].op == "num":
        return shift(parts[1], parts[0].data)
    return linear(((part, 1) for part in parts), 0, parts[0].sort)


def sub(a: Term, b: Term) -> Term:
    return shift(a, -b.data) if b.op == "num" else linear([(a, 1), (b, -1)], 0, a.sort)


def shift(a: Term, by: Number) -> Term:
    return linear([(a, 1)], by, a.sort) if by else a


def scale(a: Term, by: Number) -> Term:
    return linear([(a, by)], 0, a.sort)


def mul(a: Term, b: Term) -> Term:
    if a.op == "num" or b.op == "num":
        return scale(b, a.data) if a.op == "num" else scale(a, b.data)
    for one, other in ((a, b), (b, a)):
        if one.op == "lin" and len(one.args) == 1 and not one.data[0]:
            return scale(mul(one.args[0], other), one.data[1])
    return node("mul", (a, b) if a.key <= b.key else (b, a), a.sort)


def real(a: Term) -> Term:
    if a.op in ("num", "lin"):
        atoms, constant = linear_form(a)
        return linear(((real(atom), c) for atom, c in atoms), constant, REAL)
    return mul(*map(real, a.args)) if a.op == "mul" else node("real", (a,), REAL)


def bounds(term: Term) -> Limits:
    """Limits that `term` keeps to whatever its variables are; infinite if none is plain."""
    if term.limits is None:
        term.limits = _bounds(term)
    return term.limits


def _bounds(term: Term) -> Limits:
    low: Any = -_INFINITY
    high: Any = _INFINITY
    if term.op == "num":
        return term.data, term.data
    if term.op == "len":
        return 0, high
    if term.op == "mod" and term.args[1].op == "num" and term.args[1].data > 0:
        return 0, term.args[1].data - 1
    if term.op in ("ite", "min", "max"):
        lows, highs = zip(*map(bounds, term.args[-2:]), strict=True)
        return (max if term.op == "max" else min)(lows), (min if term.op == "min" else max)(highs)
    if term.op == "lin":
        atoms, low = linear_form(term)
        high = low
        for atom, c in atoms:
            least_, most = bounds(atom)[:: 1 if c > 0 else -1]
            # An infinity is never mixed with a number, which might not fit a float.
            low = -_INFINITY if float in (type(low), type(least_)) else low + c * least_
            high = _INFINITY if float in (type(high), type(most)) else high + c * most
    return low, high


_INFINITY = float("inf")


@remembered
def le(a: Term, b: Term) -> Term:
    gap = sub(a, b)
    low, high = bounds(gap)
    if high <= 0 or low > 0:
        return boolean(high <= 0)
    if gap.sort == INT and gap.op == "lin" and gap.data[1] < 0:
        return not_(node("le0", (linear([(gap, -1)], 1, INT),), BOOL))
    return node("le0", (gap,), BOOL)


def lt(a: Term, b: Term) -> Term:
    return not_(le(b, a))


def within(low: Term, term: Term, high: Term) -> Term:
    return and_(le(low, term), lt(term, high))


@remembered
def eq(a: Term, b: Term) -> Term:
    if a is b:
        return TRUE
    if a.sort == BOOL:
        return iff(a, b)
    if a.sort not in (INT, REAL):
        return node("same", (a, b) if a.key <= b.key else (b, a), BOOL)
    gap = sub(a, b)
    low, high = bounds(gap)
    if low > 0 or high < 0 or low == high:
        return boolean(low == 0)
    return node("eq0", (scale(gap, -1) if gap.op == "lin" and gap.data[1] < 0 else gap,), BOOL)


def least(a: Term, b: Term) -> Term:
    low, high = bounds(sub(a, b))
    return a if high <= 0 else b if low >= 0 else node("min", (a, b), a.sort)


def greatest(a: Term, b: Term) -> Term:
    low, high = bounds(sub(a, b))
    return a if low >= 0 else b if high <= 0 else node("max", (a, b), a.sort)


def absolute(a: Term) -> Term:
    return greatest(a, scale(a, -1))


def solve(term: Term, unknown: Term, value: Term) -> Term | None:
    """What `unknown` must be for `term` to equal `value`, if `term` is `±unknown + ...`."""
    if term is unknown:
        return value
    if term.op != "lin" or unknown not in term.args:
        return None
    sign = term.data[1 + term.args.index(unknown)]
    rest = linear([(term, 1), (unknown, -sign)], 0, term.sort)
    if abs(sign) != 1 or unknown in rest.free:
        return None
    return scale(sub(value, rest), sign)


Predicate: TypeAlias = Callable[[Term], Term]
