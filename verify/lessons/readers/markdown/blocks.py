"""The blocks of a Markdown text. markdown-it finds them, and gives each one's lines."""

import re

from markdown_it.token import Token

from verify.lessons.lesson import Fence
from verify.lessons.readers.boxes import box_kind
from verify.lessons.readers.builder import NESTING, Builder, Role
from verify.lessons.readers.line_tables import add_grid
from verify.lessons.readers.markdown import directives, rules
from verify.lessons.readers.markdown.comments import without_comments, without_front_matter
from verify.lessons.readers.markdown.inlines import Inlines, span_role
from verify.lessons.traced import Traced

_CONTAINERS: dict[str, tuple[Role, str]] = {
    "blockquote": ("quote", ""),
    "bullet_list": ("list", ""),
    "ordered_list": ("list", "ordered"),
    "list_item": ("item", ""),
    "footnote_reference": ("box", "footnote"),
}
_ADMONITION = re.compile(r"""\S+?[+!]?\s*+(?<=[!?=+\s])(?P<names>[^"]*+)(?:"(?P<title>.*)")?""")
_DIVISION = re.compile(
    r"""\{[^{}]*?(?:(?:name|title)="(?P<named>[^"]*+)"[^{}]*+)?\}
    | (?P<name>[\w-]++) [\s|\[]*+ (?P<title>[^{].*?)? [\]:\s]*+ (?:\{.*)? $""",
    re.VERBOSE,
)
_MARKS = re.compile(r"(?:[ \t]*+(?:>|(?:[-+*]|\d{1,9}[.)])(?=\s|$)|\[\^[^\]]++\]:))*+")
_ALERT = re.compile(r"\[!(?P<name>[a-zA-Z]++)\][-+]? *+(?P<title>.*)")  # GitHub's, in a quote
_SNIPPET = re.compile(r"""-*8<-+\s+["']([^"']+)["']""")
_DIVISION_TAG = "division"


def read(builder: Builder, source: Traced) -> None:
    Blocks(builder).read(without_front_matter(builder, source))


