"""Builds the tree of a lesson from what its reader meets, and accounts for every character."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Protocol, cast

from verify.language.source import SourceError
from verify.lessons.lesson import Comment, Fence, Format, Lesson, nodes
from verify.lessons.readers.shapes import GAP, are_whole, as_blocks, shaped
from verify.lessons.traced import Region, Traced
from verify.report.record import Kind, Node

if TYPE_CHECKING:
    from verify.lessons.readers.latex.macros import Macros

# Besides the kinds of node: what no reader sees, what some may not, and what only groups its parts.
Role = Kind | Literal["hidden", "doubtful", "span"]

NESTING = 100  # of lists and quotes
_DEEPEST = 150  # nodes, counting emphasis and the like
_MOST_OPEN = 1_000  # parts, counting those that make no node

_UNCLOSED = "this is hidden to the end of the text, as nothing closes it"


class Missing(Exception):
    """A file that cannot be included. The message says why."""


class Files(Protocol):
    """The other files of a project. Each method takes the first name that exists."""

    def lesson(self, names: list[str], line: int, format: Format | None) -> Lesson: ...

    def text(self, names: list[str]) -> str: ...


@dataclass
class _Open:
    role: Role
    start: int
    label: str = ""
    tag: object = None  # what closes it
    children: list[Node] = field(default_factory=list)


class Builder:
    def __init__(
        self,
        name: str,
        format: Format,
        source: str,
        macros: "Macros",
        files: Files | None = None,
    ) -> None:
        self.name, self.format, self.source, self.macros = name, format, source, macros
        self.comments: list[Comment] = []
        self.fences: list[Fence] = []
        self.settings: list[Region] = []
        self.unfenced: list[Traced] = []
        self._files = files
        self._included: dict[str, Lesson] = {}
        self._stack = [_Open("box", 0)]
        self._accounted = bytearray(len(source))

    def line(self, offset: int) -> int:
        return self.source.count("\n", 0, offset) + 1

    def error(self, offset: int, cause: str) -> SourceError:
        return SourceError(self.name, self.line(offset), cause)

    def open(self, role: Role, start: int, label: str = "", tag: object = None) -> None:
        depth = len(self._stack)
        if _DEEPEST < depth <= _MOST_OPEN:
            depth = sum(part.role not in ("span", "paragraph") for part in self._stack)
        if depth > _DEEPEST:
            raise self.error(start, f"the text is nested deeper than the limit of {_DEEPEST}")
        self._stack.append(_Open(role, start, label, tag))

    def close(self, tag: object, end: int) -> bool:
        """Close the innermost part with this tag, and all that is open inside it."""
        depth = next((n for n, part in enumerate(reversed(self._stack)) if part.tag == tag), None)
        for n in range(0 if depth is None else depth + 1):
            self._pop(end, is_closed=n == depth)
        return depth is not None

    @property
    def open_tags(self) -> list[object]:
        """Innermost first."""
        return [part.tag for part in reversed(self._stack)]

    @property
    def is_literal(self) -> bool:
        """Whether text is now code or a formula."""
        return any(part.role in ("formula", "code", "listing") for part in self._stack)

    @contextmanager
    def within(self, role: Role, region: tuple[int, int], label: str = "") -> Iterator[None]:
        self.open(role, region[0], label, tag := object())
        yield
        self.close(tag, region[1])

    def add(self, *found: Node) -> None:
        self._stack[-1].children += found

    def gap(self) -> None:
        """End the paragraph."""
        self.add(GAP)

    def text(self, words: Traced) -> None:
        self.add(*words.pieces())

    def leaf(self, kind: Kind, whole: Traced, text: str = "", label: str = "") -> None:
        self.add(Node(kind, *whole.region, text, label))

    def literal(self, kind: Kind, whole: Traced, inside: Traced, label: str = "") -> None:
        """A formula or some code: `inside` is what `whole` has between its delimiters."""
        self.add(Node(kind, *whole.region, inside.text, label, tuple(inside.pieces())))

    def unread(self, whole: Traced, why: str) -> None:
        self.leaf("unread", whole, whole.text, why)

    def hide(self, markup: Traced | tuple[int, int]) -> None:
        """Declare that no reader sees these characters, unless a node shows them."""
        if markup:
            start, end = markup.region if isinstance(markup, Traced) else markup
            self._accounted[start:end] = b"\1" * (end - start)

    def comment(self, whole: Traced, body: Traced) -> None:
        self.hide(whole)
        self.comments.append(Comment(whole.region, body))

    def include(self, whole: Traced, names: Sequence[str], format: Format | None = None) -> Node:
        """Read the first of these files that exists. Returns the node that stands for it."""
        try:
            if not self._files:
                raise Missing(f"the file {names[0]} was not found")
            lesson = self._files.lesson(list(names), self.line(whole.region.start), format)
        except Missing as missing:
            return Node("unread", *whole.region, whole.text, str(missing))
        self._included[lesson.name] = lesson
        return Node("include", *whole.region, label=lesson.name)

    def text_of(self, name: str) -> str:
        """A file that is no lesson. One that is not in the project is empty."""
        try:
            return self._files.text([name.lstrip("/")]) if self._files else ""
        except Missing:
            return ""

    def finish(self) -> Lesson:
        while len(self._stack) > 1:
            self._pop(len(self.source), is_closed=False)
        blocks = as_blocks(self._stack[0].children)
        self._account_for(blocks)
        if lost := [Node("paragraph", *n, children=(self._lost(n),)) for n in self._unaccounted()]:
            blocks = sorted([*blocks, *lost], key=lambda block: block.start)
        included = (node.label for node in nodes(blocks) if node.kind == "include")
        return Lesson(
            self.name,
            self.format,
            self.source,
            tuple(blocks),
            tuple(sorted(self.comments, key=lambda comment: comment.region)),
            {name: self._included[name] for name in included},
            self.macros.copy(),
            tuple(self.fences),
            tuple(self.settings),
            tuple(self.unfenced),
        )

    def _pop(self, end: int, is_closed: bool) -> None:
        part = self._stack.pop()
        if part.role == "hidden" and is_closed:
            self.hide((part.start, end))
        elif part.role == "span" or (part.role == "doubtful" and are_whole(part.children)):
            self.add(*part.children)
        else:
            kind = "unread" if part.role == "doubtful" else cast(Kind, part.role)
            node = Node(
                kind, part.start, max(end, part.start), "", part.label, tuple(part.children)
            )
            if part.role == "hidden":
                node = replace(node, kind="unread", label=_UNCLOSED)
            self.add(*shaped(node))

    def _account_for(self, found: Sequence[Node]) -> None:
        for node in found:
            if node.text or node.kind in ("struck", "include", "image", "break"):
                self.hide((node.start, node.end))
            else:
                self._account_for(node.children)

    def _unaccounted(self) -> Iterator[Region]:
        """Words that the reader neither showed nor hid. A parser that gives up may drop some."""
        for gap in re.finditer(b"\0+", bytes(self._accounted)):
            if words := _WORDS.search(self.source, *gap.span()):
                yield Region(*words.span())

    def _lost(self, region: Region) -> Node:
        return Node("unread", *region, self.source[slice(*region)], "this markup is malformed")


_WORDS = re.compile(r"\\?[^\W_](?:.*\S)?", re.DOTALL)
