"""Positions and tables as lines of text, for a terminal."""

from collections.abc import Mapping, Sequence
from math import isqrt

from verify.explain.views import numbers_of, symbols_of
from verify.language.tree import Game
from verify.language.values import Value

_LARGEST_SIDE = 30


def sketch(game: Game, position: Value) -> list[str]:
    """In the style of the game's `picture`; nothing if it has none, or the position won't fit."""
    numbers = numbers_of(game, position)
    marks = {(s.column, s.row): s.text for s in symbols_of(game, numbers)}
    if game.picture == "grid" and len(numbers) > 2:
        return _cells(numbers, marks)
    if not numbers or min(numbers) < 0 or max(*numbers, len(numbers)) > _LARGEST_SIDE:
        return []
    if game.picture == "rows" and any(numbers):
        return _with_axes(
            [[marks.get((x, y), "#") for x in range(n)] for y, n in enumerate(numbers)]
        )
    if game.picture == "heaps":
        return [f"{size:>2} |{' o' * size}" for size in numbers]
    if game.picture == "grid" and len(numbers) == 2:
        column, row = numbers
        marks[column, row] = "o"
        return _with_axes(
            [[marks.get((x, y), ".") for x in range(column + 1)] for y in range(row + 1)]
        )
    return []


def _cells(contents: Sequence[int], marks: Mapping[tuple[int, int], str]) -> list[str]:
    side = isqrt(len(contents))
    if side * side != len(contents) or side > _LARGEST_SIDE:
        return []
    cells = [
        marks.get((i % side, side - 1 - i // side), str(n or ".")) for i, n in enumerate(contents)
    ]
    cells = [cell.rjust(max(map(len, cells))) for cell in cells]
    return [" ".join(cells[start : start + side]) for start in range(0, len(cells), side)]


def _with_axes(rows: Sequence[Sequence[str]]) -> list[str]:
    """The bottom row comes first."""
    columns = map(str, range(max(map(len, rows))))
    return aligned([*([str(y), *rows[y]] for y in reversed(range(len(rows)))), ["", *columns]])


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Cells of one width, but for the first column. Rows may be of any length."""
    first = max(len(row[0]) for row in rows)
    width = max((len(cell) for row in rows for cell in row[1:]), default=0)
    return [
        " ".join([row[0].rjust(first), *(cell.rjust(width) for cell in row[1:])]).rstrip()
        for row in rows
    ]


def table(header: Sequence[str], rows: Sequence[Sequence[str]], markdown: bool) -> list[str]:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * width for width in widths]
    padded = [list(map(str.ljust, row, widths)) for row in (header, rule, *rows)]
    if markdown:
        return [f"| {' | '.join(row)} |" for row in padded]
    return ["  ".join(row).rstrip() for row in padded]
