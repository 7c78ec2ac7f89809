"""The draft of a claim about a table."""

from collections.abc import Sequence

from verify.language.claims import Table
from verify.language.source import NOWHERE, SourceError
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, Type
from verify.lessons.coverage.units import Unit
from verify.lessons.draft.parts import PAIR, TRIPLE, Draft, literal_type, obstacle_of, prose
from verify.lessons.lesson import Lesson
from verify.lessons.spelled import Spelled
from verify.lessons.tables import Grid, find_table, read_table

_CELL_TYPES = (BOOL, INT, REAL, PAIR, TRIPLE, ListType(INT), ListType(PAIR), ListType(BOOL))


def draft_table(lesson: Lesson, file: Lesson, unit: Unit) -> Draft:
    """Upright or else sideways, with the columns in which every cell is a value."""
    obstacle = "this table has no named column of values; quote its rows, or waive it"
    ways = [_table_way(Grid(file, unit.node, sideways)) for sideways in (False, True)]
    for table, row_type in (way for way in ways if way):
        for nth in (None, *range(1, 100)):
            source = Table(
                "",
                table.header,
                "rows",
                nth,
                NOWHERE,
                table.columns,
                table.sideways,
                table.has_header,
            )
            try:
                grid, _ = find_table(lesson, source)
                if grid.node is unit.node:
                    read_table(grid, source, row_type)
                    return Draft((source,), {"rows": ListType(row_type)})
            except SourceError as error:
                obstacle = obstacle_of(error)
                if nth:
                    break
    return Draft((), {}, obstacle)


def _table_way(grid: Grid) -> tuple[Table, Type] | None:
    head = grid.lines[0]
    labels = [prose(grid.spelled(cell).cased) for cell in head]
    are_values = [literal_type(grid.spelled(cell), _CELL_TYPES, cell=True) for cell in head]
    is_headless = all(are_values) and (grid.sideways or grid.node.label != "headed")
    body = grid.lines[not is_headless :]
    if not body or not any(labels) or any(len(line) != len(head) for line in body):
        return None
    types = [_column_type([grid.spelled(line[n]) for line in body]) for n in range(len(head))]
    kept = [(label, type_) for label, type_ in zip(labels, types, strict=True) if type_]
    # Headers that are values, beside a first column of labels, mean that it lies sideways.
    lies_sideways = not grid.sideways and not types[0] and len(head) > 2 and all(are_values[1:])
    if not kept or lies_sideways:
        return None
    row_type = TupleType(tuple(type_ for _, type_ in kept)) if len(kept) > 1 else kept[0][1]
    is_named = not is_headless and all(label and labels.count(label) == 1 for label, _ in kept)
    if not is_named and len(kept) < len(head):
        return None
    columns = tuple(label for label, _ in kept) if is_named else None
    words = max(labels, key=len) if is_named else " | ".join(labels)
    return Table(
        "", words, "rows", None, NOWHERE, columns, grid.sideways, False if is_headless else None
    ), row_type


def _column_type(cells: Sequence[Spelled]) -> Type | None:
    fitting = (t for t in _CELL_TYPES if all(literal_type(c, (t,), cell=True) for c in cells))
    return next(fitting, None)
