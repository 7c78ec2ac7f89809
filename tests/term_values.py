"""What each term of the SMT encoding is meant to stand for, worked out on concrete values.

A list is a tuple of rows, and a row holds one value for each of `lists.sorts_of` its element.
"""

import math
import operator
from fractions import Fraction

from verify.engines.algebra import numbers
from verify.engines.smt import lists, sequences
from verify.engines.smt import terms as t
from verify.language.types import BOOL, INT, REAL, ListType, TupleType
from verify.language.values import Undefined


class Unsearchable(Exception):
    """The value would take a search of an unbounded domain."""


class NothingFits(AssertionError):
    """A description is asserted of a list, and no list has it."""


class _Open(Exception):
    """A part of a `_Draft` was read before it had a value."""


class _Draft(dict):
    """A list of ints that is filled in as its description demands, by place or by "len"."""

    def __missing__(self, place):
        raise _Open(self, place)


def _power(base, exponent):
    if exponent < 0:
        raise ValueError
    return base**exponent


def _fraction(x):
    if not numbers.rational(x):
        raise ValueError
    return Fraction(x)


# fmt: off
_STRICT = {
    "not": operator.not_, "iff": operator.eq, "same": operator.eq, "mul": operator.mul,
    "min": min, "max": max, "real": lambda a: a, "hint": lambda *_: True,
    "le0": lambda a: a <= 0,
    "floordiv": operator.floordiv, "mod": operator.mod, "pow": _power, "isqrt": math.isqrt,
    "xor": operator.xor, "bitand": operator.and_, "bitor": operator.or_, "gcd": math.gcd,
    "div": numbers.divide, "rpow": numbers.power, "sqrt": numbers.sqrt,
    "floor": numbers.floor,
    "rational": numbers.rational,
    "is_int": lambda a: numbers.rational(a) and _fraction(a).denominator == 1,
    "numerator": lambda a: _fraction(a).numerator,
    "denominator": lambda a: _fraction(a).denominator,
    "sorted": lambda rows: tuple(sorted(rows)), "distinct": lambda rows: tuple(sorted(set(rows))),
}
# fmt: on
_INTEGERS = sorted(range(-60, 61), key=abs)


class World:
    """`junk` is the value of whatever is undefined: nothing true may depend on it."""

    def __init__(self, constants, junk=-7):
        self._known, self._junk = dict(constants), junk

    def value(self, term, bound=None):
        if term.free:
            return self._work_out(term, bound)
        if term not in self._known:
            self._known[term] = self._work_out(term, {})
        return self._known[term]

    def read(self, symbolic):
        """A symbolic value, as the interpreter would hold it."""
        if isinstance(symbolic, tuple):
            return tuple(map(self.read, symbolic))
        if isinstance(symbolic, t.Term):
            return self.value(symbolic)
        size = self.value(sequences.length(symbolic))
        return tuple(self.read(lists.at(symbolic, t.num(i))) for i in range(size))

    def _anything(self, sort):
        return self._junk if sort in (INT, REAL) else self._junk > 0 if sort == BOOL else ()

    def _work_out(self, term, bound):
        values = (self.value(arg, bound) for arg in term.args)
        match term.op:
            case "num" | "bool":
                return term.data
            case "var":
                return bound[term]
            case "const" if term.data == "nothing":
                return self._anything(term.sort)
            case "and" | "or":
                return (all if term.op == "and" else any)(values)
            case "ite":
                return self.value(term.args[1 if next(values) else 2], bound)
            case "lin":
                return sum(map(operator.mul, values, term.data[1:]), term.data[0])
            case "lambda":
                return lambda x: self.value(term.args[1], {**bound, term.args[0]: x})
            case "forall" if len(term.args) == 1:
                raise Unsearchable
            case "forall" | "sum":
                body, low, high = next(values), next(values), next(values)
                return (all if term.op == "forall" else sum)(map(body, range(low, high)))
            case "prefix":
                addend, end = values
                return sum(map(addend, range(end))) - sum(map(addend, range(end, 0)))
            case "pack":
                size, *columns = values
                assert size >= 0
                return tuple(tuple(column(i) for column in columns) for i in range(size))
            case "eq0":
                return self._gap(term.args[0], bound) == 0
            case "len":
                rows = next(values)
                return rows["len"] if isinstance(rows, _Draft) else len(rows)
            case "at":
                rows, i = values
                if isinstance(rows, _Draft):
                    return rows[i]
                return rows[i][term.data] if 0 <= i < len(rows) else self._anything(term.sort)
            case "the":
                describes, exists = values
                return _described(term.sort, describes) if exists else self._anything(term.sort)
        operands = list(values)
        try:
            return _STRICT[term.op](*operands)
        except (ZeroDivisionError, ValueError, Undefined):
            return self._anything(term.sort)

    def _gap(self, term, bound):
        """An equation that reads an open part of a draft settles that part."""
        try:
            return self.value(term, bound)
        except _Open as unknown_part:
            draft, place = unknown_part.args
        draft[place] = 1
        at_one = self._gap(term, bound)
        draft[place] = 0
        at_zero = self._gap(term, bound)
        draft[place] = at_zero // (at_zero - at_one) if at_zero != at_one else 0
        return self.value(term, bound)


def _described(sort, describes):
    if sort == ListType(INT):
        draft = _Draft()
        try:
            describes(draft)
        except _Open:
            raise Unsearchable from None
        rows = tuple((draft.get(i, 0),) for i in range(draft.get("len", 0)))
        if not describes(rows):
            raise NothingFits(rows)
        return rows
    for value in _INTEGERS if sort == INT else ():
        if describes(value):
            return value
    raise Unsearchable


def row(value, type_):
    """The values of the terms that `lists.flatten` gives."""
    if isinstance(type_, TupleType):
        return tuple(part for pair in zip(value, type_.items, strict=True) for part in row(*pair))
    if isinstance(type_, ListType):
        return (tuple(row(item, type_.element) for item in value),)
    return (value,)


def unknown(name, type_):
    """A symbolic value of which nothing is known."""
    return lists.opaque(type_, lambda k, sort: t.node("const", (), sort, f"{name}{k}"))


def assign(symbolic, value, type_):
    """The constants of `unknown`, each with its share of `value`."""
    return dict(zip(lists.flatten(symbolic), row(value, type_), strict=True))
