"""Frozen dataclasses that are quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which was a fifth of a short run. Here
only `__init__` is compiled, and it is mypy that forbids assigning to a field.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from reprlib import recursive_repr
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def unique(cls: type[T]) -> type[T]:
    """Each instance is equal only to itself."""
    _supply(dataclass(eq=False, repr=False)(cls), __repr__=_repr)
    return cls


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Instances of one class are equal when their fields are."""
    made: Any = unique(cls)
    key = attrgetter(*[each.name for each in fields(made) if each.compare] or ["__class__"])

    def equal(one: object, other: object) -> Any:
        return key(one) == key(other) if type(one) is type(other) else NotImplemented

    _supply(cls, __eq__=equal, __hash__=lambda one: hash(key(one)))
    return cls


def _supply(cls: type, **methods: Callable[..., object]) -> None:
    for name, method in methods.items():
        if vars(cls).get(name) is None:
            setattr(cls, name, method)


@recursive_repr()
def _repr(one: Any) -> str:
    shown = (f"{each.name}={getattr(one, each.name)!r}" for each in fields(one) if each.repr)
    return f"{type(one).__qualname__}({', '.join(shown)})"
