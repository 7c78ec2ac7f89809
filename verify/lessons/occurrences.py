"""Search in which white space is free, except between digits: "1 2" is not "12"."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from verify.lessons.traced import Region

_FREE_SPACE = re.compile(r"[ \n](?:(?!\d)|(?<!\d[ \n]))")


class _Squeezed(NamedTuple):
    text: str
    gaps: list[int]  # where the spaces were
    closed: list[int]  # and where they would be now

    def place(self, at: int) -> int:
        return at - bisect_left(self.gaps, at)

    def region(self, index: int, length: int) -> Region:
        last = index + length - 1
        return Region(
            index + bisect_right(self.closed, index), last + bisect_right(self.closed, last) + 1
        )


def occurrences(text: str, words: str, start: int = 0, end: int | None = None) -> Iterator[Region]:
    """Overlapping ones too."""
    whole, wanted = _squeezed(text), _without_spaces(words)
    at, stop = whole.place(start), whole.place(len(text) if end is None else end)
    while (at := whole.text.find(wanted, at, stop)) >= 0:
        yield whole.region(at, len(wanted))
        at += 1


def end_of(text: str, words: str, at: int) -> int | None:
    """Where the words end, if they start here."""
    if not (wanted := _without_spaces(words)):
        return at
    if not text.startswith(wanted[0], at):
        return None
    whole = _squeezed(text)
    index = whole.place(at)
    return whole.region(index, len(wanted)).end if whole.text.startswith(wanted, index) else None


@lru_cache(maxsize=1024)
def _without_spaces(words: str) -> str:
    return _FREE_SPACE.sub("", words).replace("\n", " ")


@lru_cache(maxsize=1024)
def _squeezed(text: str) -> _Squeezed:
    gaps = [space.start() for space in _FREE_SPACE.finditer(text)]
    return _Squeezed(_without_spaces(text), gaps, [at - n for n, at in enumerate(gaps)])
