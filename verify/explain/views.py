"""What a picture of a position is drawn from: its numbers, and the marks that its game chooses."""

from collections.abc import Iterator, Sequence
from math import isqrt

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.meter import Meter
from verify.explain.case_runner import NO_VALUE
from verify.language.tree import Game
from verify.language.values import Value
from verify.report.record import Symbol

_MOST_NUMBERS = 1_600  # more are never drawn
_LARGEST_NUMBER = 10**15
_VIEW_STEPS = 50_000


def numbers_of(game: Game, position: Value) -> tuple[int, ...]:
    """Empty if the position is too large for a picture, or the game's `view` has no value."""
    if game.view:
        try:
            position = Interpreter(Meter(_VIEW_STEPS)).function(game.view)(position)
        except NO_VALUE:
            return ()
    numbers = tuple(_flat(position))
    fits = len(numbers) <= _MOST_NUMBERS and all(abs(n) < _LARGEST_NUMBER for n in numbers)
    return numbers if fits else ()


def symbols_of(game: Game, numbers: Sequence[int]) -> tuple[Symbol, ...]:
    """The game's marks on the squares that the picture has. A cell's content comes first."""
    marks: dict[object, str] = dict(game.marks)
    symbols = (
        Symbol(*square, marks.get(content, marks.get(square, "")))
        for square, content in _squares(game, numbers)
    )
    return tuple(symbol for symbol in symbols if symbol.text)


def _squares(game: Game, numbers: Sequence[int]) -> Iterator[tuple[tuple[int, int], int | None]]:
    """The (column, row) of each square that may carry a mark, and what it holds."""
    if game.picture == "grid" and len(numbers) > 2:
        side = isqrt(len(numbers))
        yield from (((i % side, side - 1 - i // side), n) for i, n in enumerate(numbers))
        return
    for x, y in (key for key, _ in game.marks if isinstance(key, tuple)):
        in_a_row = game.picture == "rows" and y < len(numbers) and x < numbers[y]
        on_the_grid = game.picture == "grid" and numbers[1:] and x <= numbers[0] and y <= numbers[1]
        if in_a_row or on_the_grid:
            yield (x, y), None


def _flat(value: Value) -> Iterator[int]:
    if isinstance(value, tuple):
        yield from (number for item in value for number in _flat(item))
    else:
        yield int(value)
