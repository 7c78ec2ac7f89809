"""The names that a claim file imports, for editors, linters and type checkers.

`verify` parses claim files and never runs them, so nothing here takes part in a check. Python
can import a claim file; calling a claim there raises, so that it cannot pass for a check.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Generic, Literal, NoReturn, TypeAlias, TypeVar, overload

T = TypeVar("T")
Position = TypeVar("Position")
Move = TypeVar("Move")
Steps = TypeVar("Steps", bound=Callable[..., None])

Real: TypeAlias = float
"""An exact real number. An `int` may stand wherever one is wanted."""


def _not_run(name: str) -> NoReturn:
    raise RuntimeError(f"`{name}` has a meaning only to the checker; run `verify check`")


@dataclass(frozen=True)
class Tie:
    """A place in a lesson."""

    path: str
    words: str


def quote(path: str, words: str) -> Tie:
    """Words that stand exactly once in a lesson. `<<n>>` reads the parameter `n` from there."""
    return Tie(path, words)


def table(
    path: str,
    words: str = "",
    into: str = "",
    nth: int | None = None,
    columns: Sequence[str] | None = None,
    sideways: bool = False,
    *,
    header: str | bool | None = None,
) -> Tie:
    """The table with `words` in its first row, read into the parameter named `into`.

    `columns` picks columns by their header cells, `sideways` says that the headers are the first
    column, and `header=False` that the first row is data. `header="..."` also gives the words.
    """
    return Tie(path, header if isinstance(header, str) else words)


@overload
def claim(function: Steps, /) -> Steps: ...
@overload
def claim(
    *,
    check: Iterable[Any] | None = None,
    source: Tie | Sequence[Tie] | None = None,
    expect: Literal["proved", "checked", "cited", "flawed", "refuted"] = "proved",
    at: str | None = None,
    cited: str | None = None,
    budget: float = 1,
) -> Callable[[Steps], Steps]: ...
def claim(function: Any = None, /, **options: Any) -> Any:
    """Mark a claim: for all parameters that satisfy `given`, `show` is defined and true.

    `check` lists cases to enumerate, `source` ties the claim to a lesson, `expect` is the verdict
    that passes, `at` labels the step expected to fail, `cited` names an outside theorem, and
    `budget` multiplies the limits on work.
    """
    return function or (lambda marked: marked)


def argument(function: Steps, /) -> Steps:
    """Mark steps that a proof inlines by calling them."""
    return function


def given(*conditions: bool) -> None:
    """The hypotheses of a claim; in a definition or an argument, what each call must satisfy."""
    if not all(conditions):
        raise ValueError("`given` does not hold")


def show(*facts: bool) -> None:
    """What a claim asserts."""
    _not_run("show")


def decreases(measure: int) -> None:
    """An integer that each recursive call lowers, never below 0."""


def pick(values: Iterable[T]) -> T:
    """Prove that there is such a value, then go on with any one."""
    _not_run("pick")


def witness(*values: object) -> None:
    """The values for a `show(any(...))`, one for each `for`."""
    _not_run("witness")


def sqrt(x: Real) -> Real:
    """The exact square root; undefined below 0."""
    _not_run("sqrt")


def rational(x: Real) -> bool:
    """Whether `x` is a quotient of integers."""
    _not_run("rational")


class _Domain(Generic[T]):
    def __iter__(self) -> Iterator[T]:
        _not_run("an unbounded domain")


integers: Iterable[int] = _Domain()
"""Every integer, for `any`, `all` and `pick`."""

reals: Iterable[Real] = _Domain()
"""Every real number, for `any`, `all` and `pick`."""


def lists(length: int, values: Iterable[T]) -> list[list[T]]:
    """Every list of `length` items from `values`, once each, in lexicographic order."""
    listed: list[Any] = list(values)
    ordered = [v for i, v in enumerate(listed) if v not in listed[:i]]
    return [list(items) for items in product(sorted(ordered), repeat=length)] if length >= 0 else []


def partitions(height: int, width: int) -> list[list[int]]:
    """The non-empty, non-increasing lists of positive integers that fit, in lexicographic order."""
    firsts = range(1, width + 1) if height >= 1 else range(0)
    return [[first, *rest] for first in firsts for rest in [[], *partitions(height - 1, first)]]


class Game(Generic[Position, Move]):
    """A game for two players who take turns. Only `moves` is required.

    `play` gives the position after a move (default: a move is the next position), `valid` says
    what is a position, `measure` is lowered by every move, and `result` is -1, 0 or 1 for a player
    with no move. `picture` chooses how reports draw a position, `view` gives the numbers to draw,
    and `marks` puts signs on squares or in place of numbers. `proof` names claims about a
    position, or a position and a move, that show why play ends and stays valid.
    """

    def __init__(
        self,
        moves: Callable[[Position], Iterable[Move]],
        play: Callable[[Position, Move], Position] | None = None,
        valid: Callable[[Position], bool] | None = None,
        measure: Callable[[Position], int] | None = None,
        result: Callable[[Position], int] | None = None,
        misere: bool = False,
        picture: Literal["rows", "heaps", "grid"] | None = None,
        view: Callable[[Position], list[int]] | None = None,
        marks: dict[int | tuple[int, int], str] | None = None,
        proof: Callable[..., object] | Sequence[Callable[..., object]] = (),
    ) -> None:
        self._moves, self._play, self._valid = moves, play, valid

    def __class_getitem__(cls, types: Any) -> Any:
        """`Game[P]` leaves out the type of a move."""
        return cls

    def valid(self, p: Position) -> bool:
        """Whether `p` is a position. Everything else is undefined where it is not."""
        return self._valid is None or self._valid(p)

    def moves(self, p: Position) -> list[Move]:
        """The legal moves."""
        given(self.valid(p))
        return list(self._moves(p))

    def play(self, p: Position, move: Move) -> Position:
        """The position after a legal move."""
        given(move in self.moves(p))
        return self._play(p, move) if self._play else move  # type: ignore[return-value]

    def options(self, p: Position) -> list[Position]:
        """The positions one move away."""
        return [self.play(p, move) for move in self.moves(p)]

    def reachable(self, p: Position) -> list[Position]:
        """Every position that play can reach, `p` included, in lexicographic order."""
        found: dict[str, Any] = {repr(p): p}
        pending = [p]
        while pending:
            new = {repr(q): q for q in self.options(pending.pop()) if repr(q) not in found}
            found.update(new)
            pending += new.values()
        return sorted(found.values())

    def losing(self, p: Position) -> bool:
        """Whether the player to move loses against best play."""
        _not_run("losing")

    def winning(self, p: Position) -> bool:
        """Whether the player to move can force a win."""
        _not_run("winning")

    def drawn(self, p: Position) -> bool:
        """Whether best play ends in a draw."""
        _not_run("drawn")

    def winning_moves(self, p: Position) -> list[Move]:
        """The moves that leave a losing position, in the order of `moves`."""
        _not_run("winning_moves")

    def grundy(self, p: Position) -> int:
        """The Grundy value, under normal play."""
        _not_run("grundy")

    def longest(self, p: Position) -> int:
        """The number of moves in the longest play."""
        _not_run("longest")


NormalGame = Game
"""As the type of a parameter: only the games that a player with no move loses."""
