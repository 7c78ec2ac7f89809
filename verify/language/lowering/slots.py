"""The type of a result, or of a variable of a loop, which widens as its values are met."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from verify.language.checking.coercion import coerce, common_type, fits
from verify.language.source import SourceError, Span
from verify.language.tree import Expr
from verify.language.types import Type

T = TypeVar("T")
_PASSES = 8


@dataclass
class Slot:
    type: Type | None
    what: str = "the result"
    fixed: bool = False
    widened: bool = False  # since it was last read, so what was built from it is wrong

    def fit(self, expr: Expr, span: Span) -> Expr:
        if self.type is None:
            self.type = expr.type
        elif not (self.fixed or fits(expr.type, self.type)):
            self.type, self.widened = common_type([self.type, expr.type], span, self.what), True
        return coerce(expr, self.type, span, self.what)


def settled(slots: Iterable[Slot], make: Callable[[], T], span: Span) -> T:
    """What `make` gives once it widens none of the slots."""
    for _ in range(_PASSES):
        for slot in slots:
            slot.widened = False
        made = make()
        if not (wider := [slot for slot in slots if slot.widened]):
            return made
    raise SourceError.at(span, f"{wider[0].what} must have one type, and it keeps growing")
