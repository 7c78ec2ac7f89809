"""From a path to a lesson: its format, the files that it includes, and reading each only once."""

import os
import re
import time
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from verify.language.files import display_name, is_inside, project_root, read_text
from verify.language.limits import FRAMES, recursion_limit
from verify.language.source import SourceError
from verify.lessons.lesson import Format, Lesson
from verify.lessons.readers.builder import Builder, Missing
from verify.lessons.readers.latex.macros import Macros
from verify.lessons.suffixes import FORMATS
from verify.lessons.traced import Traced

# Imported only when needed, as the parsers are slow to load.
_READERS = {
    "markdown": "markdown.blocks",
    "notebook": "notebook",
    "latex": "latex.tree",
    "html": "markup.html",
    "pretext": "markup.pretext",
    "text": "plain",
}
_DEEPEST_INCLUDE = 30
_REMEMBERED = 256

Version = tuple[int, ...] | None
_lessons: dict[tuple[Path, str, Path | None], tuple[Lesson, "_Files"]] = {}


def read_lesson(path: Path, root: Path | None = None) -> Lesson:
    """The files that it includes must lie under `root`, which is by default its own project's."""
    path = Path(os.path.realpath(path))  # one name for a lesson, however claims spell its path
    root = root or project_root(path.parent)
    key = path, display_name(path), root
    if key not in _lessons or not _lessons[key][1].are_unchanged():
        if len(_lessons) >= _REMEMBERED:
            _lessons.clear()
        files = _Files(root)
        _lessons[key] = files.read(path), files
    return _lessons[key][0]


def parse_lesson(name: str, format: Format, text: str) -> Lesson:
    """A lesson that is in no file, and so can include none."""
    return _parse(Builder(name, format, text, Macros()))


def format_of(path: Path, text: str) -> Format:
    if path.suffix.lower() == ".xml" and re.search(
        r"<(?:pretext|mathbook|m|me|xi:include)\b", text
    ):
        return "pretext"
    return FORMATS.get(path.suffix.lower(), "text")


def _parse(builder: Builder) -> Lesson:
    reader = import_module(f"verify.lessons.readers.{_READERS[builder.format]}")
    try:
        with recursion_limit(FRAMES):
            reader.read(builder, Traced.of(builder.source))
            return builder.finish()
    except RecursionError:
        raise SourceError(builder.name, 1, "this file is nested too deeply") from None


@dataclass
class _Files:
    """Those that one lesson is read from."""

    root: Path
    macros: Macros = field(default_factory=Macros)
    open: list[Path] = field(default_factory=list)  # each includes the next
    done: dict[Path, Lesson] = field(default_factory=dict)
    macros_at: dict[Path, Macros] = field(default_factory=dict)  # the start of each file
    texts: dict[Path, tuple[Version, str | None]] = field(default_factory=dict)

    def read(self, path: Path, format: Format | None = None) -> Lesson:
        if path not in self.done:
            text = self._read_text(path)
            self.macros_at[path] = self.macros.copy()
            self.open.append(path)
            format = format or format_of(path, text)
            self.done[path] = _parse(Builder(display_name(path), format, text, self.macros, self))
            self.open.pop()
        return self.done[path]

    def text(self, names: list[str]) -> str:
        try:
            return self._read_text(self._find(names, None))
        except SourceError as error:
            raise Missing(error.cause) from None

    def _read_text(self, path: Path) -> str:
        version = _version(path)
        self.texts[path] = version, None
        text = read_text(path)
        self.texts[path] = version, text
        return text

    def are_unchanged(self) -> bool:
        for path, (version, text) in self.texts.items():
            now = _version(path)
            if not (now and now == version):
                if text != (read_text(path) if os.path.isfile(path) else None):
                    return False
                self.texts[path] = now, text
        return True

    def lesson(self, names: list[str], line: int, format: Format | None) -> Lesson:
        path, here = self._find(names, format), display_name(self.open[-1])
        if path in self.open:
            chain = " includes ".join(
                map(display_name, [*self.open[self.open.index(path) :], path])
            )
            raise SourceError(here, line, f"the files include one another in a loop: {chain}")
        if len(self.open) > _DEEPEST_INCLUDE:
            cause = f"files are included deeper than the limit of {_DEEPEST_INCLUDE}"
            raise SourceError(here, line, cause)
        if (read := self.done.get(path)) and read.macros:
            text = "".join(file.text for file in read.files())
            if name := self.macros.changed(text, self.macros_at[path], read.macros):
                raise Missing(
                    f"the file {names[0]} is read again, with another meaning of \\{name}"
                )
        try:
            return self.read(path, format)
        except SourceError as error:
            if self.texts[path][1] is None:
                raise Missing(f"the file {names[0]} cannot be read: {error.cause}") from None
            raise

    def _find(self, names: list[str], format: Format | None) -> Path:
        """TeX looks first in the main file's folder, and the others in the including one's."""
        folders = [self.open[-1].parent, self.open[0].parent]
        folders = [*(folders[::-1] if format == "latex" else folders), self.root]
        outside = False
        for path in (folder / name for folder in folders for name in names):
            try:
                if not is_inside(path, self.root):
                    outside = True
                elif path.is_file():
                    return Path(os.path.realpath(path))
                else:
                    self.texts[path] = None, None
            except (OSError, ValueError):
                continue
        fault = "is not in the project" if outside else "was not found"
        raise Missing(f"the file {names[0]} {fault}")


def _version(path: Path) -> Version:
    """What any edit would change. None while a second edit could still get the same time stamp."""
    try:
        status = path.stat()
    except OSError:
        return None
    changed = max(status.st_mtime_ns, status.st_ctime_ns)
    tick = 0.1 if status.st_mtime_ns % 10**9 else 3  # seconds; some file systems count in twos
    is_settled = time.time() - changed / 1e9 > tick
    return (changed, status.st_size, status.st_ino) if is_settled else None