class Blocks:
    def __init__(self, builder: Builder) -> None:
        self.builder, self.is_mdx = builder, builder.name.lower().endswith(".mdx")
        self.inlines = Inlines(builder, "mdx" if self.is_mdx else "markdown")

    def read(self, source: Traced) -> None:
        source = without_comments(self.builder, source, self.is_mdx)
        lines, parser = source.lines(), rules.parser(self.is_mdx)
        environment, tokens = self.inlines.environment, list[Token]()
        environment["source"] = source
        parser.block.parse(source.text, parser, environment, tokens)
        self._hide_definitions(lines)
        opened: list[tuple[object, int]] = []
        for token in tokens:
            own = lines[token.map[0] : max(token.map[1], token.map[0] + 1)] if token.map else []
            whole = _extent(own)
            if whole and token.level >= NESTING:  # markdown-it would drop what lies deeper
                cause = f"lists and quotes are nested deeper than the limit of {NESTING}"
                raise self.builder.error(whole.region.start, cause)
            if token.nesting == 1:
                start, end = whole.region if whole else (0, 0)
                opened.append((self._open(token, own, start), end))
            elif token.nesting == -1:
                tag, end = opened.pop()
                self.builder.close(tag, end) if tag else self.builder.gap()
            elif token.type == "grid":
                self.builder.unfenced.append(token.meta["grid"].whole)
                add_grid(self.builder, token.meta["grid"], self.inlines.read)
            elif whole:
                self._leaf(token, own, whole)

    def _hide_definitions(self, lines: list[Traced]) -> None:
        """Those of links, which markdown-it has just added to its environment."""
        environment = self.inlines.environment
        duplicates = environment.get("duplicate_refs", ())
        for definition in (*environment.get("references", {}).values(), *duplicates):
            if span := definition.pop("map", None):
                self.builder.hide(_extent(lines[span[0] : span[1]]))

    def _open(self, token: Token, lines: list[Traced], start: int) -> object:
        """Returns what closes it. A paragraph needs nothing, so that HTML may reach across."""
        builder, name, tag = self.builder, token.type.removesuffix("_open"), object()
        if lines and (marks := _MARKS.match(lines[0].text)):
            builder.hide(lines[0].at(marks))
        if name == "admonition":
            head = _aligned(token.info, lines[:1])
            found = _ADMONITION.match(head.text)
            names = found["names"].split() if found else []
            title = head.at(found, "title") if found and found["title"] else None
            builder.hide(head)
            self._open_box(names or ["tab"], title, start, tag)
        elif name == "blockquote" and (alert := _ALERT.match(lines[0].text.lstrip("> "))):
            self._open_box([alert["name"]], None, start, tag)
        elif name == "heading":
            builder.open("heading", start, token.tag[1:], tag)
        elif name in _CONTAINERS:
            builder.open(_CONTAINERS[name][0], start, _CONTAINERS[name][1], tag)
        else:
            builder.gap()
            return None
        return tag

    def _open_box(self, names: list[str], title: Traced | None, start: int, tag: object) -> None:
        kind = box_kind(*names, title.text if title else "")
        self.builder.open(kind, start, names[0].lower(), tag)
        if title:
            with self.builder.within("title", title.region):
                self.inlines.read(title)

    def _leaf(self, token: Token, lines: list[Traced], whole: Traced) -> None:
        builder = self.builder
        if token.type == "fence":
            code = _aligned(token.content, lines[1:])
            closed = len(lines) == len(code.lines()) + 2
            fence = Fence(whole.region.start, token.markup, token.info.strip(), code, closed)
            directives.read_fence(self, fence, _aligned(fence.info, lines[:1]), whole)
        elif token.type == "division":
            builder.hide(whole)
            self._division(_aligned(token.info, lines), whole)
        elif token.type == "marker":
            builder.hide(whole)
            if snippet := _SNIPPET.search(whole.text):
                builder.add(builder.include(whole, [snippet[1], f"docs/{snippet[1]}"]))
            elif "8<" in whole.text:
                builder.unread(whole, "this snippet is not read; name its file in quotation marks")
        elif token.type == "hr":
            builder.leaf("rule", whole)
        else:
            self._words(token, _aligned(token.content, lines), whole)

    def _words(self, token: Token, words: Traced, whole: Traced) -> None:
        builder = self.builder
        builder.unfenced.append(words)
        if token.type == "code_block":
            directives.add_listing(builder, whole, words, "")
        elif self.is_mdx and re.match(r"(?:import|export)\s", words.text):
            builder.hide(whole)
        elif words.text.lstrip().startswith("<!--") and "-->" not in words.text:
            builder.unread(words, "this comment has no closing -->")
        elif (alert := _ALERT.match(words.text)) and whole.text.startswith(">"):
            builder.hide(words.at(alert))
            if alert["title"]:
                with builder.within("title", words.at(alert, "title").region):
                    self.inlines.read(words.at(alert, "title"))
            self.inlines.read(words[alert.end() :].strip())
        else:
            self.inlines.read(words)
            builder.gap() if token.type == "html_block" else None

    def _division(self, head: Traced, whole: Traced) -> None:
        """Pandoc's and Quarto's `::: {.theorem}`, and the `:::note Title` of others."""
        start, found = whole.region.start, _DIVISION.match(head.text)
        if not head.text.strip(":"):
            self.builder.close(_DIVISION_TAG, whole.region.end)
        elif (role := span_role(head.text)) in ("hidden", "struck"):
            self.builder.open(role, start, tag=_DIVISION_TAG)
        else:
            names = [found["name"]] if found and found["name"] else []
            names = names or re.findall(r"[{\s][.#](?:callout-)?([a-zA-Z]+)", head.text)
            group = next((key for key in ("named", "title") if found and found[key]), None)
            title = head.at(found, group) if found and group else None
            self._open_box(names or [""], title, start, _DIVISION_TAG)


def _extent(lines: list[Traced]) -> Traced:
    """A stand-in for some lines: the first and the last that are not blank."""
    if len(lines) == 1:
        return lines[0].strip()
    ends = [next((line for line in way if line.text.strip()), None) for way in (lines, lines[::-1])]
    return Traced.join(line.strip() for line in dict.fromkeys(ends) if line)


def _aligned(content: str, lines: list[Traced]) -> Traced:
    """A token's content, which is what its lines have after the marks of lists and quotes."""
    parts, remaining = [], iter(lines)
    for wanted in re.findall(r".*\n|.+", content):
        words = wanted.strip()
        for line in remaining:
            if line.text.endswith(wanted):
                parts.append(line[len(line) - len(wanted) :])
            elif (at := line.text.rfind(words)) >= 0:  # a tab has become spaces, or marks follow
                indent = wanted[: len(wanted) - len(wanted.lstrip())].replace("\n", "")
                ending = "\n" * wanted.endswith("\n")
                parts += [
                    line[:1].spelled(indent),
                    line[at : at + len(words)],
                    line[-1:].spelled(ending),
                ]
            else:
                continue
            break
    return Traced.join(parts)
