"""Gives each kind of node the children that it may have, whatever the markup nested in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from verify.lessons.lesson import with_children
from verify.lessons.traced import Traced
from verify.report.record import Kind, Node

GAP = Node("break", -1, -1)  # the end of a paragraph; it never reaches the finished tree

# fmt: off
_BLOCKS = {
    "heading", "paragraph", "list", "item", "quote", "box", "theorem", "title", "listing", "rule",
    "table", "row", "cell", "include",
}
# fmt: on


def is_block(node: Node) -> bool:
    if node.kind in ("struck", "unread"):
        return bool(node.children) and is_block(node.children[0])
    return node is GAP or node.kind in _BLOCKS


def are_whole(children: Sequence[Node]) -> bool:
    """Whether they are blocks or whole sentences, which can go without changing any other."""
    shown = _trimmed(list(children))
    if any(map(is_block, shown)) or all(node.label == "display" for node in shown):
        return True
    words = Traced.under(*shown).text.strip()
    return not re.search(r"[\w=<>+-]", words) or (words[0].isupper() and words[-1] in ".?!")


def shaped(node: Node) -> list[Node]:
    """The nodes that stand for one whose children are as the reader met them."""
    children = node.children
    has_blocks = any(map(is_block, children))
    match node.kind:
        case "paragraph":
            return [GAP, *children, GAP]
        case "emphasis" | "strong" | "link" | "raised" | "lowered":
            return list(children) if has_blocks or not children else [node]
        case "heading" | "title" | "cell":
            return [with_children(node, _trimmed(list(_as_inlines(children))))]
        case "formula" if any(child.kind != "text" for child in children):
            return list(children)
        case "formula" | "code" | "listing":
            inside = Traced.under(*children)
            return [with_children(node, tuple(inside.pieces()), inside.text)]
        case "table" | "row":
            part = "row" if node.kind == "table" else "cell"
            own = tuple(child for child in children if child.kind == part)
            others = as_blocks([child for child in children if child.kind != part])
            if node.kind == "table" and own and not node.label:
                is_headed = all(c.label == "header" or not c.children for c in own[0].children)
                node = replace(node, label="headed" * is_headed)
            return _around(with_children(node, own), others) if own else others
        case "list":
            return [replace(node, children=tuple(_as_items(children)))]
        case "struck" | "unread" if not has_blocks:
            return [node]
    return [with_children(node, tuple(as_blocks(children)))]


def as_blocks(children: Sequence[Node]) -> list[Node]:
    """Inlines among blocks become paragraphs, and so do parts of a table that lie outside one."""
    blocks: list[Node] = []
    for are_blocks, group in groupby(children, is_block):
        if are_blocks:
            for node in group:
                if node.kind in ("row", "cell"):
                    blocks += as_blocks(node.children)
                elif node is not GAP:
                    blocks.append(node)
        elif inlines := _trimmed(list(group)):
            blocks.append(_holding("paragraph", inlines))
    return blocks


def _around(node: Node, others: list[Node]) -> list[Node]:
    """A caption goes before or after its table, which then starts and ends without it."""
    if not others:
        return [node]
    first, last = node.children[0].start, node.children[-1].end
    before = [other for other in others if other.start < first]
    after = others[len(before) :]
    start, end = first if before else node.start, last if after else node.end
    return [*before, replace(node, start=start, end=end), *after]


def _as_items(children: Sequence[Node]) -> Iterator[Node]:
    for are_items, group in groupby(as_blocks(children), lambda node: node.kind == "item"):
        own = tuple(group)
        yield from own if are_items else [_holding("item", own)]


def _as_inlines(children: Sequence[Node]) -> Iterator[Node]:
    for node in children:
        if node is GAP:
            continue
        if node.kind == "include":
            yield replace(node, kind="unread", text=node.label, label="a file cannot be read here")
        elif node.kind in ("struck", "unread"):
            yield replace(node, children=tuple(_as_inlines(node.children)))
        elif is_block(node):
            yield from _as_inlines(node.children)
            yield Node("break", node.end, node.end)
        else:
            yield node


def _holding(kind: Kind, children: tuple[Node, ...]) -> Node:
    start, end = min(child.start for child in children), max(child.end for child in children)
    return Node(kind, start, end, children=children)


def _trimmed(inlines: list[Node]) -> tuple[Node, ...]:
    shown = [
        n
        for n, node in enumerate(inlines)
        if node.kind != "break" and (node.kind != "text" or node.text.strip())
    ]
    return tuple(inlines[shown[0] : shown[-1] + 1]) if shown else ()
