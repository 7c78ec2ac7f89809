"""Tables with a row on each line: pipes, tabs, or columns under dashes as pandoc has them.

A line that might be a row is kept as one. It then fails to read, with its line number, where
leaving it out would let a claim pass on half a table.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from typing import NamedTuple

from verify.lessons.readers.builder import Builder
from verify.lessons.spelling import spell
from verify.lessons.traced import Traced
from verify.lessons.values import is_data

LIST_MARK = r"[^\S\n]*+(?:[-*+•◦▪]|\d{1,3}[.)])[^\S\n]"

_RULE = re.compile(r"[-=:|+\s]*+")
_COLUMN_RULES = re.compile(r" *+[-=]{2,}+(?: ++[-=]{2,}+)++ *+")
_BORDER = re.compile(r" *+[-=]{3}[-= ]*+")
_INTERRUPTION = 3  # lines of words, at most, after which more rows are looked for
_CAPTION = re.compile(r"(?:table|tab\.|figure|caption)\b ?[\w.]*[:.]|: ", re.IGNORECASE)
_LISTED = re.compile(rf"{LIST_MARK}\s*+[^\t]*+$")
_OTHER_BLOCK = re.compile(r"```|~~~|:::|\\begin\{")
_PIPE = re.compile(r"(?<!\\)\|")
_PIPE_OUTSIDE_MATHS = re.compile(r"\$[^$]*+\$|`[^`]*+`|(?P<cut>(?<!\\)\|)")

Lines = Callable[[int], Traced | None]  # by number, with no line end; None after the last


class Row(NamedTuple):
    whole: Traced
    cells: list[Traced]


class Grid(NamedTuple):
    rows: list[Row]
    end: int  # the number of the line after it
    headed: bool
    whole: Traced


def grid_at(lines: Lines, at: int) -> Grid | None:
    """The table that begins on this line, if one does."""
    first = lines(at)
    if not first or not first.text.strip():
        return None
    if "|" in first.text or "\t" in first.text.strip() or first.text.lstrip().startswith("+-"):
        return _Separated(lines, at).grid()
    return _aligned(lines, at)


def add_grid(builder: Builder, grid: Grid, read_cell: Callable[[Traced], None]) -> None:
    with builder.within("table", grid.whole.region, "headed" * grid.headed):
        for number, row in enumerate(grid.rows):
            end = row.whole.region.end
            with builder.within("row", row.whole.region):
                for cell in row.cells:
                    label = "header" * (grid.headed and not number)
                    with builder.within("cell", cell.region if cell else (end, end), label):
                        read_cell(cell)


def _grid(lines: Lines, rows: list[Row], start: int, end: int, headed: bool) -> Grid:
    edges = (line.strip() for line in (lines(start), lines(end - 1)) if line)
    return Grid(rows, end, headed, Traced.join(edges))


@dataclass
class _Line:
    number: int
    source: Traced
    text: str
    after_gap: bool
    last: int  # the number of the last rule under it, or its own
    ruled: int = 0  # the number of the first rule under it, such as `---|---`, if there is one


def _is_signs(text: str) -> bool:
    """Such a line is a rule if it lies under the header, and elsewhere a row."""
    cells = [cell.strip() for cell in re.split(r"[|\t]", text)]
    return len(cells) > 1 and any(cells) and set(cells) <= {"", "-", "+", "="}


class _Separated:
    """Pipes or tabs between the cells."""

    def __init__(self, lines: Lines, at: int) -> None:
        self._lines, self._at = lines, at
        self._coming = self._saying_something()
        self._seen: list[_Line] = []

    def _saying_something(self) -> Iterator[_Line]:
        gap, latest = True, None
        for number in count(self._at):
            line = self._lines(number)
            if line is None or _OTHER_BLOCK.match(text := line.text.strip()):
                return
            is_rule = _RULE.fullmatch(text)
            if is_rule and latest and re.search("[-=]", text) and re.search("[|+]", text):
                latest.ruled, latest.last = latest.ruled or number, number
            if not is_rule or _is_signs(text):
                yield (latest := _Line(number, line, text, gap, number))
            gap = not text

    def _line(self, at: int) -> _Line | None:
        """One more is read than is asked for, so that the rules under this one are known."""
        while len(self._seen) <= at + 1 and (line := next(self._coming, None)):
            self._seen.append(line)
        return self._seen[at] if at < len(self._seen) else None

    def grid(self) -> Grid | None:
        header, end = self._line(0), 1
        if not header or header.number > self._at + 1:
            return None
        pipes = bool(header.ruled) and "|" in header.text
        if not (pipes or _has_cells(header, pipes)):
            return None
        while self._continues(header, end, pipes):
            end += 1
        body = self._seen[1:end]
        if body and header.ruled == body[0].number:
            del body[0]
        if not (pipes or body):
            return None
        own = [header, *body]
        cells = _piped(own) if pipes else _tabbed(own)
        rows = [Row(line.source.strip(), row) for line, row in zip(own, cells, strict=True)]
        return _grid(self._lines, rows, self._at, self._seen[end - 1].last + 1, pipes)

    def _continues(self, header: _Line, at: int, pipes: bool) -> bool:
        """Whether line `at` belongs to the table above it."""
        line, above = self._line(at), self._seen[at - 1]
        if not line:
            return False
        if not _has_cells(line, pipes):
            return _lost_its_separators(above, line) or self._rows_follow(at, pipes)
        if not line.after_gap or (above is header and _is_signs(line.text)):
            return True
        cells, heads = _texts(line, pipes), _texts(header, pipes)
        # A rule under a line makes it a new header, unless every row has one.
        if cells == heads or (line.ruled and not (above.ruled and _is_data(line.text))):
            return False
        return any(map(_is_data, cells if len(cells) == len(heads) else cells[:1]))

    def _rows_follow(self, at: int, pipes: bool) -> bool:
        """Words in the middle of a table must not cut off the rows below them."""
        for line in map(self._line, range(at + 1, at + 1 + _INTERRUPTION)):
            if line and _has_cells(line, pipes):
                return not line.ruled and all(map(_is_data, _texts(line, pipes)))
        return False


def _is_data(text: str) -> bool:
    return is_data(spell(text, "typed").text)


def _has_cells(line: _Line, pipes: bool) -> bool:
    if pipes:
        return bool(_PIPE.search(line.text))
    if "\t" not in line.text or _CAPTION.match(line.text):
        return False
    return not _LISTED.match(line.text) or _is_data(line.text)


def _lost_its_separators(above: _Line, line: _Line) -> bool:
    if line.after_gap and not above.after_gap:
        return False
    words = line.text.split()
    if line.after_gap:  # in a table that has a blank line after every row
        return len(words) > 1 and "=" not in line.text and _is_data(line.text)
    is_sentence = line.text.endswith((".", ":", "?", "!")) or len(words) > 6
    return _is_data(line.text) or (not is_sentence and _is_data(words[0]))


def _texts(line: _Line, pipes: bool) -> list[str]:
    return [cell.text for cell in (_piped if pipes else _tabbed)([line])[0]]


def _cut(line: Traced, cuts: Iterator[re.Match[str]]) -> list[Traced]:
    edges = [0, *(edge for cut in cuts for edge in cut.span()), len(line)]
    return [line[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _piped(lines: list[_Line]) -> list[list[Traced]]:
    """GitHub cuts at a pipe inside a formula, and pandoc does not. The header's width decides."""
    rows: list[list[Traced]] = []
    for line in lines:
        source = line.source.strip()
        outside = (found for found in _PIPE_OUTSIDE_MATHS.finditer(source.text) if found["cut"])
        cells = _inner(_cut(source, outside))
        if rows and len(cells) != len(rows[0]):
            cells = _inner(_cut(source, _PIPE.finditer(source.text)))
        rows.append(cells)
    return rows


