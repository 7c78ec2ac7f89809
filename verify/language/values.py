"""Values at run time, and the ways in which an expression can fail to have one.

Tuples and lists are both Python tuples; the type tells them apart. A Real is an `int`, a
`Fraction` or an irrational-looking number from `verify.engines.algebra`.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, repeat
from typing import Any, TypeAlias

from verify.frozen import frozen
from verify.language.types import (
    BOOL,
    DICTS,
    INT,
    REAL,
    SETS,
    TABLES,
    ListType,
    TupleType,
    Type,
    element_of,
    items_of,
    kind_of,
)

Value: TypeAlias = Any

# CPython refuses to write an integer of over 4,300 digits, in `str` and in `json`.
_PRINTABLE_BITS = 14_000
_BRIEF = 1_000
_SPELLED = ("str", "optional", *SETS, *DICTS, *TABLES)
CODE_POINTS = 0x110000


@frozen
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


def distinct(values: Value) -> Value:
    """Ascending, and each once. Equal real numbers may have different hashes, so this sorts."""
    return tuple(value for value, _ in groupby(sorted(values)))


def blank(type_: Type) -> Value:
    """The plainest value of a type."""
    if isinstance(type_, TupleType):
        return tuple(map(blank, type_.items))
    return () if isinstance(type_, ListType) else False if type_ == BOOL else 0


def canonical(value: Value, type_: Type) -> Value:
    """The proper set, dict, string, function or game that any list stands for; see `kinds.py`."""
    if isinstance(type_, TupleType):
        return tuple(map(canonical, value, type_.items))
    if not isinstance(type_, ListType):
        return value
    items = tuple(canonical(item, type_.element) for item in value)
    match type_.kind:
        case "set" | "frozenset":
            return distinct(items)
        case "optional":
            return items[:1]
        case "str":
            return items if all(0 <= code < CODE_POINTS for code in items) else ()
        case "dict" | "Counter":
            return items if len(distinct(key for key, _ in items)) == len(items) else ()
        case "function":
            nothing = blank(items_of(type_.element)[1])
            return tuple(entry for entry in _first_of_each(items) if entry[1] != nothing)
        case "game" | "normal game":
            return tuple(_proper_game(_first_of_each(items), type_.kind == "game"))
    return items


def _first_of_each(pairs: Sequence[Value]) -> list[Value]:
    keys = [key for key, _ in pairs]
    return [pair for i, pair in enumerate(pairs) if keys.index(pair[0]) == i]


def _proper_game(entries: list[Value], scored: bool) -> Iterator[Value]:
    for i, (position, (moves, result)) in enumerate(entries):
        earlier, firsts = [entry[0] for entry in entries[:i]], _first_of_each(moves)
        moves = [next(first for first in firsts if first[0] == move) for move, _ in moves]
        moves = moves if all(target in earlier for _, target in moves) else []
        yield position, (tuple(moves), max(-1, min(1, result)) if scored and not moves else -1)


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
    if isinstance(type_, ListType) and type_.kind in _SPELLED:
        yield from _spelled(canonical(value, type_), type_)
    elif isinstance(type_, TupleType | ListType):
        listed = kind_of(type_) not in (None, "tuple")
        types = repeat(type_.element) if isinstance(type_, ListType) else type_.items
        yield "[" if listed else "("
        yield from _separated(map(_pieces, value, types))
        yield "]" if listed else ",)" if len(value) == 1 else ")"
    elif isinstance(value, bool) or not hasattr(value, "denominator"):
        yield str(value)
    elif value.denominator == 1:
        yield _digits(value.numerator)
    else:
        yield f"{_digits(value.numerator)}/{_digits(value.denominator)}"


def _separated(parts: Iterable[Iterable[str]]) -> Iterator[str]:
    for i, part in enumerate(parts):
        yield ", " if i else ""
        yield from part


def _entries(pairs: Iterable[Value], pair: Type) -> Iterator[str]:
    keys, values = items_of(pair)
    entries = (chain(_pieces(k, keys), [": "], _pieces(v, values)) for k, v in pairs)
    return chain("{", _separated(entries), "}")


def _spelled(value: Value, type_: ListType) -> Iterable[str]:
    element = type_.element
    match type_.kind:
        case "str":
            return [repr("".join(map(chr, value)))]
        case "optional":
            return _pieces(value[0], element) if value else ["None"]
        case "set" | "frozenset" if not value:
            return [f"{type_.kind}()"]
        case "set" | "frozenset":
            items = chain("{", _separated(_pieces(item, element) for item in value), "}")
            return items if type_.kind == "set" else chain(["frozenset("], items, ")")
        case "dict":
            return _entries(value, element)
        case "Counter":
            return chain(["Counter("], _entries(value, element), ")")
        case "function":
            return _function(value, *items_of(element))
    return _game(value, type_.kind == "game", *items_of(element))


def _function(table: Value, takes: Type, gives: Type) -> Iterator[str]:
    """As a `lambda` that Python would take."""
    single = len(items_of(takes)) == 1
    yield "lambda x: " if single else "lambda *x: "
    if table:
        pairs = [(key[0], value) for key, value in table] if single else table
        yield from _entries(pairs, TupleType((items_of(takes)[0] if single else takes, gives)))
    yield (
        f".get(x, {show_value(blank(gives), gives)})" if table else show_value(blank(gives), gives)
    )


def _game(table: Value, scored: bool, position: Type, entry: Type) -> Iterator[str]:
    moves = ListType(element_of(items_of(entry)[0]), "dict")
    yield "Game(moves="
    yield from _entries(((p, own) for p, (own, _) in table), TupleType((position, moves)))
    if scored and (ends := [(p, result) for p, (own, result) in table if not own]):
        yield ", results="
        yield from _entries(ends, TupleType((position, INT)))
    yield ")"


def to_json(value: Value, type_: Type) -> Any:
    if isinstance(type_, ListType) and type_.kind in _SPELLED:
        value = canonical(value, type_)
        if type_.kind in TABLES:
            return show_value(value, type_)
        if type_.kind == "str":
            return "".join(map(chr, value)).encode(errors="replace").decode()
        if type_.kind == "optional":
            return to_json(value[0], type_.element) if value else None
    if isinstance(type_, TupleType):
        return list(map(to_json, value, type_.items))
    if isinstance(type_, ListType):
        return [to_json(item, type_.element) for item in value]
    if type_ == REAL or value.bit_length() > _PRINTABLE_BITS:
        return show_value(value, type_)
    return value


def _digits(number: int) -> str:
    return hex(number) if number.bit_length() > _PRINTABLE_BITS else str(number)
