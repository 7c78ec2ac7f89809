"""The types of the language."""

from collections.abc import Callable, Container, Iterator
from dataclasses import field, replace
from functools import cache
from typing import Literal, TypeAlias

from verify.frozen import frozen, unique


@unique
class Scalar:
    """There is one object for each, so they compare by identity, which is quick."""

    name: str

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"


class TypeVariable(Scalar):
    """A `TypeVar`. Only the checker meets one: in a tree it has been replaced."""


@cache
def variable(name: str) -> TypeVariable:
    return TypeVariable(name)


@frozen
class TupleType:
    items: tuple["Type", ...]

    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.items))}]"


# fmt: off
Kind: TypeAlias = Literal[
    "list", "range",
    "tuple",  # of any length
    "str",  # its code points
    "set", "frozenset",  # ascending, and each item once
    "dict", "Counter",  # pairs, in the order in which their keys came
    "optional",  # no item for None, or else one
    "iterator",
    "stream",  # an iterator that is computed whole, and so must be read whole
    "view",  # of a dict; read as an iterator is, but not by `next`
    "domain",  # unbounded
    "function", "game", "normal game",  # the tables of `kinds.py`
]
# fmt: on
SETS: tuple[Kind, ...] = ("set", "frozenset")
DICTS: tuple[Kind, ...] = ("dict", "Counter")
ITERATORS: tuple[Kind, ...] = ("iterator", "stream", "view")
TABLES: tuple[Kind, ...] = ("function", "game", "normal game")


@frozen
class ListType:
    """Any collection. To the engines all are lists; `kind` is for checking and for showing them.

    CPython tells a range or an iterator from a list (`range(1) != [0]`), so the checker keeps
    each kind out of every place where the difference would show.
    """

    element: "Type"
    kind: Kind = field(default="list", compare=False)
    vacant: bool = field(default=False, compare=False)  # surely empty, so it fits any element

    def __str__(self) -> str:
        match self.kind, self.element:
            case "list" | "set" | "frozenset", element:
                return f"{self.kind}[{element}]"
            case "tuple", element:
                return f"tuple[{element}, ...]"
            case "optional", element:
                return "None" if self.vacant else f"{element} | None"
            case "dict", TupleType(items=(key, value)):
                return f"dict[{key}, {value}]"
            case "Counter", TupleType(items=(key, _)):
                return f"Counter[{key}]"
            case "function", TupleType(items=(TupleType(items=takes), gives)):
                return f"Callable[[{', '.join(map(str, takes))}], {gives}]"
        return _NAMES.get(self.kind, self.kind)


_NAMES: dict[str, str] = {
    **dict.fromkeys(ITERATORS, "an iterator"),
    **{"domain": "an unbounded domain", "game": "Game", "normal game": "NormalGame"},
}

Type: TypeAlias = Scalar | TupleType | ListType

INT = Scalar("int")
BOOL = Scalar("bool")
REAL = Scalar("Real")
STR = ListType(INT, "str")
NONE = ListType(INT, "optional", vacant=True)


def kind_of(type_: Type) -> Kind | None:
    return type_.kind if isinstance(type_, ListType) else None


def is_vacant(type_: Type) -> bool:
    return isinstance(type_, ListType) and type_.vacant


def is_same(a: Type, b: Type) -> bool:
    """Unlike `==`, this sees the kind of a list."""
    return a is b or (a == b and repr(a) == repr(b))


def parts_of(type_: Type) -> Iterator[Type]:
    """The type, and every type inside it."""
    yield type_
    if isinstance(type_, ListType):
        yield from parts_of(type_.element)
    for item in type_.items if isinstance(type_, TupleType) else ():
        yield from parts_of(item)


def has_kind(type_: Type, kinds: Container[Kind | None]) -> bool:
    return any(kind_of(part) in kinds for part in parts_of(type_))


def mapped(type_: Type, change: Callable[[Type], Type]) -> Type:
    """The type with `change` applied to each of its parts, the innermost first."""
    if isinstance(type_, TupleType):
        return change(TupleType(tuple(mapped(item, change) for item in type_.items)))
    if isinstance(type_, ListType):
        return change(replace(type_, element=mapped(type_.element, change)))
    return change(type_)


def erased(type_: Type) -> Type:
    """The type as the engines see it."""
    return mapped(type_, lambda t: ListType(t.element) if isinstance(t, ListType) else t)


def items_of(type_: Type) -> tuple[Type, ...]:
    if not isinstance(type_, TupleType):
        raise TypeError(f"{type_} is not a tuple")
    return type_.items


def element_of(sequence: Type) -> Type:
    if not isinstance(sequence, ListType):
        raise TypeError(f"{sequence} is not a list")
    return sequence.element


def size_of(type_: Type) -> int:
    """How many types it is made of, itself included."""
    if isinstance(type_, TupleType):
        return 1 + sum(map(size_of, type_.items))
    return 1 + size_of(type_.element) if isinstance(type_, ListType) else 1


def has_lists(type_: Type) -> bool:
    if isinstance(type_, TupleType):
        return any(map(has_lists, type_.items))
    return isinstance(type_, ListType)


def has_reals(type_: Type) -> bool:
    if isinstance(type_, TupleType):
        return any(map(has_reals, type_.items))
    return has_reals(type_.element) if isinstance(type_, ListType) else type_ == REAL
