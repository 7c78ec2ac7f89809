"""Find the tables of a lesson and cut them into cells.

A line that might be a row is kept as one. It then fails to read, with its line number, where
leaving it out would let a claim pass on half a table.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from verify.lessons.latex import GROUP, OPTION
from verify.lessons.layout import HIDDEN, Format, Region, hide, lines, shown
from verify.lessons.plain import LIST_MARK
from verify.lessons.values import is_data
from verify.lessons.wording import fold

_RULE = re.compile(r"[-=:|+\s]*+")
_CAPTION = re.compile(r"(?:table|tab\.|figure|caption)\b ?[\w.]*[:.]|: ", re.IGNORECASE)
_LISTED = re.compile(rf"{LIST_MARK}\s*+[^\t]*+$")
_PIPE = re.compile(r"(?<!\\)\|")

_TABULAR = re.compile(
    rf"""\\begin\{{ (?: (?:tabular\*|tabularx|tabulary|xltabular)\}} \s*+{GROUP}
                      | (?:tabular|array|longtable|supertabular|tblr|longtblr)\}} )
         \s*+{OPTION}\s*+{GROUP}""",
    re.VERBOSE,
)
_TEX_PIECE = re.compile(
    rf"""(?P<row> \\\\\*?(?:\[[-\d. ]++[a-z]{{2}}\])? | \\(?:tabularnewline|cr)\b )
    | (?P<rule> \\(?:[hH]line|hdashline|(?:top|mid|bottom)rule|addlinespace)\b
                (?:\[[\d. ]++[a-z]{{2}}\])?
              | \\(?:cline|cmidrule|hhline|noalign|rowcolor|caption\*?|label)
                {OPTION}(?:\([a-z]*+\))?{GROUP} )
    | (?P<head> \\end(?:firsthead|head|foot|lastfoot)\b )
    | (?P<open> \\begin\{{[^{{}}]*+\}} ) | (?P<close> \\end\{{[^{{}}]*+\}} ) | \\. | [&{{}}]""",
    re.VERBOSE,
)


class Row(NamedTuple):
    region: Region
    cells: tuple[str, ...]  # as typed


@dataclass(frozen=True, eq=False)
class Grid:
    header: Row
    rows: tuple[Row, ...]
    region: Region
    closed: bool = True  # False for a LaTeX table without its `\end`


def find_grids(visible: str, format: Format) -> tuple[Grid, ...]:
    grids = list(_tabulars(visible))
    if format != "latex":
        rest = hide(visible, (grid.region for grid in grids))
        grids += _LineTables(rest, format).find()
    return tuple(sorted(grids, key=lambda grid: grid.region))


class _LineTables:
    """Tables with a row on each line, and pipes or tabs between the cells."""

    def __init__(self, visible: str, format: Format) -> None:
        self.format = format
        self.regions: list[Region] = []  # of the lines that say something
        self.texts: list[str] = []
        self.after_gap: list[bool] = []
        self.ruled: set[int] = set()  # the lines with a rule such as `---|---` under them
        gap = True
        for region in lines(visible):
            text = visible[region.start : region.end].replace(HIDDEN, "")
            if not _RULE.fullmatch(text) or _is_row_of_dashes(text):
                self.regions.append(region)
                self.texts.append(text)
                self.after_gap.append(gap)
                gap = False
            elif "|" in text and ("-" in text or "=" in text):
                self.ruled.add(len(self.texts) - 1)
            else:
                gap = True

    def find(self) -> Iterator[Grid]:
        at = 0
        while at < len(self.texts):
            pipes = at in self.ruled and "|" in self.texts[at]
            end = at + 1
            if pipes or self._has_cells(at, pipes):
                while self._continues(at, end, pipes):
                    end += 1
            if pipes or end > at + 1:
                header, *rows = (
                    Row(self.regions[n], self._cells(n, pipes)) for n in range(at, end)
                )
                region = Region(header.region.start, self.regions[end - 1].end)
                yield Grid(header, tuple(rows), region)
            at = end

    def _cells(self, at: int, pipes: bool) -> tuple[str, ...]:
        text = self.texts[at].strip()
        if not pipes:
            return tuple(cell.strip() for cell in text.split("\t") if cell.strip())
        cells = _PIPE.split(text)
        return tuple(cell.strip() for cell in cells[not cells[0] : -1 if not cells[-1] else None])

    def _has_cells(self, at: int, pipes: bool) -> bool:
        text = self.texts[at].strip()
        if pipes:
            return bool(_PIPE.search(text))
        if "\t" not in text or _CAPTION.match(text):
            return False
        return not _LISTED.match(text) or self._is_data(text)

    def _is_data(self, text: str) -> bool:
        return is_data(fold(text, self.format).text)

    def _continues(self, header: int, at: int, pipes: bool) -> bool:
        """Whether line `at` belongs to the table above it."""
        if at == len(self.texts):
            return False
        if not self._has_cells(at, pipes):
            if not self.after_gap[at] and self._is_data(self.texts[at]):
                return True  # a row that lost its separators
            # Words in the middle of a table must not cut off the rows below them.
            below = at + 1
            return (
                below < len(self.texts)
                and below not in self.ruled
                and self._has_cells(below, pipes)
                and self._is_data(self.texts[below])
            )
        if not self.after_gap[at]:
            return True
        cells, heads = self._cells(at, pipes), self._cells(header, pipes)
        if cells == heads or (at in self.ruled and not self._is_data(self.texts[at])):
            return False
        if len(cells) == len(heads):
            return any(map(self._is_data, cells))
        return self._is_data(cells[0]) if cells else False


def _is_row_of_dashes(text: str) -> bool:
    """Between tabs, a single dash is a cell that says "none"."""
    return "\t" in text.strip() and "|" not in text and "--" not in text


def _tabulars(visible: str) -> Iterator[Grid]:
    done = 0
    while begin := _TABULAR.search(visible, done):
        rows, done, closed = _tabular_rows(visible, begin.end())
        while len(rows) > 1 and _is_banner(rows[0]):
            del rows[0]
        if rows:
            yield Grid(rows[0], tuple(rows[1:]), Region(begin.start(), done), closed)


def _tabular_rows(visible: str, start: int) -> tuple[list[Row], int, bool]:
    """The rows of the environment whose body begins at `start`, its end, and whether it has one."""
    rows: list[Row] = []
    cells, depth, braces, done, settled = [""], 0, 0, start, 0
    first = last = None  # the extent of the words in the current row
    for piece in _TEX_PIECE.finditer(visible, start):
        kind = piece.lastgroup
        is_ours = not depth and (kind == "close" or not braces)
        is_markup = is_ours and (kind in ("row", "rule", "head", "close") or piece[0] == "&")
        typed = visible[done : piece.start() if is_markup else piece.end()]
        if words := typed.strip(f" \t\n{HIDDEN}"):
            begins = done + typed.index(words)
            first, last = begins if first is None else first, begins + len(words)
        cells[-1] += typed
        done = piece.end()
        if not is_markup:
            depth += (kind == "open") - (kind == "close")
            braces = max(0, braces + (piece[0] == "{") - (piece[0] == "}"))
        elif piece[0] == "&":
            cells.append("")
        elif kind != "rule":
            if first is not None and last is not None:
                rows.append(Row(Region(first, last), tuple(map(shown, cells))))
            cells, first = [""], None
            if kind == "head":  # a longtable repeats its header, and says "continued"
                new = (row for row in rows[settled:] if not _is_banner(row))
                rows[settled:] = [r for r in new if not settled or r.cells != rows[0].cells]
                settled = len(rows)
            if kind == "close":
                return rows, done, True
    return rows, len(visible), False


def _is_banner(row: Row) -> bool:
    return len(row.cells) == 1 and row.cells[0].startswith("\\multicolumn")
