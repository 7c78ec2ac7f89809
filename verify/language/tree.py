"""Typed expressions, definitions and games. Nodes compare by identity.

A `Var` object is both a binder and every use of it. Engines look variables up in an
environment, so no name can be captured.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from verify.frozen import unique
from verify.language.source import NOWHERE, Span
from verify.language.types import BOOL, Type

# `operations.py` says what each means.
# fmt: off
Op: TypeAlias = Literal[
    "add", "sub", "mul", "neg", "abs", "least", "greatest",
    "floordiv", "mod", "pow", "bitand", "bitor", "xor", "shl", "shr", "isqrt", "gcd",
    "real", "div", "rpow", "sqrt", "rational", "floor",
    "eq", "ne", "lt", "le", "gt", "ge", "not", "and", "or", "holds",
    "in", "len", "index", "concat", "repeat", "range", "enumerate", "zip", "reversed", "sorted",
    "sum", "min", "max", "mex", "distinct", "lists", "partitions", "every",
]
# fmt: on


@unique
class Expr:
    type: Type
    span: Span = field(default=NOWHERE, kw_only=True, repr=False)


@unique
class Const(Expr):
    value: bool | int | Fraction


@unique
class Var(Expr):
    name: str


# A tuple of patterns unpacks a tuple, or a list (undefined unless the lengths agree).
Pattern: TypeAlias = Var | tuple["Pattern", ...]


@unique
class Display(Expr):
    """A tuple or a list written out; `type` says which."""

    items: tuple[Expr, ...]


@unique
class Field(Expr):
    of: Expr
    index: int  # not negative


@unique
class Prim(Expr):
    op: Op
    args: tuple[Expr, ...]


@unique
class Slice(Expr):
    of: Expr
    start: Expr | None
    stop: Expr | None
    step: Expr | None


@unique
class IfElse(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@unique
class Let(Expr):
    """Undefined when `value` is, whether or not `body` uses it."""

    pattern: Pattern
    value: Expr
    body: Expr


@unique
class For:
    pattern: Pattern
    items: Expr


@unique
class Bind:
    pattern: Pattern
    value: Expr


@unique
class Filter:
    condition: Expr


Clause: TypeAlias = For | Bind | Filter


@unique
class Comprehension(Expr):
    """Defined only when every element is. An engine may stream it."""

    clauses: tuple[Clause, ...]
    element: Expr


@unique
class Quantifier(Expr):
    """`all` or `any`. It stops at the first element that decides it, as CPython does.

    An unbounded domain has no first element, so there it must be defined on all of them.
    """

    universal: bool
    clauses: tuple[Clause, ...]
    body: Expr


@unique
class Call(Expr):
    function: "Function"
    args: tuple[Expr, ...]


TRUE = Const(BOOL, True)
FALSE = Const(BOOL, False)


@dataclass(eq=False, repr=False)
class Function:
    """A definition; a constant is one without parameters.

    The body may call the function itself, so the checker fills in the later fields after it has
    made the object. Nothing changes them after that. A call is undefined unless `given` holds.
    """

    name: str
    params: tuple[Var, ...]
    returns: Type
    span: Span
    given: Expr = TRUE
    measure: Expr | None = None
    body: Expr | None = None  # None: any function that is defined wherever `given` holds
    # Set on a game's notions (`losing`, `moves`, ...): `name` then says which one it is.
    game: "Game | None" = None
    # It stands for any total function. Its body makes examples, and no proof may rest on that.
    opaque: bool = False
    # What `walk.cycle_of` has found, kept so that a long chain of calls is searched once.
    cycle: "frozenset[Function] | None" = field(default=None, init=False)

    def __repr__(self) -> str:
        return f"<{self.game.name}.{self.name}>" if self.game else f"<{self.name}>"


# What a picture shows on a square, (column, row), or in place of the number in a cell.
Marks: TypeAlias = tuple[tuple[int | tuple[int, int], str], ...]


@unique
class Game:
    """The author's rules. `notions` defines `losing` and the rest from them, in the language."""

    name: str
    span: Span
    position: Type
    move: Type
    moves: Function
    play: Function
    valid: Function
    measure: Function | None
    result: Function | None
    misere: bool
    picture: str | None  # "rows", "heaps" or "grid"
    notions: dict[str, Function]
    view: Function | None = None  # from a position to the numbers that are drawn
    marks: Marks = ()
    captures: bool = False  # each position starts with the values that the game was built from
    proofs: tuple[str, ...] = ()  # ids of claims that help to show that it ends and stays valid
