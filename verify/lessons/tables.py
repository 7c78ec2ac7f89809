"""Read the table that a claim names into a list of rows."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from verify.frozen import frozen, unique
from verify.language.claims import Table
from verify.language.source import SourceError
from verify.language.types import ListType, TupleType, Type, kind_of
from verify.language.values import Value
from verify.lessons.edges import has_whole_words
from verify.lessons.lesson import Lesson, clip, nodes
from verify.lessons.matching import has_same_case
from verify.lessons.occurrences import end_of, occurrences
from verify.lessons.quotes import LISTED, spellings
from verify.lessons.spelled import Spelled
from verify.lessons.tied_claim import Reading
from verify.lessons.traced import Region
from verify.lessons.values import Unreadable, read_spelled
from verify.lessons.wording import Wording, wording_of
from verify.report.record import Node, Passage

_NO_TABLES = "; a table has tabs between its cells, or pipes and a --- rule, or is a LaTeX tabular"

Line = Sequence[Node]  # the cells of a row or, in a table that lies sideways, of a column


@unique
class Grid:
    """A table of a lesson, turned so that its headers come first."""

    lesson: Lesson
    node: Node
    sideways: bool

    @cached_property
    def lines(self) -> list[Line]:
        rows = [row.children for row in self.node.children]
        if not self.sideways:
            return list(rows)
        return [[row[n] for row in rows if n < len(row)] for n in range(max(map(len, rows)))]

    @cached_property
    def _wording(self) -> Wording:
        """Its own, if it is typed in a listing."""
        whole = self.lesson.wording
        is_own = id(self.node.children[0]) not in whole.places
        return wording_of([self.node], self.lesson.format) if is_own else whole

    def spelled(self, cell: Node) -> Spelled:
        return self._wording.spelled[slice(*self._wording.place(cell))]

    def typed(self, line: Line) -> str:
        words = (self.lesson.words(Region(cell.start, cell.end)).strip(" |") for cell in line)
        return " | ".join(words)

    def extent(self, index: int) -> Region:
        if not self.sideways:
            return Region(self.node.children[index].start, self.node.children[index].end)
        return Region(self.lines[index][0].start, self.lines[index][-1].end)

    def error(self, index: int, cause: str) -> SourceError:
        return SourceError(self.lesson.name, self.lesson.line(self.extent(index).start), cause)

    def named_by(self, words: Spelled) -> list[Node] | None:
        """If its first line has these words, the cells that they take whole."""
        cells = [self.spelled(cell) for cell in self.lines[0]]
        text = "\n".join(cell.text for cell in cells if cell.text)
        line = Spelled(
            text,
            "\n".join(cell.cased for cell in cells if cell.text),
            b"\0".join(cell.maths for cell in cells if cell.text),
            [],
            [],
        )
        taken: list[Node] | None = None
        for found in occurrences(text, words.text):
            if has_whole_words(text, found) and has_same_case(line, found.start, words):
                taken, at = taken or [], 0
                for node, cell in zip(self.lines[0], cells, strict=True):
                    taken += [node] * (found.start <= at and at + len(cell.text) <= found.end)
                    at += len(cell.text) + bool(cell.text)
        return taken


@frozen
class ReadTable:
    value: tuple[Value, ...]
    passage: Passage
    rows: tuple[Passage, ...]
    readings: tuple[Reading, ...]
    quoted: tuple[Region, ...]  # the wording of the cells that were read or named whole


def find_table(lesson: Lesson, table: Table) -> tuple[Grid, list[Node]]:
    """The table, and the header cells that the claim's words take whole."""
    ways = spellings(lesson, table.header, table.span)
    if not ways[0].text.strip("| "):
        raise SourceError.at(table.span, "name the table by some words of its header row")
    grids = [grid for file in lesson.files() for grid in _grids(file, table.sideways)]
    named = {
        grid: cells
        for words in ways
        for grid in grids
        if words.text and (cells := grid.named_by(words)) is not None
    }
    found = [grid for grid in grids if grid in named]
    own = [grid for grid in found if grid.lesson is lesson]
    subject = f"{clip(table.header)} in its {'first column' if table.sideways else 'header row'}"
    if not found:
        others = f"; its tables are:{_list(grids)}" if grids else _NO_TABLES
        raise SourceError.at(table.span, f"{lesson.name} has no table with {subject}{others}")
    if table.nth is None and len(own or found) > 1:
        cause = f"more than one table has {subject}; choose with nth=1 to nth={len(found)}:"
        raise SourceError.at(table.span, cause + _list(found))
    nth = 1 if table.nth is None else table.nth
    if not 1 <= nth <= len(found):
        cause = f"nth={nth} is not between 1 and {len(found)}, the number of tables with {subject}:"
        raise SourceError.at(table.span, cause + _list(found))
    return found[nth - 1], named[found[nth - 1]]


