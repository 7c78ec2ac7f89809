"""Markdown. markdown-it finds the blocks; `wording` reads what is inside them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from markdown_it import MarkdownIt

from verify.language.limits import NESTING
from verify.language.source import SourceError
from verify.lessons.layout import Comment, Layout, Region, hide, lines, shown

_FRONT_MATTER = re.compile(r"\s*+(---|\+\+\+) *\n(?=[\w\"'#-]).*?\n(?:\1|\.\.\.) *$", re.S | re.M)
_SETTING = re.compile(r"^[\w\"' -]++[:=]", re.MULTILINE)
_CONTAINERS = re.compile(r"(?:[ \t]*+(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t])))*+[ \t]*")
_QUOTES = re.compile(r"(?:[ \t]*+>)*+")
_HASHES = re.compile(r"#+")
_COMMENT_OR_CODE = re.compile(r"<!--|\\.|(?<!`)(`{1,9}+)(?!`).{1,1000}?(?<!`)\1(?!`)")
_LEAVES = ("paragraph_open", "heading_open", "fence", "code_block", "html_block")


@dataclass(frozen=True)
class Leaf:
    """A block that holds text, as opposed to other blocks."""

    kind: str  # "paragraph", "heading", "fence", "code_block" or "html_block"
    line: int  # of its first row, from 0
    rows: tuple[Region, ...]  # its lines, without the marks of the lists and quotes around it
    quotes: int  # how many block quotes it lies in
    markup: str  # a fence's backticks, or a heading's "#" or "="
    info: str  # the words after a fence's backticks
    content: str

    @property
    def region(self) -> Region:
        return Region(self.rows[0].start, self.rows[-1].end)

    @property
    def closed(self) -> bool:
        """Whether a fence has a closing line."""
        return len(self.rows) == len(self.content.removesuffix("\n").split("\n")) + 1 + bool(
            self.content
        )


@lru_cache(maxsize=16)
def structure(name: str, text: str) -> tuple[tuple[Leaf, ...], tuple[Comment, ...]]:
    """The blocks of text and the HTML comments, each in order."""
    leaves = _leaves(name, text)
    return leaves, _comments(text, leaves)


def layout(name: str, text: str) -> Layout:
    leaves, comments = structure(name, text)
    wrapped = set(_wrapped(leaves, text))
    kept = {row.end: row for leaf in leaves for row in _words(leaf, text)}
    for n in wrapped:
        end = leaves[n].rows[0].end
        line = text.rfind("\n", 0, end) + 1
        quotes = re.compile(rf"(?:[ \t]*>){{0,{leaves[n - 1].quotes}}}").match(text, line)
        kept[end] = Region(quotes.end() if quotes else line, end)
    markup = [(start, kept[end].start if end in kept else end) for start, end in lines(text)]
    visible = hide(text, [*markup, *(comment[:2] for comment in comments)])
    groups: dict[str, list[Region]] = {"paragraph": [], "heading": [], "code": []}
    for n, leaf in enumerate(leaves):
        if n in wrapped and groups["paragraph"]:
            groups["paragraph"][-1] = Region(groups["paragraph"][-1].start, leaf.region.end)
        elif shown(visible[slice(*leaf.region)]):
            is_code = leaf.kind in ("fence", "code_block") and leaf.info != "math"
            kind = "code" if is_code else "heading" if leaf.kind == "heading" else "paragraph"
            groups[kind].append(leaf.region)
    return Layout(
        visible,
        tuple(groups["paragraph"]),
        tuple(groups["heading"]),
        tuple(groups["code"]),
        comments,
    )


def _wrapped(leaves: tuple[Leaf, ...], text: str) -> Iterator[int]:
    """The paragraphs that are list items or quotes only by where a line happened to break.

    Wrapping `(2, 1)` or `$n + 1$` can start a line with `1)` or `+`, which are still words.
    """
    dollars = brackets = 0
    for n, (above, leaf) in enumerate(pairwise(leaves), 1):
        words = text[slice(*above.region)]
        dollars += words.count("$") - words.count("\\$")
        brackets += sum(map(words.count, "([")) - sum(map(words.count, ")]"))
        marks = text[above.region.end : leaf.region.start]
        adjoins = above.kind == leaf.kind == "paragraph" and marks.count("\n") == 1
        is_last_word = words[-1:].islower() and marks.strip("> \n") == "1."
        if adjoins and (dollars % 2 or brackets > 0 or is_last_word):
            brackets -= marks.count(")")
            yield n
        else:
            dollars = brackets = 0


def _words(leaf: Leaf, text: str) -> tuple[Region, ...]:
    """The rows of a block that a reader sees."""
    if leaf.kind == "fence":
        return () if leaf.info == "verify" else leaf.rows[1 : -1 if leaf.closed else None]
    if leaf.kind == "heading":
        hashes = leaf.markup.startswith("#") and _HASHES.match(text, leaf.region.start)
        return (Region(hashes.end(), leaf.region.end),) if hashes else leaf.rows[:-1]
    return leaf.rows


def _leaves(name: str, text: str) -> tuple[Leaf, ...]:
    front = _FRONT_MATTER.match(text)
    body = text
    if front and _SETTING.search(front[0]):
        body = "\n" * front[0].count("\n") + text[front.end() :]
    parser = MarkdownIt("commonmark", {"maxNesting": NESTING + 1}).disable("inline")
    rows, leaves, quotes = lines(text), [], 0
    for token in parser.parse(body):
        quotes += token.nesting if token.tag == "blockquote" else 0
        if token.map and token.level >= NESTING:  # markdown-it would drop what lies deeper
            cause = f"lists and quotes are nested deeper than the limit of {NESTING}"
            raise SourceError(name, token.map[0] + 1, cause)
        if token.map and token.type in _LEAVES:
            first, last = token.map
            own = []
            for number, (start, end) in enumerate(rows[first:last]):
                opens = number == 0 and token.type != "code_block"
                marks = (opens or quotes) and (_CONTAINERS if opens else _QUOTES).match(text, start)
                own.append(Region(marks.end() if marks else start, end))
            kind = token.type.removesuffix("_open")
            leaves.append(
                Leaf(
                    kind, first, tuple(own), quotes, token.markup, token.info.strip(), token.content
                )
            )
    return tuple(leaves)


def _comments(text: str, leaves: tuple[Leaf, ...]) -> tuple[Comment, ...]:
    """A comment runs to the next `-->`, as in a browser, wherever the blocks end."""
    closers = [found.start() for found in re.finditer("-->", text)]
    comments: list[Comment] = []
    done = 0
    for leaf in leaves:
        if leaf.kind in ("fence", "code_block"):
            continue
        start, end = leaf.region
        while found := _COMMENT_OR_CODE.search(text, max(start, done), end):
            done = found.end()
            if found[0] != "<!--":
                continue
            closer = bisect_right(closers, found.start())
            if closer < len(closers):
                done = closers[closer] + 3
                comments.append(Comment(found.start(), done, text[found.end() : done - 3]))
            elif leaf.kind == "html_block":
                done = end
                comments.append(Comment(found.start(), end, text[found.end() : end]))
    return tuple(comments)
