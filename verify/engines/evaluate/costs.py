"""What the meter charges for large things: long code, long lists and big numbers.

A step stands for about a microsecond or 64 bytes, so that the limit on steps bounds both.
"""

from collections.abc import Callable
from typing import TypeAlias

from verify.engines.evaluate.meter import Meter
from verify.language import walk
from verify.language.limits import INTEGER_BITS
from verify.language.types import ListType, TupleType, Type, size_of
from verify.language.values import OutOfBudget, Value

Charge: TypeAlias = Callable[[Value], None]
FREE_BITS = 256  # below this, arithmetic is as good as free
_NODES_PER_STEP = 64


def of_code(*roots: object) -> int:
    """The steps in one call of a definition, or one turn of a loop."""
    return 1 + sum(1 for _ in walk.nodes(*roots)) // _NODES_PER_STEP


def pay_for_bits(bits: int, meter: Meter, quadratic: bool) -> None:
    if bits > INTEGER_BITS:
        raise OutOfBudget(f"a number is over the limit of {INTEGER_BITS:,} bits")
    meter.widest = max(meter.widest, bits)
    meter.spend(bits // FREE_BITS + quadratic * (bits >> 10) ** 2)


def of_reading(type_: Type, meter: Meter) -> Charge | None:
    """Pays for comparing or hashing a value; None if its type keeps that cheap.

    Lists share their items, so a value may be far larger than the work that built it.
    """
    if isinstance(type_, TupleType):
        charges = ((i, of_reading(item, meter)) for i, item in enumerate(type_.items))
        fields = [(i, charge) for i, charge in charges if charge]
        steps = size_of(type_) >> 3

        def pay_for_fields(value: Value) -> None:
            meter.spend(steps)
            for i, charge in fields:
                charge(value[i])

        return pay_for_fields if fields or steps else None
    if not isinstance(type_, ListType):
        return None
    inner, width = of_reading(type_.element, meter), size_of(type_.element)

    def pay_for_items(value: Value) -> None:
        if inner:
            meter.spend(len(value))
            for item in value:
                inner(item)
        elif len(value) > 16:
            # Looking at each item would cost more than the comparison, so assume the worst.
            meter.spend(len(value) * (width + (meter.widest >> 14)) >> 3)

    return pay_for_items