def read_table(grid: Grid, table: Table, row_type: Type, named: Line = ()) -> ReadTable:
    lesson, head, first = grid.lesson, grid.lines[0], int(table.has_header is not False)
    if grid.node.label == "unclosed" or len(grid.lines) == first:
        cause = "has no \\end" if grid.node.label == "unclosed" else "has no rows under its header"
        raise SourceError(lesson.name, lesson.line(grid.node.start), f"this table {cause}")
    columns = [_column(grid, table, name) for name in table.columns or ()] or range(len(head))
    is_marked = grid.node.label == "headed" and not grid.sideways
    if table.has_header is None and not is_marked and not table.columns:
        _refuse_data_as_header(grid, table, row_type)
    values, readings, rows = [], list[Reading](), []
    for index in range(first, len(grid.lines)):
        line = grid.lines[index]
        try:
            value, cells = _read_line(grid, index, columns, row_type, table.into, index - first)
        except Unreadable as error:
            which = f"{'column' if grid.sideways else 'row'} {index + 1 - first} of the table"
            words = grid.typed(line) if grid.sideways else lesson.words(grid.extent(index))
            raise grid.error(index, f"{which}, {clip(words)}: {error}") from None
        values.append(value)
        readings += cells
        rows.append(lesson.passage(grid.extent(index), grid.typed(line)))
    read = [line[column] for line in grid.lines[first:] for column in columns]
    read += [*named, *(head[column] for column in columns if table.columns)]
    whole = Region(grid.node.start, grid.node.end)
    passage = lesson.passage(whole, "\n".join(map(grid.typed, grid.lines)))
    places = lesson.wording.places
    quoted = tuple(places[id(cell)] for cell in read if id(cell) in places)
    return ReadTable(tuple(values), passage, tuple(rows), tuple(readings), quoted)


def _column(grid: Grid, table: Table, name: str) -> int:
    found = {
        n
        for words in spellings(grid.lesson, name, table.span)
        for n, cell in enumerate(map(grid.spelled, grid.lines[0]))
        if end_of(cell.text, words.text, 0) == len(cell.text) and has_same_case(cell, 0, words)
    }
    if len(found) != 1:
        fault = "more than one column has" if found else "no column has"
        cause = f"{fault} {clip(name)} as its whole header; the headers are:{_list([grid])}"
        raise SourceError.at(table.span, cause)
    return found.pop()


def _refuse_data_as_header(grid: Grid, table: Table, row_type: Type) -> None:
    try:
        _read_line(grid, 0, range(len(grid.lines[0])), row_type, table.into, 0)
    except Unreadable:
        return
    raise grid.error(
        0,
        f"{clip(grid.typed(grid.lines[0]))} could be this table's header or its first values; "
        "give `table` the option header=True or header=False",
    )


def _read_line(
    grid: Grid, index: int, columns: Sequence[int], row_type: Type, param: str, row: int
) -> tuple[Value, list[Reading]]:
    """A row is a tuple or a list of its cells or, in a table of one column, the cell itself."""
    line, width, lesson = grid.lines[index], len(grid.lines[0]), grid.lesson
    is_cell = len(columns) == 1 and not (
        isinstance(row_type, TupleType) and len(row_type.items) == 1
    )
    is_row = isinstance(row_type, TupleType) or kind_of(row_type) in ("list", "tuple")
    if is_cell or not is_row or not isinstance(row_type, TupleType | ListType):
        is_cell, types = True, [row_type]
    elif isinstance(row_type, TupleType):
        types = list(row_type.items)
    else:
        types = [row_type.element] * len(columns)
    if len(line) != width:
        raise Unreadable(f"the header has {_cells(width)}, but the row has {len(line)}")
    if len(columns) != len(types):
        raise Unreadable(
            f"{row_type} takes {_cells(len(types))}, but the row has {len(columns)}; "
            "`columns=` picks some of them"
        )
    readings = []
    for n, (column, type_) in enumerate(zip(columns, types, strict=True)):
        cell, spelled = line[column], grid.spelled(line[column])
        try:
            if cell.label == "merged":
                raise Unreadable("it is merged with another cell")
            if any(node.kind == "image" for node in nodes(cell.children)):
                raise Unreadable("it has a picture")
            value = read_spelled(spelled, type_, cell=True)
        except Unreadable as error:
            place = f"{'row' if grid.sideways else 'column'} {column + 1}"
            words = clip(grid.typed([cell]), 60)
            raise Unreadable(f"cannot read {words} in {place} as {type_}: {error}") from None
        start, end = min(spelled.starts), max(spelled.ends)
        path, place_ = (
            (row,) if is_cell else (row, n),
            (lesson.name, lesson.line(start), start, end),
        )
        readings.append(Reading(param, path, type_, value, *place_, lesson.text[start:end]))
    return readings[0].value if is_cell else tuple(one.value for one in readings), readings


def _cells(count: int) -> str:
    return "one cell" if count == 1 else f"{count} cells"


@lru_cache(maxsize=256)
def _grids(lesson: Lesson, sideways: bool) -> list[Grid]:
    return [Grid(lesson, node, sideways) for node in nodes(lesson.blocks) if node.kind == "table"]


def _list(grids: Sequence[Grid]) -> str:
    return "".join(
        f"\n  {grid.lesson.name}:{grid.lesson.line(grid.extent(0).start)}  "
        + clip(grid.typed(grid.lines[0]))
        for grid in grids[:LISTED]
    )
