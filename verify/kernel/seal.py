"""Values that only the kernel can make. No other room may import this module."""

from typing import TypeVar


class Sealed:
    """For a frozen dataclass with `init=False`. It can be pickled, but not made or changed."""

    def __init__(self, *args: object, **fields: object) -> None:
        raise TypeError(f"only the kernel can make a {type(self).__name__}")


_Made = TypeVar("_Made", bound=Sealed)


def seal(kind: type[_Made], **fields: object) -> _Made:
    made = object.__new__(kind)
    vars(made).update(fields)
    return made
