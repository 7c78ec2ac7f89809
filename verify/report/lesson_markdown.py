"""A Markdown lesson as HTML. Raw HTML stays text, and links and images lead nowhere."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from verify.report import mathml
from verify.report.sheet import Sheet

_FORMULA = re.compile(mathml.IN_PROSE, re.DOTALL)
_DISPLAYED = re.compile(rf"({mathml.DISPLAYED})[ \t]*(?:\n|\Z)", re.DOTALL)
_FRONT_MATTER = re.compile(r"---\r?\n[\w-]+:.*?\n(?:---|\.\.\.)(?=\r?\n|\Z)", re.DOTALL)
_COMMENT = re.compile(r"\s*<!--(?:(?!-->).)*+-->\s*", re.DOTALL)
_DESTINATION = re.compile(r"[*_~`$ ]*\](?:\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\])?")
_REACH = 1000  # how much syntax may lie between one piece of text and the next
_TAGS = {"h1": "h4", "h2": "h5", "h3": "h6", "h4": "h6", "h5": "h6", "a": "u"}


def write(sheet: Sheet) -> None:
    source = sheet.source
    if front := _FRONT_MATTER.match(source):
        source = re.sub(r"[^\r\n]", " ", front[0]) + source[front.end() :]
    writer = _Writer(sheet)
    for token in _parser().parse(source):
        writer.block(token)


@cache
def _parser() -> MarkdownIt:
    # Unjoined, a text token is a stretch of the source, so it can be found there again.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("text_join")
    parser.inline.ruler.before("escape", "formula", _inline_formula)
    parser.block.ruler.before("table", "formula", _block_formula, {"alt": ["paragraph"]})
    return parser


def _inline_formula(state: StateInline, silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if not found or found[0].startswith("\\["):  # within a line, that is an escaped bracket
        return False
    if not silent:
        state.push("formula", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _block_formula(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A displayed formula on lines of its own, some of which may look like list items."""
    start = state.bMarks[line] + state.tShift[line]
    found = _DISPLAYED.match(state.src, start, state.eMarks[end - 1])
    if not found or re.search(r"\n[ \t]*[\n>]", found[1]):
        return False
    if not silent:
        state.line = line + found[1].count("\n") + 1
        token = state.push("formula", "", 0)
        token.content, token.map = found[1], [line, state.line]
    return True


class _Writer:
    """Writes tokens in order. They carry only line numbers, so it finds each in the source."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.source = sheet, sheet.source
        breaks = re.finditer(r"\r\n?|\n", self.source)
        self.line_starts = [0, *(found.end() for found in breaks), len(self.source)]
        self.cursor = self.limit = 0

    def block(self, token: Token) -> None:
        if token.map:
            first, last = token.map
            self.cursor = max(self.cursor, self.line_starts[first + (token.type == "fence")])
            self.limit = self.line_starts[last]
        match token.type:
            case "inline":
                self.cursor = max(self.cursor, self._find(token.content.partition("\n")[0]))
                for child in token.children or ():
                    self._inline(child)
            case "table_open":
                self.sheet.open_table()
            case "table_close":
                self.sheet.close_table()
            case "fence" if token.info.strip() == "math":
                formula = mathml.formula(token.content, display=True)
                self.sheet.whole(formula, *self._take(token.content))
            case "fence" | "code_block" | "html_block" if not _is_comment(token):
                self.sheet.tag("<pre>")
                for line in token.content.removesuffix("\n").split("\n"):
                    self._text(line)
                    self.sheet.tag("\n")
                self.sheet.tag("</pre>")
            case "ordered_list_open":
                self.sheet.tag(f'<ol start="{int(token.attrs.get("start", 1))}">')
            case _:
                self._inline(token)

    def _inline(self, token: Token) -> None:
        match token.type:
            case "text":
                self._text(token.content)
            case "text_special":
                self.sheet.symbol(token.content, *self._take(token.markup))
            case "formula":
                self.sheet.whole(mathml.delimited(token.content), *self._take(token.content))
            case "softbreak" | "hardbreak":
                self.sheet.symbol(" ", self.cursor, self.cursor)
                self.sheet.tag("<br>" * (token.type == "hardbreak"))
            case "html_block" | "html_inline" if _is_comment(token):
                self._take(token.content)
            case "code_inline" | "html_inline":
                self.sheet.tag("<code>")
                self._text(token.content)
                self.sheet.tag("</code>")
            case "image":
                self.sheet.tag('<span class="image">Image: ')
                self._text(token.content)
                self.sheet.tag("</span>")
            case _ if token.tag and not token.hidden:
                self.sheet.tag(f"<{'/' * (token.nesting < 0)}{_TAGS.get(token.tag, token.tag)}>")
        if token.type in ("image", "link_close") and (
            found := _DESTINATION.match(self.source, self.cursor, self.cursor + _REACH)
        ):
            self.cursor = found.end()

    def _text(self, text: str) -> None:
        start = self._find(text)
        if start < 0:  # the parser changed it, as it does "\|" in a table
            self.sheet.symbol(text, *self._take(text))
        else:
            self.cursor = start + len(text)
            self.sheet.text(start, self.cursor)

    def _find(self, text: str) -> int:
        end = min(self.limit, self.cursor + _REACH + len(text))
        return self.source.find(text, self.cursor, end)

    def _take(self, text: str) -> tuple[int, int]:
        """Move past a text, a word at a time, and give the stretch that it took."""
        starts = []
        for word in text.split():
            if (start := self._find(word)) >= 0:
                starts.append(start)
                self.cursor = start + len(word)
        return min(starts, default=self.cursor), self.cursor


def _is_comment(token: Token) -> bool:
    return token.type.startswith("html") and bool(_COMMENT.fullmatch(token.content))
