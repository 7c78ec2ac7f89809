"""What the native engine can answer. Importing this loads nothing else of it."""

from typing import Literal, NamedTuple, TypeAlias

from verify.language.tree import Game
from verify.language.values import Value

Kind: TypeAlias = Literal["outcome", "grundy", "longest"]


class Unsupported(Exception):
    """Native code cannot be had for this. The message completes "because ..."."""


class Doubt(Exception):
    """Only the interpreter can say what this is: it is undefined, breaks a rule, or overflows.

    `culprit` is the position at which a solver gave up, if one did.
    """

    def __init__(self, overflow: bool, culprit: tuple[Game, Kind, Value] | None = None) -> None:
        self.overflow, self.culprit = overflow, culprit


class Findings(NamedTuple):
    """About some cases that satisfy `given`, or may."""

    passed: int
    false: list[tuple[Value, int]]  # each with the number of its false conjunct of `show`
    outcomes: list[tuple[Value, bool]]  # of the first that passed, and of the false
    doubtful: list[Value]
    overflowed: bool  # whether one of those did
