"""Files of claims, places in them, and the error that points at a place."""

from functools import lru_cache
from pathlib import Path

from verify.frozen import unique


@unique
class Source:
    path: Path  # absolute
    name: str  # as reports show it: relative to the working folder
    lines: tuple[str, ...]
    generated: bool = False  # a proposed proof: its lines are not those of the file


@unique
class Span:
    """Lines count from 1; offsets are in bytes of UTF-8, as `ast` gives them."""

    source: Source
    line: int
    offset: int = 0
    end_line: int = 0
    end_offset: int = 0

    @property
    def column(self) -> int:
        line = "".join(self.source.lines[self.line - 1 : self.line])
        return len(line.encode()[: self.offset].decode(errors="ignore")) + 1

    @property
    def text(self) -> str:
        lines = [_encoded(line) for line in self.source.lines[self.line - 1 : self.end_line]]
        if len(lines) <= 1:
            return b"".join(lines)[self.offset : self.end_offset].decode(errors="replace")
        lines[-1] = lines[-1][: self.end_offset]
        indent = len(lines[0]) - len(lines[0].lstrip())
        rest = [line[min(indent, len(line) - len(line.lstrip())) :] for line in lines[1:]]
        return b"\n".join([lines[0][self.offset :], *rest]).decode(errors="replace")

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}"


@lru_cache(maxsize=1)  # one long line may hold thousands of spans
def _encoded(line: str) -> bytes:
    return line.encode()


NOWHERE = Span(Source(Path(), "<generated>", ()), 1)


class SourceError(Exception):
    """Bad input, with its place and its cause."""

    def __init__(self, file: str, line: int, cause: str, column: int = 1) -> None:
        super().__init__(file, line, cause, column)
        self.file, self.line, self.cause, self.column = file, line, cause, column

    @classmethod
    def at(cls, span: Span, cause: str) -> "SourceError":
        return cls(span.source.name, span.line, cause, span.column)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.cause}"
