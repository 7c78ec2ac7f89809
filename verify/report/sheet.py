"""The parts of a lesson as HTML, with highlights on stretches of its source.

Highlights go on a piece of text at a time, so they nest properly whatever they overlap.
"""

import html
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from verify.frozen import frozen
from verify.report import mathml
from verify.report.record import Node
from verify.report.words import printable

_INLINE_TAGS = {
    "emphasis": "em",
    "strong": "strong",
    "link": "u",
    "raised": "sup",
    "lowered": "sub",
}
_BLOCK_TAGS = {"paragraph": "p", "item": "li", "quote": "blockquote", "row": "tr"}
_HOLDS_INLINES = ("paragraph", "heading", "title", "cell")
_HEADINGS = {"1": "h4", "2": "h5"}  # the page has the first three levels


@frozen
class Highlight:
    start: int
    end: int
    tone: str  # its CSS class; empty to leave the text as it is
    rank: int = 0  # where highlights overlap, the lowest shows
    anchor: str = ""  # an id for its start
    label: str = ""  # markup to put at its end


def render(
    nodes: Sequence[Node],
    highlights: Sequence[Highlight] = (),
    *,
    in_line: bool = False,
    anchors: Mapping[str, str] | None = None,
) -> str:
    """`in_line` runs blocks and cells together. `anchors` has the id of each included file."""
    sheet = _Sheet(highlights, in_line, anchors or {})
    for node in nodes:
        sheet.write(node, inline=in_line)
    return sheet.html()


def clipped(nodes: Sequence[Node], start: int, end: int, headers: bool = True) -> list[Node]:
    """What lies in a stretch of the source. A row stays whole, under its table's header."""
    kept = []
    for node in (node for node in nodes if node.start < end and start < node.end):
        if node.kind in ("row", "formula") or not (node.children or _is_verbatim(node)):
            kept.append(node)
        elif node.children:
            inner = clipped(node.children, start, end, headers)
            if headers and node.kind == "table" and node.children[0] not in inner:
                inner.insert(0, node.children[0])
            kept.append(replace(node, children=tuple(inner), text=""))
        else:
            left, right = max(start, node.start), min(end, node.end)
            text = node.text[left - node.start : right - node.start]
            kept.append(replace(node, start=left, end=right, text=text))
    return kept


def _is_verbatim(node: Node) -> bool:
    return len(node.text) == node.end - node.start


def _escaped(text: str) -> str:
    return html.escape(printable(text.replace("\r", "")))


class _Piece(NamedTuple):
    start: int
    end: int
    slot: int  # its place among the parts of the sheet


