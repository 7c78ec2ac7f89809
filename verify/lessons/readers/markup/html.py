"""An HTML page, with formulas as MathJax, KaTeX or MathML has them."""

import html
import re
from html.parser import HTMLParser

from verify.lessons.readers.builder import Builder
from verify.lessons.readers.markup.elements import Elements
from verify.lessons.readers.maths import add_text
from verify.lessons.traced import Traced

_ENTITY = re.compile(r"&#?\w{1,31};?")
_WHITE = re.compile(r"[\t\n]")


def read(builder: Builder, source: Traced) -> None:
    parser = _Parser(source.text)
    try:
        parser.feed(source.text)
        parser.close()
    except AssertionError:  # how it refuses a declaration; the rest is then unread
        parser.events.append((parser.place(), "unread", "", {}))
    elements = Elements(builder)
    ends = [event[0] for event in parser.events[1:]] + [len(source)]
    for (start, kind, name, attributes), end in zip(parser.events, ends, strict=False):
        whole = source[start:end]
        if not whole:
            continue
        if kind == "start":
            elements.start(name, attributes, whole)
        elif kind == "end":
            elements.end(name, whole)
        elif kind == "comment":
            builder.comment(whole, whole[4:-3])
        elif kind == "markup":
            builder.hide(whole)
        elif kind == "unread":
            builder.unread(whole, "this markup is malformed")
        else:
            _text(elements, whole.sub(_ENTITY, lambda found: html.unescape(found[0])))


def _text(elements: Elements, words: Traced) -> None:
    if elements.mathml.is_open:
        elements.mathml.text(words)
    elif elements.builder.is_literal or {"script", "style"} & {*elements.builder.open_tags}:
        elements.builder.text(words)
    else:
        add_text(elements.builder, Traced(_WHITE.sub(" ", words.text), words.starts, words.ends))


class _Parser(HTMLParser):
    """Lists what begins where. Each thing runs up to the next, so no character is left out."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.events: list[tuple[int, str, str, dict[str, str | None]]] = []
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def place(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.events.append((self.place(), "start", tag, dict(attrs)))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self.events.append((self.place(), "end", tag, {}))

    def handle_data(self, data: str) -> None:
        if not self.events or self.events[-1][1] != "text":
            self.events.append((self.place(), "text", "", {}))

    def handle_comment(self, data: str) -> None:
        self.events.append((self.place(), "comment", "", {}))

    def handle_decl(self, decl: str) -> None:
        self.events.append((self.place(), "markup", "", {}))

    def handle_pi(self, data: str) -> None:
        self.handle_decl(data)

    def unknown_decl(self, data: str) -> None:
        self.events.append((self.place(), "unread", "", {}))
