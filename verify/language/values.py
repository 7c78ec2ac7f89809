"""Values at run time, and the ways in which an expression can fail to have one.

Tuples and lists are both Python tuples; the type tells them apart. A Real is an `int`, a
`Fraction` or an irrational-looking number from `verify.engines.algebra`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any, TypeAlias

from verify.language.types import REAL, ListType, TupleType, Type

Value: TypeAlias = Any

# CPython refuses to write an integer of over 4,300 digits, in `str` and in `json`.
_PRINTABLE_BITS = 14_000
_BRIEF = 1_000


@dataclass(frozen=True)
class Root:
    """An irrational number in a solver's model: a real root of a polynomial."""

    coefficients: tuple[int, ...]  # the constant term first
    index: int  # among the real roots in rising order, from 0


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
    return "".join(_pieces(value, type_))


def brief_value(value: Value, type_: Type) -> str:
    """The same for a message: a long value is cut short."""
    text = ""
    for piece in _pieces(value, type_):
        text += piece
        if len(text) > _BRIEF:
            return text[:_BRIEF] + "..."
    return text


def _pieces(value: Value, type_: Type) -> Iterator[str]:
    if isinstance(type_, TupleType | ListType):
        listed = isinstance(type_, ListType)
        types = repeat(type_.element) if isinstance(type_, ListType) else type_.items
        yield "[" if listed else "("
        for i, (item, item_type) in enumerate(zip(value, types, strict=False)):
            yield ", " if i else ""
            yield from _pieces(item, item_type)
        yield "]" if listed else ",)" if len(value) == 1 else ")"
    elif isinstance(value, bool) or not hasattr(value, "denominator"):
        yield str(value)
    elif value.denominator == 1:
        yield _digits(value.numerator)
    else:
        yield f"{_digits(value.numerator)}/{_digits(value.denominator)}"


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
