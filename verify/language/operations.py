"""The one table of operations: what each takes, where it is defined, its value and its spelling.

`tests/engines/test_operations.py` holds every engine to it.
"""

import math
import operator
from collections.abc import Callable
from enum import Enum, auto

from verify.frozen import frozen
from verify.language.tree import Op
from verify.language.values import Value, distinct


class Domain(Enum):
    """Where an operation is defined, given that its operands are."""

    EVERYWHERE = auto()
    NONZERO = auto()  # the last operand is not 0
    NATURAL = auto()  # the last operand is 0 or more
    POWER = auto()  # the base is positive; or the exponent is whole, and 0 is not inverted
    INDEX = auto()  # -len(xs) <= i < len(xs)
    NONEMPTY = auto()  # the list has an item, or there is a default


@frozen
class Operation:
    """In a signature N is int or Real, T is any type, and `[T]` is a list."""

    signature: str
    domain: Domain
    spelling: str | None  # an infix operator, or the function; None if neither
    # On values, without regard to cost. None where that takes an engine: exact real numbers,
    # operands that may go unevaluated, and lists that are only ever streamed.
    value: Callable[..., Value] | None


def mex(values: Value) -> int:
    seen, least = set(values), 0
    while least in seen:
        least += 1
    return least


def _extreme(choose: Callable[..., Value]) -> Callable[..., Value]:
    return lambda items, *default: choose(items or default)


def _listed(make: Callable[..., Value]) -> Callable[..., Value]:
    return lambda *operands: tuple(make(*operands))


_ALL, _NONZERO, _NATURAL = Domain.EVERYWHERE, Domain.NONZERO, Domain.NATURAL
OPERATIONS: dict[Op, Operation] = {
    "add": Operation("N N -> N", _ALL, "+", operator.add),
    "sub": Operation("N N -> N", _ALL, "-", operator.sub),
    "mul": Operation("N N -> N", _ALL, "*", operator.mul),
    "neg": Operation("N -> N", _ALL, None, operator.neg),
    "abs": Operation("N -> N", _ALL, "abs", abs),
    "least": Operation("T T -> T", _ALL, "min", min),
    "greatest": Operation("T T -> T", _ALL, "max", max),
    "floordiv": Operation("int int -> int", _NONZERO, "//", operator.floordiv),
    "mod": Operation("int int -> int", _NONZERO, "%", operator.mod),
    "pow": Operation("int int -> int", _NATURAL, "**", operator.pow),
    "bitand": Operation("int int -> int", _ALL, "&", operator.and_),
    "bitor": Operation("int int -> int", _ALL, "|", operator.or_),
    "xor": Operation("int int -> int", _ALL, "^", operator.xor),
    "shl": Operation("int int -> int", _NATURAL, "<<", operator.lshift),
    "shr": Operation("int int -> int", _NATURAL, ">>", operator.rshift),
    "isqrt": Operation("int -> int", _NATURAL, "isqrt", math.isqrt),
    "gcd": Operation("int int -> int", _ALL, "gcd", math.gcd),
    "real": Operation("int -> Real", _ALL, None, operator.pos),
    "div": Operation("Real Real -> Real", _NONZERO, "/", None),
    "rpow": Operation("Real Real -> Real", Domain.POWER, None, None),
    "sqrt": Operation("Real -> Real", _NATURAL, "sqrt", None),
    "rational": Operation("Real -> bool", _ALL, "rational", None),
    "floor": Operation("Real -> int", _ALL, "floor", None),
    # Tuples and lists are in lexicographic order.
    "eq": Operation("T T -> bool", _ALL, "==", operator.eq),
    "ne": Operation("T T -> bool", _ALL, "!=", operator.ne),
    "lt": Operation("T T -> bool", _ALL, "<", operator.lt),
    "le": Operation("T T -> bool", _ALL, "<=", operator.le),
    "gt": Operation("T T -> bool", _ALL, ">", operator.gt),
    "ge": Operation("T T -> bool", _ALL, ">=", operator.ge),
    "not": Operation("bool -> bool", _ALL, None, operator.not_),
    # These two take any number of operands, and stop early.
    "and": Operation("bool bool -> bool", _ALL, "and", None),
    "or": Operation("bool bool -> bool", _ALL, "or", None),
    # "Defined and true". No author writes it.
    "holds": Operation("bool -> bool", _ALL, None, None),
    "in": Operation("T [T] -> bool", _ALL, "in", lambda item, items: item in items),
    "len": Operation("[T] -> int", _ALL, "len", len),
    "index": Operation("[T] int -> T", Domain.INDEX, None, operator.getitem),
    "concat": Operation("[T] [T] -> [T]", _ALL, "+", operator.add),
    "repeat": Operation("[T] int -> [T]", _ALL, "*", operator.mul),
    "range": Operation("int int int -> [int]", _NONZERO, "range", _listed(range)),
    "enumerate": Operation("[T] int -> [(int,T)]", _ALL, "enumerate", _listed(enumerate)),
    "zip": Operation("[int] [T] -> [(int,T)]", _ALL, "zip", _listed(zip)),  # any lists at all
    "reversed": Operation("[T] -> [T]", _ALL, "reversed", _listed(reversed)),
    "sorted": Operation("[T] -> [T]", _ALL, "sorted", _listed(sorted)),
    "sum": Operation("[N] -> N", _ALL, "sum", sum),
    # A second operand is the default.
    "min": Operation("[T] -> T", Domain.NONEMPTY, "min", _extreme(min)),
    "max": Operation("[T] -> T", Domain.NONEMPTY, "max", _extreme(max)),
    # No author writes these two.
    "mex": Operation("[int] -> int", _ALL, None, mex),
    "distinct": Operation("[T] -> [T]", _ALL, None, distinct),
    "lists": Operation("int [T] -> [[T]]", _ALL, "lists", None),
    "partitions": Operation("int int -> [[int]]", _ALL, "partitions", None),
    "every": Operation("-> [T]", _ALL, None, None),  # all values of a type
}


def is_defined(op: Op, *operands: Value) -> bool:
    """For rational operands."""
    match OPERATIONS[op].domain:
        case Domain.EVERYWHERE:
            return True
        case Domain.NONZERO:
            return bool(operands[-1] != 0)
        case Domain.NATURAL:
            return bool(operands[-1] >= 0)
        case Domain.POWER:
            base, exponent = operands
            return bool(base > 0 or (exponent.denominator == 1 and (exponent >= 0 or base != 0)))
        case Domain.INDEX:
            return bool(-len(operands[0]) <= operands[1] < len(operands[0]))
        case Domain.NONEMPTY:
            return bool(operands[0] or operands[1:])
