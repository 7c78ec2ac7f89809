"""CPython's own functions, in place of the slow definitions that the library gives for them."""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial

from verify.engines.evaluate import containers, costs
from verify.engines.evaluate.meter import Meter
from verify.language.limits import LIST_LENGTH
from verify.language.standard import standard_name
from verify.language.tree import Function
from verify.language.values import Undecided, Undefined, Value


def shortcut(function: Function, meter: Meter) -> Callable[..., Value] | None:
    quick = _SHORTCUTS.get(standard_name(function) or "")
    return partial(quick, meter) if quick else containers.operation(function, meter, in_loop=False)


def _counting(name: str, meter: Meter, n: int, *chosen: int) -> int:
    if min((n, *chosen)) < 0:
        raise Undefined(f"an argument of `{name}` is negative")
    k = chosen[0] if chosen else n
    factors = 0 if k > n else min(k, n - k) if name == "comb" else k
    bits = factors * n.bit_length()
    costs.pay_for_bits(min(bits, n) if name == "comb" else bits, meter, quadratic=True)
    meter.spend(1 + factors // 8)
    return 0 if k > n else int(getattr(math, name)(n, *chosen))


def _prod(meter: Meter, factors: Value) -> int:
    meter.spend(1 + len(factors))
    if 0 in factors:
        return 0
    costs.pay_for_bits(sum((abs(x) - 1).bit_length() for x in factors), meter, quadratic=True)
    return int(math.prod(factors))


def _power_mod(meter: Meter, base: int, exponent: int, modulus: int) -> int:
    words = 1 + (modulus.bit_length() >> 9)
    meter.spend((1 + (exponent.bit_length() >> 2) + (base.bit_length() >> 9)) * words * words)
    if modulus == 0:
        raise Undefined("the modulus of `pow` is 0")
    try:
        return pow(base, exponent, modulus)
    except ValueError:
        raise Undefined("the base of `pow` has no inverse for its modulus") from None


def _of_bits(count: Callable[[int], int], meter: Meter, n: int) -> int:
    meter.spend(1 + n.bit_length() // costs.FREE_BITS)
    return count(n)


def _unusual(meter: Meter, code: int) -> int:
    raise Undecided("`upper`, `lower`, `isdigit` and `int` know only plain letters and digits")


def _selections(name: str, meter: Meter, items: Value, size: int) -> Value:
    if size < 0:
        raise Undefined(f"the length for `{name}` is negative")
    meter.allocate(size)
    return _paid(meter, getattr(itertools, name)(items, size), size)


def _product(meter: Meter, columns: Value) -> Value:
    return _paid(meter, itertools.product(*columns), len(columns))


def _paid(meter: Meter, tuples: Iterator[Value], size: int) -> Value:
    found: list[Value] = []
    for each in tuples:
        meter.spend(1 + (size >> 3))
        found.append(each)
        if len(found) > LIST_LENGTH:
            meter.allocate(len(found))
    return tuple(found)


_SELECTIONS = "permutations", "combinations", "combinations_with_replacement"
_SHORTCUTS: dict[str, Callable[..., Value]] = {
    **{f"arithmetic.{name}": partial(_counting, name) for name in ("factorial", "comb", "perm")},
    **{f"iterators.{name}": partial(_selections, name) for name in _SELECTIONS},
    "iterators.product": _product,
    "strings.unusual": _unusual,
    "arithmetic.prod": _prod,
    "arithmetic.power_mod": _power_mod,
    "arithmetic.bit_length": partial(_of_bits, int.bit_length),
    "arithmetic.bit_count": partial(_of_bits, int.bit_count),
}
