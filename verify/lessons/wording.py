"""The wording of a lesson: all that a reader sees, in one spelling and in one string."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from verify.lessons.spelled import BREAK, CLOSE, OPEN, Spelled, Writer
from verify.lessons.spelling import Mode, spell, write
from verify.lessons.traced import Region, Traced
from verify.report.record import Node


class Formula(NamedTuple):
    start: int  # in the wording
    end: int
    node: Node
    spelled: Spelled  # with offsets into `node.text`


class Words(NamedTuple):
    """Running text that was spelled in one go; or a line break or a picture."""

    start: int  # in the wording
    end: int
    nodes: tuple[Node, ...]
    mode: Mode


class Run(NamedTuple):
    """A block that holds words: a paragraph, a heading, a title, a table, a listing."""

    start: int  # in the wording
    end: int
    node: Node
    around: tuple[Node, ...]  # the blocks that it lies in, outermost first


@dataclass(eq=False)
class Wording:
    spelled: Spelled
    formulas: list[Formula] = field(default_factory=list)
    words: list[Words] = field(default_factory=list)
    unread: list[Region] = field(default_factory=list)  # inside runs
    runs: list[Run] = field(default_factory=list)
    # Where each cell, link, emphasis and unread node lies, by the node's `id`.
    places: dict[int, Region] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.spelled.text

    def place(self, node: Node) -> Region:
        return self.places[id(node)]

    def origin(self, start: int, end: int) -> Region:
        return Region(min(self.spelled.starts[start:end]), max(self.spelled.ends[start:end]))

    def formulas_in(self, start: int, end: int) -> list[Formula]:
        first = last = bisect_right(self.formulas, start, key=lambda formula: formula.end)
        while last < len(self.formulas) and self.formulas[last].start < end:
            last += 1
        return self.formulas[first:last]

    def words_in(self, start: int, end: int) -> list[Words]:
        first = bisect_right(self.words, start, key=lambda words: words.end)
        return self.words[first : bisect_left(self.words, end, key=lambda words: words.start)]

    @cached_property
    def display_edges(self) -> frozenset[int]:
        """The places just before and after each displayed formula."""
        displays = (one for one in self.formulas if one.node.label == "display")
        return frozenset(at for one in displays for at in (one.start - 1, one.end))

    def run_at(self, at: int) -> Run:
        return self.runs[bisect_right(self.runs, at, key=lambda run: run.start) - 1]


def wording_of(blocks: Sequence[Node], format: str) -> Wording:
    walk = _Walk(format)
    for block in blocks:
        walk.block(block, ())
    walk.wording.spelled = walk.out.done()
    return walk.wording


class _Walk:
    def __init__(self, format: str) -> None:
        self.format, self.out = format, Writer()
        self.wording = Wording(self.out.done())

    def block(self, node: Node, around: tuple[Node, ...]) -> None:
        if node.kind in ("list", "item", "quote", "box", "theorem", "unread"):
            for child in node.children:
                self.block(child, (*around, node))
        elif node.kind != "struck":
            start = len(self.out)
            if node.kind == "listing":
                self._words([node], "typed")
            else:
                self._inlines(node.children)
            self.wording.runs.append(Run(*self._trimmed(start), node, around))
            self.out.put(BREAK, node.end, node.end)

    def _trimmed(self, start: int) -> Region:
        end, cased = len(self.out), self.out.cased
        while start < end and cased[start].isspace():
            start += 1
        while start < end and cased[end - 1].isspace():
            end -= 1
        return Region(start, end)

    def _inlines(self, nodes: Sequence[Node]) -> None:
        words: list[Node] = []
        for node in nodes:
            if node.kind == "text":
                words.append(node)
            elif node.kind != "struck":
                self._words(words)
                words.clear()
                start = len(self.out)
                self._inline(node)
                self.wording.places[id(node)] = place = self._trimmed(start)
                if node.kind == "unread":
                    self.wording.unread.append(place)
        self._words(words)

    def _words(self, nodes: Sequence[Node], mode: Mode = "prose") -> None:
        if nodes:
            start = len(self.out)
            write(self.out, Traced.under(*nodes), mode, self.format)
            self.wording.words.append(Words(start, len(self.out), tuple(nodes), mode))

    def _inline(self, node: Node) -> None:
        if node.kind == "formula":
            self._formula(node)
        elif node.kind in ("raised", "lowered"):
            self.out.put("^_"[node.kind == "lowered"] + OPEN, node.start, node.start + 1)
            self._inlines(node.children)
            self.out.put(CLOSE, node.end - 1, node.end)
        elif node.kind in ("break", "image"):
            start = len(self.out)
            self.out.put(" ", node.start, node.end)
            self.wording.words.append(Words(start, len(self.out), (node,), "prose"))
        elif node.kind == "code" or not node.children:
            typed = "$" in node.text or node.kind == "unread"
            self._words([node], "typed" if typed else "prose")
        else:
            self._inlines(node.children)
        if node.kind == "cell":
            self.out.put(BREAK, node.end, node.end)

    def _formula(self, node: Node) -> None:
        tex, spelled = Traced.under(node), spell(node.text, "maths")
        space = " " if node.label == "display" or not spelled.text else ""
        self.out.put(space, node.start, node.start)
        start = len(self.out)
        starts, ends = (
            [tex.starts[n] for n in spelled.starts],
            [tex.ends[n - 1] for n in spelled.ends],
        )
        self.out.copy(Traced(spelled.cased, starts, ends), spelled.maths)
        if spelled.text:
            self.wording.formulas.append(Formula(start, len(self.out), node, spelled))
        self.out.put(space, node.end, node.end)
