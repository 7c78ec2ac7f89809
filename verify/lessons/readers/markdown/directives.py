"""Fenced blocks: code, claims, the chunks of Quarto and R Markdown, and MyST's directives."""

import re
import textwrap
from dataclasses import replace
from typing import TYPE_CHECKING

from verify.lessons.lesson import Fence
from verify.lessons.readers.boxes import box_kind, is_box
from verify.lessons.readers.builder import Builder, Role
from verify.lessons.readers.line_tables import Grid, Row, add_grid, grid_at
from verify.lessons.readers.maths import add_formula
from verify.lessons.readers.titles import add_title
from verify.lessons.traced import Traced
from verify.report.record import Node

if TYPE_CHECKING:
    from verify.lessons.readers.markdown.blocks import Blocks

_DIRECTIVE = re.compile(
    r"\{(?:\w+:)?(?P<name>[a-zA-Z][\w+-]*+)(?P<options>[\s,][^{}]*+)?\}\s*+(?P<title>.*)"
)
_OPTIONS = re.compile(r"\s*+---\n.*?\n---\n|(?:[ \t]*+:[\w-]++:[^\n]*+\n?)*+", re.DOTALL)
_CHUNK_OPTION = re.compile(r"^(?:#\||:(?:tags|caption):).*", re.MULTILINE)
_UNSEEN_CHUNK = re.compile(
    r"\b(?:include|echo)\s*+[=:]\s*+(?:FALSE|F|false)\b|remove-(?:cell|input)"
)
# fmt: off
_CODE = {
    "r", "python", "julia", "ojs", "bash", "sh", "sql", "js", "css", "cpp", "rcpp", "sage", "tikz",
    "dot", "mermaid", "graphviz", "code", "code-block", "code-cell", "sourcecode", "webr", "stan",
}
_UNSEEN = {
    "toctree", "tableofcontents", "contents", "bibliography", "index", "meta", "literalinclude",
    "image", "youtube", "video", "comment", "highlight",
}
_GROUPS = {
    "figure", "table", "div", "container", "only", "tab-set", "tab-item", "grid", "grid-item",
    "grid-item-card", "toggle", "glossary", "rubric", "centered", "pull-quote", "highlights",
    "solution-start", "solution-end", "exercise-start", "exercise-end",
}
# fmt: on


def read_fence(blocks: "Blocks", fence: Fence, info: Traced, whole: Traced) -> None:
    builder, code = blocks.builder, fence.code
    found = _DIRECTIVE.match(fence.info)
    name = found["name"].lower() if found else ""
    if found and name not in _CODE and name != "verify":
        builder.hide(info)
        builder.hide(code)
        options = _OPTIONS.match(code.text)
        body = code[options.end() :] if options else code
        title = info.at(found, "title")
        add_title(builder, code[: len(code) - len(body)])
        _directive(blocks, name, title, f"{found['options']} {options and options[0]}", body, whole)
        return
    builder.fences.append(fence)
    builder.hide(whole)
    child = found and re.search(r"""child\s*=\s*["']([^"']+)""", found["options"] or "")
    settings = fence.info + "".join(_CHUNK_OPTION.findall(code.text))
    add_title(builder, info)
    for option in _CHUNK_OPTION.finditer(code.text):
        add_title(builder, code.at(option))
    if found and re.search(r"""(?:results|output)\s*[=:]\s*["']?asis""", settings):
        builder.unread(whole, "this is computed when the page is built")
    elif child:
        builder.add(builder.include(whole, [child[1]], "markdown"))
    elif fence.info in ("math", "{=latex}", "{=tex}", "{=html}"):
        _raw(blocks, fence.info.strip("{=}"), code, whole)
    elif fence.info != "verify" and not (found and _UNSEEN_CHUNK.search(settings)):
        add_listing(builder, whole, code, name or fence.info.partition(" ")[0])


def add_listing(builder: Builder, whole: Traced, code: Traced, language: str) -> None:
    """Code is no statement, but a claim may read a table that is typed in it."""
    lines = [line[: len(line.text.rstrip("\n"))] for line in code.lines()]
    tables, at = [], 0
    while at < len(lines) and re.search(r"[|\t]", code.text):
        grid = grid_at(lambda number: lines[number] if number < len(lines) else None, at)
        tables += [_literal_table(grid)] if grid else []
        at = grid.end if grid else at + 1
    builder.add(Node("listing", *whole.region, code.text, language, (*code.pieces(), *tables)))


