"""A plain-text lesson as HTML: paragraphs, tab-separated tables and TeX maths."""

import re
from itertools import groupby

from verify.report import mathml
from verify.report.sheet import Sheet

_FORMULA = re.compile(rf"\\[\\$]|(?P<formula>{mathml.IN_PROSE})", re.DOTALL)
_ITEM = re.compile(r"\s*(?:\d+[.)]|[-*•])\s")
_HEADING = re.compile(r"[A-Z][^$\\=]{0,70}[\w)]")
_RULE = re.compile(r"[-=_*]{3,}")
_TEX = re.compile(r"\\[a-zA-Z]+(?:\{[^{}]*\})?")

Line = re.Match[str]


def write(sheet: Sheet, headings: bool = True) -> None:
    lines = re.finditer(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)", sheet.source)
    for kind, group in groupby(lines, _kind):
        block = list(group)
        if kind == "row" and len(block) > 1:
            _table(sheet, block)
        elif kind != "blank":
            _paragraph(sheet, block, headings)


def _kind(line: Line) -> str:
    content = line[1].strip()
    return "row" if "\t" in content else "prose" if content else "blank"


def _table(sheet: Sheet, rows: list[Line]) -> None:
    sheet.open_table()
    for row in rows:
        tag, start = "th" if row is rows[0] else "td", row.start()
        sheet.tag("<tr>")
        for cell in row[1].split("\t"):
            sheet.tag(f"<{tag}>")
            _inline(sheet, start, start + len(cell))
            sheet.tag(f"</{tag}>")
            start += len(cell) + 1
        sheet.tag("</tr>")
    sheet.close_table()


def _paragraph(sheet: Sheet, lines: list[Line], headings: bool) -> None:
    start, end = lines[0].start(), lines[-1].end(1)
    content = sheet.source[start:end].strip()
    if _RULE.fullmatch(content):
        sheet.tag("<hr>")
    elif _is_bare_formula(content):
        sheet.whole(mathml.formula(content, display=True), start, end)
    elif headings and len(lines) == 1 and _HEADING.fullmatch(content):
        sheet.tag("<h4>")
        sheet.text(start, end)
        sheet.tag("</h4>")
    else:
        sheet.tag("<p>")
        for line in lines[1:]:
            if _ITEM.match(line[1]):
                _inline(sheet, start, line.start())
                sheet.tag("<br>")
                start = line.start()
        _inline(sheet, start, end)
        sheet.tag("</p>")


def _is_bare_formula(content: str) -> bool:
    """Text copied from a web page often keeps a displayed formula but loses its delimiters."""
    if re.search(r"\$|\\[(\[]", content):
        return False
    rest, commands = _TEX.subn(" ", content)
    return commands > 0 and not re.search(r"[^\W\d_]{4}", rest)


def _inline(sheet: Sheet, start: int, end: int) -> None:
    for found in _FORMULA.finditer(sheet.source, start, end):
        sheet.text(start, found.start())
        if found["formula"]:
            sheet.whole(mathml.delimited(found[0]), *found.span())
        else:
            sheet.symbol(found[0].replace("\\$", "$"), *found.span())
        start = found.end()
    sheet.text(start, end)
