"""What a format contributes: which characters of a lesson are its words, and how they group."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Format: TypeAlias = Literal["markdown", "latex", "text"]

# Markup is overwritten, not cut out, so an offset means the same at every stage.
# `read_text` refuses a file that holds this character itself.
HIDDEN = "\0"


class Region(NamedTuple):
    """Character offsets into the text of a lesson."""

    start: int
    end: int


class Comment(NamedTuple):
    start: int
    end: int
    body: str


@dataclass(frozen=True)
class Layout:
    visible: str  # the text, with all that a reader does not see overwritten by HIDDEN
    paragraphs: tuple[Region, ...]  # running text; a list item is one too
    headings: tuple[Region, ...] = ()
    code: tuple[Region, ...] = ()
    comments: tuple[Comment, ...] = ()


def hide(text: str, regions: Iterable[tuple[int, int]]) -> str:
    """Overwrite the regions, which may overlap."""
    pieces, done = [], 0
    for start, end in sorted(regions):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], HIDDEN * (end - start)]
            done = end
    return "".join(pieces) + text[done:]


def shown(visible: str) -> str:
    """A stretch of visible text on one line."""
    return " ".join(visible.replace(HIDDEN, "").split())


def lines(text: str) -> list[Region]:
    """Every line, without its line end."""
    return [Region(*line.span()) for line in re.finditer(r"(?m)^.*", text)]


def overlapping(regions: Sequence[Region], other: Region) -> range:
    """The indices of the regions that share a character with `other`. They must be in order."""
    return range(
        bisect_right(regions, other.start, key=lambda region: region.end),
        bisect_left(regions, other.end, key=lambda region: region.start),
    )


def between(text: str, breaks: Iterable[tuple[int, int]]) -> Iterator[Region]:
    """The stretches with words in them that the breaks leave."""
    done = 0
    for start, end in [*sorted(breaks), (len(text), len(text))]:
        if shown(text[done:start]):
            yield Region(done, start)
        done = max(done, end)
