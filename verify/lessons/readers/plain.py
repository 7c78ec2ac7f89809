"""Plain text, perhaps with TeX maths and stars for emphasis."""

import re

from verify.lessons.readers.builder import Builder
from verify.lessons.readers.line_tables import LIST_MARK, add_grid, grid_at
from verify.lessons.readers.markdown.inlines import Inlines
from verify.lessons.traced import Traced

# Plain text has no comments, so a waiver is a note in square brackets. The closing bracket is
# optional here so that a waiver without one is reported.
_WAIVER = re.compile(r"\[ *(waive(?:\b|[dr](?=:))(?:[^\[\]]|\[[^\[\]]*\])*+)(\])?", re.IGNORECASE)
_INCLUDE = re.compile(  # as reStructuredText, AsciiDoc and Org write it
    r"""\s*+(?:\.\. include:: *|include::|\#\+include: *)"?([^\s"\[]++)""", re.IGNORECASE
)
_ITEM = re.compile(LIST_MARK)
_ENVIRONMENT = re.compile(r"\\(begin|end)\{")


def read(builder: Builder, source: Traced) -> None:
    for note in _WAIVER.finditer(source.text):
        whole = source.at(note)
        builder.comment(whole, source.at(note, 1) if note[2] else whole.spelled("waive"))
    lines = source.sub(_WAIVER, lambda _: "").lines()
    inlines, paragraph, at, depth = Inlines(builder, "plain"), list[Traced](), 0, 0

    def line_at(number: int) -> Traced | None:
        line = lines[number] if number < len(lines) else None
        return line[:-1] if line and line.text.endswith("\n") else line

    def finish() -> None:
        inlines.read(Traced.join(paragraph).strip())
        builder.gap()
        paragraph.clear()

    while at < len(lines):
        line = lines[at]
        if not depth and (grid := grid_at(line_at, at)):
            finish()
            add_grid(builder, grid, inlines.read)
            at = grid.end
            continue
        if include := _INCLUDE.match(line.text):
            finish()
            builder.add(builder.include(line.strip(), [include[1]]))
            builder.gap()
            at += 1
            continue
        mark = _ITEM.match(line.text)
        after_stop = not paragraph or paragraph[-1].text.rstrip().endswith(tuple(".:;?!"))
        if mark and not depth and (after_stop or mark[0].strip() in "•◦▪"):
            finish()
            builder.hide(line[: mark.end()])
            line = line[mark.end() :]
        if line.text.strip() or depth:
            paragraph.append(line)
        else:
            finish()
        edges = _ENVIRONMENT.findall(line.text)
        depth = max(0, depth + edges.count("begin") - edges.count("end"))
        at += 1
    finish()
