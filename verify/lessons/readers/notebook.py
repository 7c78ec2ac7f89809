"""A Jupyter notebook. Places are those in its JSON, so lines are the ones that a diff shows."""

import json
import re
from json import decoder, scanner
from typing import Any

from verify.language.source import SourceError
from verify.lessons.readers.builder import Builder
from verify.lessons.readers.markdown.blocks import Blocks
from verify.lessons.readers.markup import html
from verify.lessons.traced import Traced

_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\r\\n|\\.")
_READABLE = ("text/markdown", "text/latex", "text/html", "text/plain")


class _String(str):
    """A string of the JSON, with the place of its characters there."""

    start: int
    end: int


def read(builder: Builder, source: Traced) -> None:
    cells = _field(_load(builder.name, source.text), "cells", list)
    if cells is None or not all(isinstance(cell, dict) for cell in cells):
        raise SourceError(builder.name, 1, "this is not a notebook of version 4: it has no cells")
    builder.hide(source)
    markdown = Blocks(builder)
    for cell in cells:
        tags = _field(cell.get("metadata"), "tags", list) or []
        tags = [tag.replace("_", "-") for tag in tags if isinstance(tag, str)]
        text, kind = _text(builder, source, cell.get("source", [])), cell.get("cell_type")
        if not text.text.strip() and kind != "code":
            continue
        region = text.region if text else (0, 0)
        with builder.within("hidden" if "remove-cell" in tags else "paragraph", region):
            if kind == "markdown":
                markdown.read(text)
            elif kind != "code":
                builder.unread(text, "a raw cell is not read")
            elif text and "remove-input" not in tags:
                builder.literal("listing", text, text, "python")
            if kind == "code" and "remove-output" not in tags:
                for output in _field(cell, "outputs", list) or []:
                    _output(builder, source, output, markdown)


def _output(builder: Builder, source: Traced, output: object, markdown: Blocks) -> None:
    data = _field(output, "data", dict) or {"text/plain": _field(output, "text", list | str)}
    form = next((form for form in _READABLE if data.get(form)), None)
    if form and (text := _text(builder, source, data[form])):
        with builder.within("paragraph", text.region):
            if form == "text/plain":
                builder.literal("listing", text, text)
            elif form == "text/html":
                html.read(builder, text)
            else:
                markdown.read(text)


def _field(record: object, key: str, kind: Any) -> Any:
    value = record.get(key) if isinstance(record, dict) else None
    return value if isinstance(value, kind) else None


def _text(builder: Builder, source: Traced, value: object) -> Traced:
    parts = value if isinstance(value, list) else [value]
    strings = [part for part in parts if isinstance(part, _String)]
    if len(strings) < len(parts):
        raise SourceError(builder.name, 1, "a cell of this notebook has no text as its source")
    return Traced.join(source[s.start : s.end].sub(_ESCAPE, _unescape) for s in strings)


def _unescape(escape: re.Match[str]) -> str:
    text: str = json.loads(f'"{escape[0]}"')
    return re.sub("[\0\ud800-\udfff]", "\ufffd", re.sub("\r\n?", "\n", text))


def _load(name: str, text: str) -> object:
    def parse_string(text: str, start: int, strict: bool) -> tuple[str, int]:
        value, end = decoder.scanstring(text, start, strict)  # type: ignore[attr-defined]
        string = _String(value)
        string.start, string.end = start, end - 1
        return string, end

    reader: Any = json.JSONDecoder()
    reader.parse_string = parse_string
    reader.scan_once = scanner.py_make_scanner(reader)  # type: ignore[attr-defined]
    try:
        return reader.decode(text)
    except json.JSONDecodeError as error:
        cause = f"this notebook is not valid JSON: {error.msg}"
        raise SourceError(name, error.lineno, cause, error.colno) from None
    except ValueError as error:
        raise SourceError(name, 1, f"this notebook is not valid JSON: {error}") from None
