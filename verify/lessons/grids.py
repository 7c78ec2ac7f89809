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
# A rule if it lies under the header, and elsewhere a row in which every cell says "none".
_DASHES = re.compile(r"\|? *+-(?: *+[|\t][ \t]*+-)++ *+\|?")
_INTERRUPTION = 3  # lines of words, at most, after which more rows are looked for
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


@dataclass
class _Line:
    region: Region
    text: str
    after_gap: bool
    ruled: bool = False  # whether a rule such as `---|---` lies under it


class _LineTables:
    """Tables with a row on each line, and pipes or tabs between the cells."""

    def __init__(self, visible: str, format: Format) -> None:
        self.format = format
        self.lines: list[_Line] = []  # those that say something
        gap = True
        for region in lines(visible):
            text = visible[region.start : region.end].replace(HIDDEN, "").strip()
            is_rule = _RULE.fullmatch(text)
            if is_rule and self.lines and re.search("[-=]", text) and re.search("[|+]", text):
                self.lines[-1].ruled = True
            if not is_rule or _DASHES.fullmatch(text):
                self.lines.append(_Line(region, text, gap))
            gap = not text

    def find(self) -> Iterator[Grid]:
        at = 0
        while at < len(self.lines):
            header, end = self.lines[at], at + 1
            pipes = header.ruled and "|" in header.text
            if pipes or self._has_cells(header, pipes):
                while end < len(self.lines) and self._continues(header, end, pipes):
                    end += 1
            body = self.lines[at + 1 : end]
            if body and header.ruled and _DASHES.fullmatch(body[0].text):
                del body[0]
            if pipes or body:
                head, *rows = (Row(line.region, _cells(line, pipes)) for line in (header, *body))
                region = Region(header.region.start, self.lines[end - 1].region.end)
                yield Grid(head, tuple(rows), region)
            at = end

    def _has_cells(self, line: _Line, pipes: bool) -> bool:
        if pipes:
            return bool(_PIPE.search(line.text))
        if "\t" not in line.text or _CAPTION.match(line.text):
            return False
        return not _LISTED.match(line.text) or self._is_data(line.text)

    def _is_data(self, text: str) -> bool:
        return is_data(fold(text, self.format).text)

    def _continues(self, header: _Line, at: int, pipes: bool) -> bool:
        """Whether line `at` belongs to the table above it."""
        above, line = self.lines[at - 1], self.lines[at]
        if not self._has_cells(line, pipes):
            return self._lost_its_separators(above, line) or self._rows_follow(at, pipes)
        if not line.after_gap or (above is header and _DASHES.fullmatch(line.text)):
            return True
        cells, heads = _cells(line, pipes), _cells(header, pipes)
        # A rule under a line makes it a new header, unless every row has one.
        if cells == heads or (line.ruled and not (above.ruled and self._is_data(line.text))):
            return False
        return any(map(self._is_data, cells if len(cells) == len(heads) else cells[:1]))

    def _lost_its_separators(self, above: _Line, line: _Line) -> bool:
        if line.after_gap and not above.after_gap:
            return False
        words = line.text.split()
        if line.after_gap:  # in a table that has a blank line after every row
            return len(words) > 1 and "=" not in line.text and self._is_data(line.text)
        is_sentence = line.text.endswith((".", ":", "?", "!")) or len(words) > 6
        return self._is_data(line.text) or (not is_sentence and self._is_data(words[0]))

    def _rows_follow(self, at: int, pipes: bool) -> bool:
        """Words in the middle of a table must not cut off the rows below them."""
        for line in self.lines[at + 1 : at + 1 + _INTERRUPTION]:
            if self._has_cells(line, pipes):
                return not line.ruled and all(map(self._is_data, _cells(line, pipes)))
        return False


def _cells(line: _Line, pipes: bool) -> tuple[str, ...]:
    if not pipes:
        return tuple(cell.strip() for cell in line.text.split("\t") if cell.strip())
    cells = _PIPE.split(line.text)
    return tuple(cell.strip() for cell in cells[not cells[0] : -1 if not cells[-1] else None])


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
