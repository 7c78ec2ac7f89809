"""The strict operations, as functions of values."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial, reduce
from itertools import islice, product

from verify.engines.algebra import numbers
from verify.engines.evaluate import costs
from verify.engines.evaluate.meter import Meter
from verify.engines.evaluate.tables import membership
from verify.language.operations import OPERATIONS, mex
from verify.language.tree import Prim
from verify.language.types import INT, REAL, Type, has_reals
from verify.language.values import Undefined, Value, distinct

_WORD = 1 << costs.FREE_BITS
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge", "least", "greatest")

# On two ints. Each is quick within the limit on size, and its result is paid for.
GROWING = ("add", "sub", "mul", "bitand", "bitor", "xor")
VALUES: dict[str, Callable[..., Value]] = {
    **{op: entry.value for op, entry in OPERATIONS.items() if entry.value},
    "sqrt": numbers.sqrt,
    "rational": numbers.rational,
    "floor": numbers.floor,
    "rpow": numbers.power,
    "div": numbers.divide,
}


def operation(node: Prim, meter: Meter) -> Callable[..., Value]:
    """The function of an operation, which pays for its own work."""
    op = node.op
    if op in _COMPARISONS:
        return _comparison(VALUES[op], node.args[0].type, meter)
    if (node.type == REAL and op != "real") or op == "floor":
        return partial(_on_reals, meter, VALUES[op])
    if node.type == INT and op not in ("len", "mex"):
        return _on_ints(meter)[op]
    if op in ("not", "len", "real", "rational"):
        return VALUES[op]
    return _on_lists(node.args[op == "in"].type, meter)[op]


def paid_for(meter: Meter, quadratic: bool, number: int) -> int:
    if not -_WORD < number < _WORD:
        costs.pay_for_bits(number.bit_length(), meter, quadratic)
    return number


def read(type_: Type, meter: Meter) -> Callable[[Value], Value]:
    """Pays for looking at all of a value, and returns it."""
    charge = costs.of_reading(type_, meter)

    def run(value: Value) -> Value:
        if charge:
            charge(value)
        return value

    return run


def fold(node: Prim, meter: Meter) -> Callable[..., Value]:
    """`sum`, `min` or `max`, of a stream."""
    choose = min if node.op == "min" else max

    def extreme(items: Iterable[Value], default: Value = None) -> Value:
        found = choose(items, default=default)
        if found is None:
            raise Undefined(f"`{node.op}` of an empty list")
        return found

    def total(items: Iterable[int]) -> int:
        if type(items) is tuple and len(items) <= 64:
            return paid_for(meter, False, sum(items))
        result, rest = 0, iter(items)
        while batch := tuple(islice(rest, 64)):
            result = sum(batch, result)
            meter.spend(len(batch) * (result.bit_length() // costs.FREE_BITS))
        return paid_for(meter, False, result)

    if node.op == "sum" and node.type == REAL:
        return lambda items: reduce(partial(_on_reals, meter, operator.add), items, 0)
    return total if node.op == "sum" else extreme


def _comparison(compare: Callable[..., Value], type_: Type, meter: Meter) -> Callable[..., Value]:
    charge = costs.of_reading(type_, meter)

    def on_sequences(a: Value, b: Value) -> Value:
        if charge:
            charge(a if len(a) <= len(b) else b)
        return compare(a, b)

    def on_reals(a: Value, b: Value) -> Value:
        if isinstance(a, numbers.Number) or isinstance(b, numbers.Number):
            meter.spend(100)
        return compare(a, b)

    return on_reals if type_ == REAL else on_sequences if charge else compare


def _on_reals(meter: Meter, function: Callable[..., Value], *operands: Value) -> Value:
    value = function(*operands)
    if isinstance(value, int | Fraction):
        bits = value.numerator.bit_length() + value.denominator.bit_length()
        costs.pay_for_bits(bits, meter, quadratic=True)
    meter.spend(10 if isinstance(value, int | Fraction) else 1000)
    return value


def _natural(n: int, what: str) -> int:
    if n < 0:
        raise Undefined(f"{what} is negative")
    return n


def _on_ints(meter: Meter) -> dict[str, Callable[..., int]]:
    linear, quadratic = partial(paid_for, meter, False), partial(paid_for, meter, True)

    def dividing(divide: Callable[[int, int], int]) -> Callable[[int, int], int]:
        def run(a: int, b: int) -> int:
            if not b:
                raise Undefined("division by zero")
            if not (-_WORD < a < _WORD and -_WORD < b < _WORD):
                meter.spend((linear(a).bit_length() >> 10) * (linear(b).bit_length() >> 10))
            return divide(a, b)

        return run

    def power(base: int, exponent: int) -> Value:
        _natural(exponent, "the exponent of an int")
        if abs(base) <= 1:
            return base ** (exponent and 2 - exponent % 2)
        costs.pay_for_bits((base.bit_length() - 1) * exponent, meter, quadratic=True)
        return linear(base**exponent)

    def shl(a: int, count: int) -> int:
        _natural(count, "a shift")
        costs.pay_for_bits(a and a.bit_length() + count, meter, quadratic=False)
        return a and a << count

    return {
        "neg": lambda a: linear(-a),
        "abs": lambda a: linear(abs(a)),
        "floordiv": dividing(operator.floordiv),
        "mod": dividing(operator.mod),
        "pow": power,
        "shl": shl,
        "shr": lambda a, count: linear(a >> min(_natural(count, "a shift"), a.bit_length())),
        "isqrt": lambda n: math.isqrt(quadratic(_natural(n, "the argument of `isqrt`"))),
        "gcd": lambda a, b: math.gcd(quadratic(a), quadratic(b)),
    }


def _on_lists(type_: Type, meter: Meter) -> dict[str, Callable[..., Value]]:
    paid, reals = read(type_, meter), has_reals(type_)

    def concat(a: Value, b: Value) -> Value:
        meter.allocate(len(a) + len(b))
        return a + b

    def repeat(items: Value, times: int) -> Value:
        meter.allocate(len(items) * max(times, 0))
        return items * times if items and times > 0 else ()

    def ordered(items: Value) -> Value:
        meter.spend(len(items))
        return tuple(sorted(items))

    return {
        "concat": concat,
        "repeat": repeat,
        "in": (lambda item, items: item in paid(items)) if reals else membership(paid),
        "sorted": lambda items: ordered(paid(items)),
        "distinct": lambda items: (
            distinct(ordered(paid(items))) if reals else ordered(set(paid(items)))
        ),
        "mex": lambda items: mex(paid(items)),
    }


def stepped(start: int, stop: int, step: int) -> range:
    if not step:
        raise Undefined("the step of a range is 0")
    return range(start, stop, step)


def counting(meter: Meter, start: int, stop: int, step: int) -> Iterable[int]:
    """A range to loop over. Each of its items takes memory if they are big."""
    items = stepped(start, stop, step)
    small = -_WORD < start < _WORD and -_WORD < step < _WORD
    return items if small else map(partial(paid_for, meter, False), items)


def numbered(meter: Meter, items: Iterable[Value], start: int) -> Iterable[tuple[int, Value]]:
    pairs = enumerate(items, start)
    return pairs if -_WORD < start < _WORD else ((paid_for(meter, False, i), x) for i, x in pairs)


def length_of(numbers_: range) -> int:
    """`len`, which stops at the size of a machine word."""
    return max(0, -((numbers_.start - numbers_.stop) // numbers_.step))


def lists(meter: Meter, charge: costs.Charge | None, length: int, values: Value) -> Iterator[Value]:
    if length < 0:
        return
    meter.allocate(length)
    meter.spend(len(values))
    if charge:
        charge(values)
    for items in product(distinct(values), repeat=length):
        meter.left -= length >> 3
        yield items


def partitions(meter: Meter, height: int, width: int) -> Iterator[tuple[int, ...]]:
    rows = [1] if height >= 1 and width >= 1 else []
    while rows:
        meter.left -= len(rows) >> 3
        yield tuple(rows)
        if len(rows) < height:
            rows.append(1)
            continue
        while rows and rows[-1] == (rows[-2] if len(rows) > 1 else width):
            rows.pop()
        if rows:
            rows[-1] += 1
