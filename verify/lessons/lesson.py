"""A lesson, read once however many claims are tied to it."""

import os
import time
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from verify.language.files import display_name, read_text
from verify.lessons import latex, plain
from verify.lessons.grids import Grid, find_grids
from verify.lessons.layout import Format, Layout, Region, lines, shown
from verify.lessons.wording import Wording, fold

_FORMATS: dict[str, Format] = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mdx", ".qmd", ".rmd"], "markdown"),
    **dict.fromkeys([".tex", ".latex", ".ltx"], "latex"),
}


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    format: Format
    text: str
    layout: Layout

    @cached_property
    def wording(self) -> Wording:
        return fold(self.layout.visible, self.format)

    @cached_property
    def grids(self) -> tuple[Grid, ...]:
        return find_grids(self.layout.visible, self.format)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [line.start for line in lines(self.text)]

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def words(self, region: Region) -> str:
        """A passage as it was typed, on one line and without comments."""
        return shown(self.layout.visible[region.start : region.end])


def format_of(path: Path) -> Format:
    return _FORMATS.get(path.suffix.lower(), "text")


def read_lesson(path: Path) -> Lesson:
    path = Path(os.path.realpath(path))  # one name for a lesson, however claims spell its path
    version = _version(path)
    text = _remembered_text(path, version) if version else read_text(path)
    return parse_lesson(display_name(path), format_of(path), text)


def _version(path: Path) -> tuple[int, ...] | None:
    """What any edit would change. None while a second edit could still get the same time stamp."""
    try:
        status = path.stat()
    except OSError:
        return None
    changed = max(status.st_mtime_ns, status.st_ctime_ns)
    tick = 0.1 if status.st_mtime_ns % 10**9 else 3  # seconds; some file systems count in twos
    is_settled = time.time() - changed / 1e9 > tick
    return (changed, status.st_size, status.st_ino) if is_settled else None


@lru_cache(maxsize=256)
def _remembered_text(path: Path, version: tuple[int, ...]) -> str:
    return read_text(path)


@lru_cache(maxsize=256)
def parse_lesson(name: str, format: Format, text: str) -> Lesson:
    if format == "markdown":
        from verify.lessons import markdown  # markdown-it is slow to import

        return Lesson(name, format, text, markdown.layout(name, text))
    return Lesson(name, format, text, (latex if format == "latex" else plain).layout(text))


def clip(words: str, width: int = 160) -> str:
    """Words in quotation marks, short enough for a message."""
    return f'"{words}"' if len(words) <= width else f'"{words[: width - 3]}..."'
