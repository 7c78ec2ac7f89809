"""Other values to try in place of one that a lesson gives, the likeliest first."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import TypeAlias

from verify.frozen import frozen
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, Type
from verify.language.values import Value

Path: TypeAlias = tuple[int, ...]  # indices into a value

_REACH = 12  # how far from a number its neighbours lie
_FAR_REACH = 40
_SECANT_STEPS = 12
_MOST_DIGITS = 18
_SIGNS = [
    ("+", "-"),
    ("<", "<=", ">", ">="),
    ("<", "≤", ">", "≥"),
    ("<", r"\leq", ">", r"\geq"),
    ("<", r"\le", ">", r"\ge"),
]


@frozen
class Mismatch:
    """Two values that a claim needs to be equal."""

    type: Type
    one: Value
    other: Value


def mismatches(one: Value, other: Value, type_: Type) -> Iterator[Mismatch]:
    """Where two values differ: the whole, then each part."""
    if one != other:
        yield Mismatch(type_, one, other)
        if isinstance(one, tuple) and len(one) == len(other):
            for i, pair in enumerate(zip(one, other, strict=True)):
                yield from mismatches(*pair, type_at(type_, (i,)))


def substituted(value: Value, type_: Type, wrong: Sequence[Mismatch]) -> Iterator[Value]:
    """Where the value, or a part of it, is one side of a mismatch: the other side."""
    for path, part, part_type in _parts(value, type_):
        for mismatch in (m for m in wrong if m.type == part_type):
            if part in (mismatch.one, mismatch.other):
                new = mismatch.other if part == mismatch.one else mismatch.one
                if _is_writable(new):
                    yield replaced(value, path, new)


def solved(
    value: Value, type_: Type, gap: Callable[[Value], int | Fraction | None]
) -> Iterator[Value]:
    """A number at which `gap` vanishes, by the secant method. None from `gap` ends the search."""
    if type_ not in (INT, REAL) or not _is_writable(value):
        return
    x, y, at_x = value, value + 1, gap(value)
    for _ in range(_SECANT_STEPS):
        if not at_x or (at_y := gap(y)) is None or at_y == at_x:
            return
        if at_y == 0:
            yield y
            return
        root = y - Fraction(at_y) * (y - x) / (at_y - at_x)
        if max(abs(root.numerator), root.denominator).bit_length() > 200:
            return
        x, at_x, y = y, at_y, round(root) if type_ == INT else root


def nearby(value: Value, type_: Type) -> Iterator[Value]:
    """What a slip of the pen, or of the mind, could have turned into this value."""
    if type_ == BOOL:
        yield not value
    elif type_ in (INT, REAL) and _is_writable(value):
        yield from _nearby_numbers(value)
    elif isinstance(value, tuple):
        each = [_each_at(value, i, type_at(type_, (i,))) for i in range(len(value))]
        yield from in_turn([*each, _rearranged(value, type_)])


def distant(value: Value, type_: Type, others: Sequence[Value]) -> Iterator[int]:
    """For a number that is far out: its digits reversed, then those around the other values."""
    if type_ == INT and abs(value) < 10**_MOST_DIGITS:
        yield int(str(abs(value))[::-1])
        centres = dict.fromkeys([*(other for other in others if type(other) is int), 0])
        for distance in range(_FAR_REACH):
            yield from (n for centre in centres for n in (centre + distance, centre - distance))


def tokens(token: str, tex: bool) -> Iterator[str]:
    """The same for a number, a sign or an inequality in a formula."""
    if token.isdecimal():
        yield from (str(n) for n in _nearby_numbers(int(token)) if n >= 0)
    for family in _SIGNS[:: -1 if tex else 1]:
        if token in family:
            yield from (other for other in family if other != token)
            return


def in_turn(streams: Sequence[Iterator[Value]]) -> Iterator[Value]:
    """The first of each, then the second of each, and so on."""
    for row in zip_longest(*streams):
        yield from (item for item in row if item is not None)


def value_at(value: Value, path: Path) -> Value:
    return value_at(value[path[0]], path[1:]) if path else value


def type_at(type_: Type, path: Path) -> Type:
    if path and isinstance(type_, TupleType):
        return type_at(type_.items[path[0]], path[1:])
    return type_at(type_.element, path[1:]) if path and isinstance(type_, ListType) else type_


def replaced(value: Value, path: Path, new: Value) -> Value:
    if not path:
        return new
    i = path[0]
    return (*value[:i], replaced(value[i], path[1:], new), *value[i + 1 :])


def _parts(value: Value, type_: Type, path: Path = ()) -> Iterator[tuple[Path, Value, Type]]:
    yield path, value, type_
    for i, item in enumerate(value if isinstance(value, tuple) else ()):
        yield from _parts(item, type_at(type_, (i,)), (*path, i))


def _is_writable(value: Value) -> bool:
    """A lesson gives no irrational number as a value."""
    if isinstance(value, tuple):
        return all(map(_is_writable, value))
    return isinstance(value, int | Fraction)


def _nearby_numbers(number: int | Fraction) -> Iterator[int | Fraction]:
    unit = 1 if number.denominator == 1 else Fraction(1, number.denominator)
    for distance in range(1, _REACH + 1):
        yield from (number - distance * unit, number + distance * unit)
        if distance == 2:
            yield -number
    if isinstance(number, int) and abs(number) < 10**_MOST_DIGITS:
        sign = -1 if number < 0 else 1
        yield from (sign * int(digits) for digits in _mistyped(str(abs(number))))
        yield from (number * 2, number // 2, number * 10)


def _mistyped(digits: str) -> Iterator[str]:
    """Two digits swapped, one too many, or one wrong."""
    places = range(len(digits))
    yield from (digits[:i] + digits[i + 1] + digits[i] + digits[i + 2 :] for i in places[:-1])
    yield from (digits[:i] + digits[i + 1 :] or "0" for i in places)
    yield from (digits[:i] + other + digits[i + 1 :] for i in places for other in "0123456789")


def _each_at(value: tuple[Value, ...], i: int, type_: Type) -> Iterator[Value]:
    return (replaced(value, (i,), item) for item in nearby(value[i], type_))


def _rearranged(value: tuple[Value, ...], type_: Type) -> Iterator[Value]:
    """Two neighbours swapped; in a list, also an item left out, or a number put in."""
    for i in range(len(value) - 1):
        if type_at(type_, (i,)) == type_at(type_, (i + 1,)):
            yield (*value[:i], value[i + 1], value[i], *value[i + 2 :])
    if isinstance(type_, ListType):
        yield from ((*value[:i], *value[i + 1 :]) for i in range(len(value)))
        if type_.element == INT:
            low = min(value, default=0)
            missing = (n for n in range(low - 1, low + 2 * _REACH) if n not in value)
            falling = value[:1] > value[-1:]
            yield from (tuple(sorted((*value, n), reverse=falling)) for n in missing)