class _Sheet:
    def __init__(
        self, highlights: Sequence[Highlight], in_line: bool, anchors: Mapping[str, str]
    ) -> None:
        self._highlights, self._in_line, self._anchors = highlights, in_line, anchors
        self._cuts = sorted({edge for h in highlights for edge in (h.start, h.end)})
        self._parts: list[str] = []
        self._pieces: list[_Piece] = []
        self._tables: dict[tuple[int, int], int] = {}  # by first and last piece: the closing part

    def write(self, node: Node, inline: bool) -> None:
        count = len(self._pieces)
        opening, closing = self._tags(node, inline)
        self._parts.append(opening)
        if node.kind == "formula":
            display = node.label == "display" and not self._in_line
            self._piece(mathml.formula(node.text, display), node.start, node.end)
            return
        elif node.kind == "include":
            self._piece(_escaped(node.label), node.start, node.end)
        elif not node.children and node.text:
            self._text(node)
        for i, child in enumerate(node.children):
            self._parts.append(" · " * (self._in_line and i > 0 and child.kind == "cell"))
            self.write(child, inline or node.kind in _HOLDS_INLINES)
        if node.kind == "table" and len(self._pieces) > count:
            self._tables[self._pieces[count].slot, self._pieces[-1].slot] = len(self._parts)
        self._parts.append(closing)

    def html(self) -> str:
        parts, pieces = self._parts.copy(), sorted(self._pieces)
        starts, ends = [piece.start for piece in pieces], [piece.end for piece in pieces]
        shown: dict[int, Highlight] = {}
        before: dict[int, str] = defaultdict(str)
        after: dict[int, str] = defaultdict(str)
        for one in self._highlights:
            first, stop = bisect_right(ends, one.start), bisect_left(starts, one.end)
            slots = [piece.slot for piece in pieces[first:stop]]
            anchor = f'<span class="target" id="{one.anchor}"></span>' if one.anchor else ""
            if not slots:  # nothing of it is shown, but its label must be
                after[pieces[stop - 1].slot if stop else -1] += anchor + one.label
                continue
            before[slots[0]] += anchor
            after[self._tables.get((slots[0], slots[-1]), slots[-1])] += one.label
            for slot in slots if one.tone else ():
                if slot not in shown or one.rank < shown[slot].rank:
                    shown[slot] = one
        for slot, one in shown.items():
            of = f' data-of="{one.anchor.rpartition("--")[2]}"' if one.anchor else ""
            parts[slot] = f'<mark class="{one.tone}"{of}>{parts[slot]}</mark>'
        return after[-1] + "".join(
            before.get(slot, "") + part + after.get(slot, "") for slot, part in enumerate(parts)
        )

    def _tags(self, node: Node, inline: bool) -> tuple[str, str]:
        kind = node.kind
        if kind in ("text", "formula"):
            return "", ""
        if kind in _INLINE_TAGS:
            return _pair(_INLINE_TAGS[kind])
        if kind == "code" or (kind == "listing" and inline):
            return _pair("code")
        if kind == "image":
            return '<span class="image">Image: ', "</span>"
        if kind in ("struck", "unread"):
            return _pair("span" if inline else "div", f"{kind}-text")
        if self._in_line:
            return "", " "
        if kind == "include":
            tag, anchor = "span" if inline else "p", self._anchors.get(node.label)
            link = (f'<a href="#{anchor}">', "</a>") if anchor else ("", "")
            return f'<{tag} class="image">Includes {link[0]}', f"{link[1]}</{tag}>"
        return _block_tags(node)

    def _text(self, node: Node) -> None:
        if not _is_verbatim(node):
            self._piece(_escaped(node.text), node.start, node.end)
            return
        cuts = self._cuts[bisect_right(self._cuts, node.start) : bisect_left(self._cuts, node.end)]
        for left, right in pairwise([node.start, *cuts, node.end]):
            self._piece(_escaped(node.text[left - node.start : right - node.start]), left, right)

    def _piece(self, markup: str, start: int, end: int) -> None:
        """Safe markup that is highlighted whole or not at all."""
        self._pieces.append(_Piece(start, end, len(self._parts)))
        self._parts.append(markup)


def _block_tags(node: Node) -> tuple[str, str]:
    match node.kind:
        case "break" | "rule":
            return "<br>" if node.kind == "break" else "<hr>", ""
        case "heading":
            return _pair(_HEADINGS.get(node.label, "h6"))
        case "list":
            return _pair("ol" if node.label == "ordered" else "ul")
        case "box" | "theorem":
            name = f'<p class="name">{_escaped(node.label)}</p>' if node.label else ""
            return f'<div class="box">{name}', "</div>"
        case "title":
            return _pair("p", "caption")
        case "listing":
            return _pair("pre")
        case "table":
            return '<div class="scroll" tabindex="0"><table>', "</table></div>"
        case "cell":
            return _pair("th" if node.label == "header" else "td")
    return _pair(_BLOCK_TAGS.get(node.kind, "div"))


def _pair(tag: str, style: str = "") -> tuple[str, str]:
    return f'<{tag} class="{style}">' if style else f"<{tag}>", f"</{tag}>"
