"""Text that remembers where in its file each character came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from verify.report.record import Node


class Region(NamedTuple):
    """Character offsets into a text."""

    start: int
    end: int


def overlapping(regions: Sequence[Region], other: Region) -> range:
    """The indices of the regions that share a character with `other`. They must be in order."""
    return range(
        bisect_right(regions, other.start, key=lambda region: region.end),
        bisect_left(regions, other.end, key=lambda region: region.start),
    )


@dataclass(frozen=True, eq=False, slots=True)
class Traced:
    """Character `i` of `text` stands for `starts[i]:ends[i]` of the file."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @staticmethod
    def of(text: str, start: int = 0) -> "Traced":
        end = start + len(text)
        return Traced(text, range(start, end), range(start + 1, end + 1))

    @staticmethod
    def standing_for(text: str, region: tuple[int, int]) -> "Traced":
        return Traced(text, [region[0]] * len(text), [region[1]] * len(text))

    @staticmethod
    def join(parts: Iterable["Traced"]) -> "Traced":
        kept = [part for part in parts if part.text]
        if len(kept) == 1:
            return kept[0]
        if kept and all(map(_runs_into, kept, kept[1:])):
            return Traced.of("".join(part.text for part in kept), kept[0].starts[0])
        starts: list[int] = []
        ends: list[int] = []
        for part in kept:
            starts += part.starts
            ends += part.ends
        return Traced("".join(part.text for part in kept), starts, ends)

    @staticmethod
    def under(*nodes: Node) -> "Traced":
        """The text that nodes show, without any markup."""
        return _under(nodes[0]) if len(nodes) == 1 else Traced.join(map(_under, nodes))

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, at: slice) -> "Traced":
        return Traced(self.text[at], self.starts[at], self.ends[at])

    @property
    def region(self) -> Region:
        """All that it stands for. It must not be empty."""
        if isinstance(self.starts, range):
            return Region(self.starts[0], self.ends[-1])
        return Region(min(self.starts), max(self.ends))

    def at(self, found: re.Match[str], group: int | str = 0) -> "Traced":
        return self[found.start(group) : found.end(group)]

    def spelled(self, text: str) -> "Traced":
        return Traced.standing_for(text, self.region)

    def strip(self) -> "Traced":
        start, end = len(self.text) - len(self.text.lstrip()), len(self.text.rstrip())
        return self if end - start == len(self.text) else self[start:end]

    def lines(self) -> list["Traced"]:
        """Each with its line end."""
        return [self.at(line) for line in re.finditer(r".*\n|.+", self.text)]

    def sub(self, pattern: re.Pattern[str], spell: Callable[[re.Match[str]], str]) -> "Traced":
        parts, done = [], 0
        for found in pattern.finditer(self.text):
            parts += [self[done : found.start()], self.at(found).spelled(spell(found))]
            done = found.end()
        return Traced.join([*parts, self[done:]]) if parts else self

    def pieces(self) -> Iterator[Node]:
        """As text nodes: each is either a copy of its stretch, or stands for it as a whole."""
        starts, ends, first = self.starts, self.ends, 0
        for n in range(1, 0 if isinstance(starts, range) else len(starts)):
            copies = starts[n - 1] + 2 == starts[n] + 1 == ends[n - 1] + 1 == ends[n]
            repeats = starts[n] == starts[n - 1] and ends[n] == ends[n - 1]
            if not (copies or repeats):
                yield Node("text", starts[first], ends[n - 1], self.text[first:n])
                first = n
        if self.text:
            yield Node("text", starts[first], ends[-1], self.text[first:])


def _runs_into(one: Traced, other: Traced) -> bool:
    """Whether both are copies of the file, and the one ends where the other starts."""
    are_copies = isinstance(one.starts, range) and isinstance(other.starts, range)
    return are_copies and one.ends[-1] == other.starts[0]


def _under(node: Node) -> Traced:
    if node.kind == "struck":
        return Traced.of("")
    if node.children:
        return Traced.under(*(child for child in node.children if child.kind != "table"))
    if len(node.text) == node.end - node.start:
        return Traced.of(node.text, node.start)
    return Traced.standing_for(node.text, (node.start, node.end))
