"""Read the table that a claim names into a list of rows."""

from functools import lru_cache

from verify.language.claims import Table
from verify.language.source import SourceError
from verify.language.types import ListType, TupleType, Type
from verify.language.values import Value
from verify.lessons.grids import Grid, Row
from verify.lessons.layout import Format
from verify.lessons.lesson import Lesson, clip
from verify.lessons.quotes import LISTED, has_words
from verify.lessons.values import Unreadable, read_cell
from verify.lessons.wording import BREAK, fold

_NO_TABLES = "; a table has tabs between its cells, or pipes and a --- rule, or is a LaTeX tabular"


def find_table(lesson: Lesson, table: Table) -> Grid:
    wanted = _heading(table.header, lesson.format)
    if not wanted:
        raise SourceError.at(table.span, "name the table by some words of its header row")
    headings = _headings(lesson)
    found = [grid for grid, heading in headings if has_words(heading, wanted)]
    subject = f"{clip(table.header)} in its header row"
    if not found:
        others = f"; its tables are:{_list(lesson, lesson.grids)}" if headings else _NO_TABLES
        raise SourceError.at(table.span, f"{lesson.name} has no table with {subject}{others}")
    if table.nth is None and len(found) > 1:
        cause = f"more than one table has {subject}; choose with nth=1 to nth={len(found)}:"
        raise SourceError.at(table.span, cause + _list(lesson, tuple(found)))
    nth = 1 if table.nth is None else table.nth
    if not 1 <= nth <= len(found):
        cause = f"nth={nth} is not between 1 and {len(found)}, the number of tables with {subject}:"
        raise SourceError.at(table.span, cause + _list(lesson, tuple(found)))
    return found[nth - 1]


def read_table(lesson: Lesson, grid: Grid, row_type: Type) -> tuple[Value, ...]:
    if not grid.closed or not grid.rows:
        cause = "has no rows under its header" if grid.closed else "has no \\end"
        raise SourceError(lesson.name, lesson.line(grid.region.start), f"this table {cause}")
    values = []
    for number, row in enumerate(grid.rows, 1):
        try:
            values.append(_read_row(row, row_type, len(grid.header.cells), lesson.format))
        except Unreadable as error:
            cause = f"row {number} of the table, {clip(lesson.words(row.region))}: {error}"
            raise SourceError(lesson.name, lesson.line(row.region.start), cause) from None
    return tuple(values)


def _read_row(row: Row, row_type: Type, width: int, format: Format) -> Value:
    """A row is a tuple or a list of its cells or, in a table of one column, the cell itself."""
    is_cell = width == 1 and not (isinstance(row_type, TupleType) and len(row_type.items) == 1)
    if is_cell or not isinstance(row_type, TupleType | ListType):
        is_cell, types = True, [row_type]
    elif isinstance(row_type, TupleType):
        types = list(row_type.items)
    else:
        types = [row_type.element] * len(row.cells)
    if len(row.cells) != len(types):
        needed = "one cell" if len(types) == 1 else f"{len(types)} cells"
        raise Unreadable(f"{row_type} takes {needed}, but the row has {len(row.cells)}")
    values = []
    for column, (cell, type_) in enumerate(zip(row.cells, types, strict=True), 1):
        try:
            values.append(read_cell(fold(cell, format).text.replace(BREAK, "; "), type_))
        except Unreadable as error:
            raise Unreadable(
                f"cannot read {clip(cell, 60)} in column {column} as {type_}: {error}"
            ) from None
    return values[0] if is_cell else tuple(values)


@lru_cache(maxsize=256)
def _headings(lesson: Lesson) -> list[tuple[Grid, str]]:
    return [(grid, _heading("\t".join(grid.header.cells), lesson.format)) for grid in lesson.grids]


def _heading(typed: str, format: Format) -> str:
    return fold(typed.replace("|", "\t"), format).text


def _list(lesson: Lesson, grids: tuple[Grid, ...]) -> str:
    return "".join(
        f"\n  {lesson.name}:{lesson.line(grid.header.region.start)}  "
        + clip(" | ".join(grid.header.cells))
        for grid in grids[:LISTED]
    )