def _inner(cells: list[Traced]) -> list[Traced]:
    """The pipes at the ends of a row are optional."""
    return cells[not cells[0] : -1 if not cells[-1] else None]


def _tabbed(lines: list[_Line]) -> list[list[Traced]]:
    """Several tabs may only align a full row. In any other, an empty cell keeps its place."""
    rows = [_cut(line.source, re.finditer("\t", line.source.text)) for line in lines]
    full = [[cell for cell in row if cell] for row in rows]
    if all(len(row) == len(full[0]) for row in full):
        return full
    if all(len(row) == len(rows[0]) for row in rows):
        return rows
    return [one if len(one) >= len(full[0]) else row for one, row in zip(full, rows, strict=True)]


def _aligned(lines: Lines, at: int) -> Grid | None:
    """Pandoc's simple and multiline tables, whose columns are marked by runs of dashes."""

    def text(number: int) -> str:
        return line.text if (line := lines(number)) else ""

    bordered = bool(_BORDER.fullmatch(text(at)))
    under = range(at + 1, at + (5 if bordered else 2))
    rule = next((n for n in under if not text(n) or _COLUMN_RULES.fullmatch(text(n))), at)
    if _COLUMN_RULES.fullmatch(text(at)) and not (rule == at + 2 and text(rule + 1).strip()):
        rule = at  # it has no header
    if not _COLUMN_RULES.fullmatch(text(rule)) or not text(rule + 1).strip():
        return None
    end = rule + 1
    while not _BORDER.fullmatch(text(end)) and (
        text(end).strip() or (bordered and text(end + 1).strip() and text(end - 1).strip())
    ):
        end += 1
    closed = bool(_BORDER.fullmatch(text(end)))
    if bordered and not closed:
        return None
    groups = [list(range(at + bordered, rule))] if rule > at else []
    blanks = [n for n in range(rule + 1, end) if not text(n).strip()]
    if blanks:
        groups += [list(range(a + 1, b)) for a, b in pairwise([rule, *blanks, end])]
    else:
        groups += [[n] for n in range(rule + 1, end)]
    starts = [dashes.start() for dashes in re.finditer("[-=]+", text(rule))]
    rows = [
        _aligned_row([line for n in group if (line := lines(n))], starts)
        for group in groups
        if group
    ]
    return _grid(lines, rows, at, end + closed, headed=rule > at)


def _aligned_row(lines: list[Traced], starts: list[int]) -> Row:
    parts = []
    for line in lines:
        if any(re.fullmatch(r"\S\S", line.text[start - 1 : start + 1]) for start in starts[1:]):
            parts.append(_cut(line.strip(), re.finditer("  +", line.text.strip())))
        else:
            parts.append([line[a:b].strip() for a, b in pairwise([0, *starts[1:], len(line)])])
    cells = [
        Traced.join(
            piece
            for part in parts
            for cell in part[column : column + 1]
            if cell
            for piece in (cell, cell[-1:].spelled(" "))
        ).strip()
        for column in range(max(map(len, parts)))
    ]
    return Row(Traced.join(line.strip() for line in lines), cells)
