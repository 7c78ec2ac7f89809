"""The types of the language."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias


@dataclass(frozen=True, eq=False)
class Scalar:
    """There is one object for each, so they compare by identity, which is quick."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class TupleType:
    items: tuple["Type", ...]

    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.items))}]"


@dataclass(frozen=True)
class ListType:
    """Any sequence. Only the type checker reads `kind`: to the engines all are lists.

    CPython tells a range or an iterator from a list (`range(1) != [0]`), so the checker keeps
    them out of every place where the difference would show. `empty` is the type of `[]`.
    """

    element: "Type"
    kind: Literal["list", "empty", "range", "iterator", "domain"] = field(
        default="list", compare=False
    )

    def __str__(self) -> str:
        if self.kind in ("list", "empty"):
            return f"list[{self.element}]"
        return {"range": "range", "iterator": "an iterator", "domain": "an unbounded domain"}[
            self.kind
        ]


Type: TypeAlias = Scalar | TupleType | ListType

INT = Scalar("int")
BOOL = Scalar("bool")
REAL = Scalar("Real")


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
