"""Values at run time, and the ways in which an expression can fail to have one.

Tuples and lists are both Python tuples; the type tells them apart. A Real is an `int`, a
`Fraction` or an irrational-looking number from `verify.algebra`.
"""

from typing import Any, TypeAlias

from verify.language.types import REAL, ListType, TupleType, Type

Value: TypeAlias = Any

# CPython refuses to write an integer of over 4,300 digits, in `str` and in `json`.
_PRINTABLE_BITS = 14_000


class Undefined(Exception):
    """The expression has no value: CPython would raise, or never return."""


class Undecided(Exception):
    """The expression may have a value, but evaluation cannot tell which."""


class OutOfBudget(Exception):
    """A limit on work or size was reached."""


class BrokenGame(Exception):
    """A game broke its own `valid`, `measure` or `result`, or repeated a position."""


def show_value(value: Value, type_: Type) -> str:
    """The value as an author would write it."""
    if isinstance(type_, TupleType):
        items = ", ".join(map(show_value, value, type_.items))
        return f"({items},)" if len(value) == 1 else f"({items})"
    if isinstance(type_, ListType):
        return f"[{', '.join(show_value(item, type_.element) for item in value)}]"
    if hasattr(value, "denominator") and value.denominator != 1:
        return f"{_digits(value.numerator)}/{_digits(value.denominator)}"
    return _digits(value) if type(value) is int else str(value)


def to_json(value: Value, type_: Type) -> Any:
    if isinstance(type_, TupleType):
        return list(map(to_json, value, type_.items))
    if isinstance(type_, ListType):
        return [to_json(item, type_.element) for item in value]
    if type_ == REAL or value.bit_length() > _PRINTABLE_BITS:
        return show_value(value, type_)
    return value


def _digits(number: int) -> str:
    return hex(number) if number.bit_length() > _PRINTABLE_BITS else str(number)