def _literal_table(grid: Grid) -> Node:
    def row_of(row: Row) -> Node:
        empty = Node("cell", row.whole.region.end, row.whole.region.end)
        cells = (
            replace(empty, start=c.region.start, end=c.region.end, children=(*c.pieces(),))
            if c
            else empty
            for c in row.cells
        )
        return Node("row", *row.whole.region, children=tuple(cells))

    return Node("table", *grid.whole.region, "", "headed" * grid.headed, (*map(row_of, grid.rows),))


def _raw(blocks: "Blocks", format: str, code: Traced, whole: Traced) -> None:
    with blocks.builder.within("paragraph", whole.region):
        if format == "math":
            add_formula(blocks.builder, whole, code, display=True)
        elif format in ("html", "jupyter"):
            blocks.inlines.read(code)
        else:
            from verify.lessons.readers.latex import tree  # pylatexenc is slow to import

            tree.read(blocks.builder, code)


def _directive(
    blocks: "Blocks", name: str, title: Traced, options: str, body: Traced, whole: Traced
) -> None:
    builder = blocks.builder
    if name == "math":
        _raw(blocks, name, Traced.join([title, body]), whole)
    elif name == "raw" and title.text in ("html", "jupyter", "latex", "tex"):
        _raw(blocks, title.text, body, whole)
    elif name == "include":
        builder.add(builder.include(whole, [title.text.strip()]))
    elif name in ("list-table", "csv-table") and (rows := _rows(name, body)):
        with builder.within("paragraph", whole.region):
            blocks.inlines.read(title)
        headed = bool(re.search(r":header-rows: *1", options))
        add_grid(builder, Grid(rows, 0, headed, body.strip()), blocks.inlines.read)
    else:
        role, label = _role(name, f"{title.text} {options}")
        with builder.within(role, whole.region, label):
            if title and name not in ("figure", "only"):
                with builder.within("title" if is_box(name) else "paragraph", title.region):
                    blocks.inlines.read(title)
            builder.gap()
            blocks.read(_dedented(body))
            if role == "unread" and not (title or body.text.strip()):
                builder.text(whole)


def _role(name: str, said: str) -> tuple[Role, str]:
    if name in _UNSEEN:
        return "hidden", ""
    if name in _GROUPS:
        return "paragraph", ""
    if is_box(name):
        return box_kind(name, re.sub(r":(?:label|name):.*", "", said)), name
    return "unread", f"the directive {{{name}}} is not known"


def _dedented(body: Traced) -> Traced:
    words = textwrap.dedent(body.text).lstrip("\n")
    first = body.text.lstrip("\n")
    extra = (len(first) - len(first.lstrip(" "))) - (len(words) - len(words.lstrip(" ")))
    return body.sub(re.compile(rf"(?m)^ {{1,{extra}}}"), lambda _: "") if extra > 0 else body


def _rows(name: str, body: Traced) -> list[Row]:
    if name == "csv-table":
        cell = re.compile(r'(?:^|,) *+(?:"([^"]*+)"|([^,]*+))')
        lines = [line.strip() for line in body.lines() if line.text.strip()]
        return [
            Row(line, [line.at(c, c.lastindex or 0).strip() for c in cell.finditer(line.text)])
            for line in lines
        ]
    rows: list[Row] = []
    starts = list(re.finditer(r"(?m)^[ \t]*+(?P<row>[*-] ++(?=[-*]\s))?[-*](?=\s)", body.text))
    if not starts or not starts[0]["row"] or body.text[: starts[0].start()].strip():
        return []
    for mark, end in zip(starts, [*(m.start() for m in starts[1:]), len(body)], strict=True):
        whole, cells = (Traced.of(""), []) if mark["row"] else rows.pop()
        whole = Traced.join([whole, body[mark.start() : end].strip()])
        rows.append(Row(whole, [*cells, body[mark.end() : end].strip()]))
    return rows
