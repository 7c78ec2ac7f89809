"""A lesson: one file, read once into the document that quotes, coverage and the report use."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from verify.frozen import unique
from verify.lessons.traced import Region, Traced, overlapping
from verify.lessons.wording import Wording, wording_of
from verify.report.record import Node, Passage

if TYPE_CHECKING:
    from verify.lessons.readers.latex.macros import Macros

Format: TypeAlias = Literal["markdown", "latex", "text", "notebook", "html", "pretext"]

_AS_TYPED = ("markdown", "latex", "text")  # formats whose source a person can read in a message


class Comment(NamedTuple):
    region: Region
    body: Traced


class Fence(NamedTuple):
    """A fenced block of Markdown."""

    start: int
    marks: str
    info: str
    code: Traced
    closed: bool


@unique
class Lesson:
    """Each character of `text` is in one leaf of `blocks`, or is markup that no reader sees."""

    name: str
    format: Format
    text: str
    blocks: tuple[Node, ...] = ()
    comments: tuple[Comment, ...] = ()
    included: dict[str, "Lesson"] = field(default_factory=dict)  # by the labels of include nodes
    macros: "Macros | None" = None  # the author's, as they stand at the end of the file
    fences: tuple[Fence, ...] = ()  # hidden ones too
    settings: tuple[Region, ...] = ()  # titles that are shown, but given as a setting
    unfenced: tuple[Traced, ...] = ()  # the Markdown that is in no fence and no comment

    @cached_property
    def wording(self) -> Wording:
        return wording_of(self.blocks, self.format)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    @cached_property
    def _comment_regions(self) -> list[Region]:
        return [comment.region for comment in self.comments]

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def files(self) -> list["Lesson"]:
        """This one, and each that it includes at any depth, once."""
        found = {self.name: self}
        pending = list(reversed(self.included.values()))
        while pending:
            if (lesson := pending.pop()).name not in found:
                found[lesson.name] = lesson
                pending += reversed(lesson.included.values())
        return list(found.values())

    def words(self, region: Region) -> str:
        """A passage as it was typed, on one line and without comments."""
        if self.format not in _AS_TYPED:
            return self.plain_words(region)
        kept, done = [], region.start
        for n in overlapping(self._comment_regions, region):
            kept.append(self.text[done : self.comments[n].region.start])
            done = self.comments[n].region.end
        text = "".join(kept) + self.text[done : region.end]
        if self.format == "markdown":
            text = re.sub(r"\n[ \t>]*+", " ", text)
        return " ".join(text.split())

    def plain_words(self, region: Region) -> str:
        """A passage with no markup but dollars around its formulas."""
        return " ".join("".join(_plain(self.blocks, region)).split())

    def passage(self, region: Region, text: str | None = None) -> Passage:
        lines = self.line(region.start), self.line(max(region.end - 1, region.start))
        text = self.words(region) if text is None else text
        return Passage(self.name, *lines, text, start=region.start, end=region.end)

    def with_marks(self, start: int, end: int) -> Region:
        """The source of a stretch of the wording, with the delimiters and emphasis at its ends."""
        first, last = self.wording.origin(start, end)
        for formula in self.wording.formulas_in(start, end):
            first = min(first, formula.node.start) if formula.start >= start else first
            last = max(last, formula.node.end) if formula.end <= end else last
        before = re.search(r"(?:[*_`]|\\[a-z]+\{)+\Z", self.text[max(first - 20, 0) : first])
        after = re.match(r"[*_`}]*", self.text[last : last + 20])
        return Region(
            first - len(before[0]) if before else first, last + len(after[0] if after else "")
        )


def nodes(blocks: Sequence[Node]) -> Iterator[Node]:
    """Every node that a reader sees, in order."""
    for node in blocks:
        if node.kind != "struck":
            yield node
            yield from nodes(node.children)


def with_children(node: Node, children: tuple[Node, ...], text: str = "") -> Node:
    """Several times as fast as `dataclasses.replace`."""
    return Node(node.kind, node.start, node.end, text, node.label, children)


def _plain(blocks: Sequence[Node], region: Region) -> Iterator[str]:
    for node in blocks:
        if node.kind == "struck" or node.end <= region.start or node.start >= region.end:
            continue
        if node.kind == "text" and len(node.text) == node.end - node.start:
            yield node.text[max(region.start - node.start, 0) : region.end - node.start]
        elif node.kind in ("image", "break"):
            yield " "
        elif not node.children:
            yield node.text
        else:
            around = _AROUND.get(node.kind, ("", ""))
            inside = [child for child in node.children if node.kind != "listing" or child.text]
            yield from (around[0], *_plain(inside, region), around[1])


_AROUND = {
    "formula": ("$", "$"),
    "raised": ("^{", "}"),
    "lowered": ("_{", "}"),
    "cell": ("", " | "),
    **dict.fromkeys(["paragraph", "heading", "title", "listing"], ("", " ")),
}


def clip(words: str, width: int = 160) -> str:
    """Words in quotation marks, short enough for a message."""
    return f'"{words}"' if len(words) <= width else f'"{words[: width - 3]}..."'
