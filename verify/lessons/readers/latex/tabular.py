"""Cut a `tabular` or an `array` into rows and cells."""

import re
from typing import NamedTuple

from verify.lessons.tex import argument, arguments
from verify.lessons.traced import Traced

# Each environment's arguments.
TABULARS = {
    **dict.fromkeys(["tabular", "array", "longtable", "supertabular", "tblr", "longtblr"], "[h"),
    **dict.fromkeys(["tabular*", "tabularx", "tabulary", "xltabular"], "h[h"),
}
_PIECE = re.compile(
    r"""(?P<row> \\\\\*?(?:\[[-\d. ]++[a-z]{2}\])? | \\(?:tabularnewline|cr)\b )
    | (?P<rule> \\(?:[hH]line|hdashline|(?:top|mid|bottom)rule|addlinespace)\b
                (?:\[[\d. ]++[a-z]{2}\])? )
    | (?P<ornament> \\(?:c(?:line|midrule)|hhline|noalign|rowcolor|label)\b
                    (?:\[[^\]]*+\])?(?:\([a-z]*+\))? )
    | (?P<caption> \\caption\b )
    | (?P<head> \\end(?:firsthead|head|foot|lastfoot)\b )
    | (?P<open> \\begin\{[^{}]*+\} | \{ ) | (?P<close> \\end\{[^{}]*+\} | \} )
    | (?P<cell> & ) | \\.""",
    re.VERBOSE,
)
_SPACING = re.compile(r"\\(?:[a-zA-Z]+\*?(?:\[[^\]]*\])?(?:\{[^{}]*\}| width *\S+)*|.)|[{}$~]")
_SPAN = re.compile(r"\\multi(?:column\s*\{?\s*(\d{1,3})|row\b)")


class Row(NamedTuple):
    whole: Traced
    cells: list[Traced]


def cut(body: Traced) -> tuple[list[Traced], list[Row]]:
    """The captions, which include rows that span the table above its header; and the rows."""
    captions: list[Traced] = []
    rows: list[Row] = []
    cells: list[list[Traced]] = [[]]
    whole: list[Traced] = []
    depth = done = at = settled = 0
    while True:
        piece = _PIECE.search(body.text, at)
        kind, start, at = (piece.lastgroup, *piece.span()) if piece else ("row", len(body), 0)
        depth = max(0, depth + (kind == "open") - (kind == "close"))
        if piece and (depth or kind in (None, "close")):
            continue
        cells[-1].append(body[done:start])
        whole.append(body[done : at if kind == "cell" else start])
        if kind in ("ornament", "caption"):
            at = arguments(body.text, at, "*[h")[1]
            captions += [body[start:at]] * (kind == "caption")
            if body.text.startswith("\\noalign", start) and re.search(
                r"\w \w+ \w", body.text[start:at]
            ):
                captions.append(body[start + len("\\noalign") : at])
        elif kind == "cell":
            cells.append([])
        elif kind != "rule":
            row = Row(Traced.join(whole).strip(), [Traced.join(cell).strip() for cell in cells])
            rows += [row] * any(row.cells)
            cells, whole = [[]], []
        if kind == "head":  # a longtable repeats its header, and says "continued"
            captions += [row.whole for row in rows[settled:] if _is_banner(row)]
            new = (row for row in rows[settled:] if not _is_banner(row))
            rows[settled:] = [r for r in new if not settled or _texts(r) != _texts(rows[0])]
            settled = len(rows)
        if not piece:
            break
        done = at
    while len(rows) > 1 and _is_banner(rows[0]):
        captions.append(rows.pop(0).whole)
    return captions, rows


def adds_text(columns: str) -> bool:
    """As `r@{.}l` does, which sets two cells as one number."""
    added = (argument(columns, mark.end()) for mark in re.finditer(r"[@<>!](?=\{)", columns))
    texts = (_SPACING.sub("", columns[one.start : one.end]) for one in added if one)
    return any(text.strip() for text in texts)


def columns_spanned(cell: Traced) -> tuple[int, bool]:
    """How many columns a cell takes, and whether it is merged with any other."""
    span = _SPAN.match(cell.text)
    width = int(span[1]) if span and span[1] else 1
    return width, bool(span and (width > 1 or not span[1]))


def _is_banner(row: Row) -> bool:
    return len(row.cells) == 1 and row.cells[0].text.startswith("\\multicolumn")


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row.cells]
