"""PreTeXt. expat checks the XML and says where each part of it begins."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from verify.language.source import SourceError
from verify.lessons.readers.boxes import box_kind, is_box
from verify.lessons.readers.builder import Builder, Role
from verify.lessons.readers.latex.expansion import expand_maths
from verify.lessons.readers.maths import add_formula
from verify.lessons.traced import Traced

_DIVISIONS = ["book", "article", "chapter", "section", "subsection", "subsubsection"]
_BY_ROLE: dict[Role, str] = {
    "paragraph": f"{' '.join(_DIVISIONS)} p pretext mathbook part frontmatter backmatter preface "
    "appendix introduction conclusion paragraphs statement figure table caption sidebyside stack "
    "sbsgroup exercises exercisegroup subexercises worksheet page reading-questions objectives "
    "outcomes acknowledgement dedication colophon glossary gi list listing line slide slideshow "
    "choices choice feedback response prelude postlude attribution poem stanza handout webwork "
    "instruction matches match premise cardsort copyright website clearpage solutions",
    "span": "foreign abbr acro init pubtitle articletitle taxon insert col nbsp fillin var",
    "hidden": "idx index index-list notation notation-list docinfo titlepage bibinfo todo "
    "shortdescription description creator shorttitle plaintitle references biblio setup "
    "pg-code pg-macros evaluation",
    "emphasis": "em term i u",
    "strong": "alert b",
    "struck": "delete stale",
    "code": "c kbd",
    "listing": "pre cd program console sage latex-image asymptote sageplot prefigure",
    "list": "ul ol dl",
    "item": "li",
    "quote": "blockquote",
    "link": "url xref",
    "table": "tabular",
    "row": "row",
    "cell": "cell",
    "image": "image video audio interactive",
}
_ROLES = {tag: role for role, tags in _BY_ROLE.items() for tag in tags.split()}
_FORMULAS = ("m", "me", "men", "md", "mdn")
_AROUND = {"q": "“”", "sq": "‘’", "fn": (" (", ")")}
# fmt: off
_SYMBOLS = {
    "mdash": "—", "ndash": "–", "nbsp": "\u00a0", "ellipsis": "…", "times": "×", "minus": "−",
    "ie": "i.e.", "eg": "e.g.", "etc": "etc.", "vs": "vs.", "latex": "LaTeX", "tex": "TeX",
    "lq": "“", "rq": "”", "lsq": "‘", "rsq": "’", "degree": "°", "fillin": "…",
    "pretext": "PreTeXt", "midpoint": "·", "registered": "®", "trademark": "™", "plusminus": "±",
}
# fmt: on
_ALIGNMENT = re.compile(r"\\amp(?![a-zA-Z])")


@dataclass
class _Element:
    name: str
    attributes: dict[str, str]
    start: int
    end: int = 0
    children: "list[_Element | Traced]" = field(default_factory=list)

    def text(self) -> Traced:
        """All that is inside it. The rows of a formula are parted as in TeX."""
        parts = []
        for child in self.children:
            if isinstance(child, Traced):
                parts.append(child)
                continue
            before, after = _IN_FORMULA.get(child.name, ("", ""))
            parts += [Traced.standing_for(before, (child.start, child.start + 1)), child.text()]
            parts.append(Traced.standing_for(after, (child.end - 1, child.end)))
        return Traced.join(parts)


_IN_FORMULA = {
    "mrow": ("", "\\\\"),
    "intertext": ("\\text{", "}\\\\"),
    "delete": ("\\sout{", "}"),
    "fillin": ("\\ldots ", ""),
}


def read(builder: Builder, source: Traced) -> None:
    _Reader(builder).children(_Parser(builder, source).parse(), 0)


class _Parser:
    def __init__(self, builder: Builder, source: Traced) -> None:
        self.builder, self.source, self.data = builder, source, source.text.encode()
        self.expat = expat.ParserCreate("utf-8")
        self.events: list[tuple[int, str, str, dict[str, str]]] = []
        self._byte = self._offset = 0

    def parse(self) -> _Element:
        parser = self.expat
        parser.StartElementHandler = lambda name, attributes: self._note("start", name, attributes)
        parser.EndElementHandler = lambda name: self._note("end", name, {})
        parser.CharacterDataHandler = lambda text: self._note("text", text, {})
        parser.CommentHandler = lambda text: self._note("comment", text, {})
        parser.DefaultHandler = lambda text: self._note("markup", text, {})
        parser.EntityDeclHandler = self._refuse_entity
        try:
            parser.Parse(self.data, True)
        except expat.ExpatError as error:
            cause = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
            raise SourceError(self.builder.name, error.lineno, cause, error.offset + 1) from None
        return self._tree()

    def _note(self, kind: str, text: str, attributes: dict[str, str]) -> None:
        byte = self.expat.CurrentByteIndex
        self._offset += len(self.data[self._byte : byte].decode())
        self._byte = byte
        self.events.append((self._offset, kind, text, attributes))

    def _refuse_entity(self, name: str, *_: object) -> None:
        cause = f"the entity &{name}; is declared here, and such entities are not read"
        raise SourceError(self.builder.name, self.expat.CurrentLineNumber, cause)

    def _tree(self) -> _Element:
        stack = [_Element("", {}, 0)]
        ends = [event[0] for event in self.events[1:]] + [len(self.source)]
        for (start, kind, text, attributes), end in zip(self.events, ends, strict=True):
            whole = self.source[start:end]
            if kind == "text":
                stack[-1].children.append(whole if whole.text == text else whole.spelled(text))
                continue
            self.builder.hide(whole)
            if kind == "start":
                stack.append(_Element(text, attributes, start))
            elif kind == "end":
                stack[-1].end = end
                stack[-2].children.append(stack[-1])
                stack.pop()
            elif kind == "comment":
                self.builder.comment(whole, whole[4:-3])
        return stack[0]


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder

    def children(self, parent: _Element, level: int) -> None:
        for child in parent.children:
            if isinstance(child, _Element):
                self._element(child, parent, level)
            else:
                self.builder.text(Traced(child.text.replace("\n", " "), child.starts, child.ends))

    def _element(self, element: _Element, parent: _Element, level: int) -> None:
        builder, name, region = self.builder, element.name, (element.start, element.end)
        whole = Traced.of(builder.source[element.start : element.end], element.start)
        if name in _FORMULAS:
            builder.hide(whole)
            add_formula(builder, whole, element.text().sub(_ALIGNMENT, lambda _: "&"), name != "m")
        elif name == "xi:include":
            self._include(element, whole, parent)
        elif name in _SYMBOLS and not element.children:
            builder.text(whole.spelled(_SYMBOLS[name]))
        elif name == "xref" and not element.children:
            reference = whole.spelled(f"\\ref{{{element.attributes.get('ref', '')}}}")
            builder.literal("link", whole, reference)
        elif _ROLES.get(name) == "image":
            builder.leaf("image", whole)
            for child in element.children:
                if isinstance(child, _Element) and child.name == "instructions":
                    with builder.within("paragraph", (child.start, child.end)):
                        self.children(child, level)
        else:
            if name == "docinfo":
                self._define(element)
            role, label = _role(element, parent, level)
            before, after = _AROUND.get(name, ("", ""))
            with builder.within(role, region, label):
                builder.text(whole[:1].spelled(before))
                self.children(element, level + (name in _DIVISIONS))
                builder.text(whole[-1:].spelled(after))

    def _include(self, element: _Element, whole: Traced, parent: _Element) -> None:
        file = element.attributes.get("href", "")
        if element.attributes.get("parse") != "text":
            self.builder.add(self.builder.include(whole, [file], "pretext"))
        elif _ROLES.get(parent.name) == "paragraph":
            self.builder.add(self.builder.include(whole, [file], "text"))
        else:  # the source of a program or a picture
            self.builder.leaf("image", whole)

    def _define(self, docinfo: _Element) -> None:
        builder = self.builder
        for child in docinfo.children:
            if isinstance(child, _Element) and child.name == "macros":
                expand_maths(builder.macros, child.text(), builder.name, builder.line(child.start))


def _role(element: _Element, parent: _Element, level: int) -> tuple[Role, str]:
    name = element.name
    if name in ("title", "subtitle"):
        return ("title", "") if is_box(parent.name) else ("heading", str(min(max(level, 1), 6)))
    if name == "cell":
        is_merged = element.attributes.get("colspan", "1") != "1"
        is_header = parent.attributes.get("header", "no") != "no"
        return "cell", "merged" if is_merged else "header" * is_header
    if name in _ROLES:
        return _ROLES[name], "ordered" * (name == "ol")
    if name in _AROUND:
        return "span", ""
    if is_box(name):
        return box_kind(name), name
    return "unread", f"the element <{name}> is not known"
