"""The strict operations, as functions of values."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import product

from verify.algebra import numbers
from verify.evaluate.meter import Meter
from verify.language.limits import INTEGER_BITS
from verify.language.tree import Prim
from verify.language.types import REAL
from verify.language.values import OutOfBudget, Undefined, Value

_WORD = 1 << 256  # below this, arithmetic is as good as free

PLAIN: dict[str, Callable[..., Value]] = {
    "add": operator.add,
    "sub": operator.sub,
    "neg": operator.neg,
    "abs": abs,
    "least": min,
    "greatest": max,
    "bitand": operator.and_,
    "bitor": operator.or_,
    "xor": operator.xor,
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
    "not": operator.not_,
    "len": len,
    "real": lambda n: n,
    "sqrt": numbers.sqrt,
    "rational": numbers.rational,
    "rpow": numbers.power,
}


def operation(node: Prim, meter: Meter) -> Callable[..., Value]:
    """The function of an operation that can fail or be costly, or else the plain one."""

    def sized(bits: int) -> None:
        if bits > INTEGER_BITS:
            raise OutOfBudget(f"a number is over the limit of {INTEGER_BITS:,} bits")
        meter.spend((bits >> 10) ** 2)

    def exact(value: Value) -> Value:
        if isinstance(value, int | Fraction):
            sized(value.numerator.bit_length() + value.denominator.bit_length())
        meter.spend(10 if isinstance(value, int | Fraction) else 1000)
        return value

    def mul(a: int, b: int) -> int:
        result = a * b
        if not -_WORD < result < _WORD:
            sized(result.bit_length())
        return result

    def dividing(divide: Callable[[int, int], int]) -> Callable[[int, int], int]:
        def run(a: int, b: int) -> int:
            if not b:
                raise Undefined("division by zero")
            if not -_WORD < a < _WORD:
                sized(a.bit_length())
            return divide(a, b)

        return run

    def natural(n: int, what: str) -> int:
        if n < 0:
            raise Undefined(f"{what} is negative")
        return n

    def power(base: int, exponent: int) -> Value:
        natural(exponent, "the exponent of an int")
        if abs(base) <= 1:
            return base ** (exponent and 2 - exponent % 2)
        sized(base.bit_length() * exponent - exponent)
        return base**exponent

    def shl(a: int, count: int) -> int:
        natural(count, "a shift")
        sized(a and a.bit_length() + count)
        return a and a << count

    def isqrt(n: int) -> int:
        sized(n.bit_length())
        return math.isqrt(natural(n, "the argument of `isqrt`"))

    def gcd(a: int, b: int) -> int:
        sized(max(a.bit_length(), b.bit_length()))
        return math.gcd(a, b)

    def concat(a: Value, b: Value) -> Value:
        meter.allocate(len(a) + len(b))
        return a + b

    def repeat(items: Value, times: int) -> Value:
        meter.allocate(_weight(items) * max(times, 0))
        return items * times if items and times > 0 else ()

    def contains(item: Value, items: Value) -> bool:
        meter.spend(len(items) >> 3)
        return item in items

    def ordered(items: Value) -> Value:
        meter.spend(len(items))
        return tuple(sorted(items))

    if node.type == REAL and node.op in ("add", "sub", "mul", "div", "rpow", "sqrt"):
        raw = {**PLAIN, "mul": operator.mul, "div": numbers.divide}[node.op]
        return lambda *args: exact(raw(*args))
    costly: dict[str, Callable[..., Value]] = {
        "mul": mul,
        "floordiv": dividing(operator.floordiv),
        "mod": dividing(operator.mod),
        "pow": power,
        "shl": shl,
        "shr": lambda a, count: a >> min(natural(count, "a shift"), a.bit_length()),
        "isqrt": isqrt,
        "gcd": gcd,
        "concat": concat,
        "repeat": repeat,
        "in": contains,
        "sorted": ordered,
        "distinct": lambda items: ordered(set(items)),
        "mex": mex,
    }
    return costly.get(node.op) or PLAIN[node.op]


def _weight(items: Value) -> int:
    return sum(max(_weight(item), 1) if type(item) is tuple else 1 for item in items)


def mex(values: Iterable[int]) -> int:
    seen, least = set(values), 0
    while least in seen:
        least += 1
    return least


def stepped(start: int, stop: int, step: int) -> range:
    if not step:
        raise Undefined("the step of a range is 0")
    return range(start, stop, step)


def length_of(numbers_: range) -> int:
    """`len`, which stops at the size of a machine word."""
    return max(0, -((numbers_.start - numbers_.stop) // numbers_.step))


def lists(length: int, values: Value, meter: Meter) -> Iterable[Value]:
    if length < 0:
        return ()
    meter.allocate(length)
    rising = sorted(values)
    distinct = [value for i, value in enumerate(rising) if i == 0 or value != rising[i - 1]]
    return product(distinct, repeat=length)


def partitions(height: int, width: int) -> Iterator[tuple[int, ...]]:
    rows = [1] if height >= 1 and width >= 1 else []
    while rows:
        yield tuple(rows)
        if len(rows) < height:
            rows.append(1)
            continue
        while rows and rows[-1] == (rows[-2] if len(rows) > 1 else width):
            rows.pop()
        if rows:
            rows[-1] += 1
