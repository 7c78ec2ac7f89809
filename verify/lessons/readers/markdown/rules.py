"""Block rules for markdown-it: what the flavours add to CommonMark."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from verify.lessons.readers.builder import NESTING
from verify.lessons.readers.line_tables import grid_at
from verify.lessons.readers.maths import FORMULA
from verify.lessons.traced import Traced

_ADMONITION = re.compile(r"""(?:!!!|\?\?\?\+?)\s*+[\w"]|===[+!]?\s++\"""")
_DIVISION = re.compile(r"(:{3,}+|/{3,}+(?=\s|$))\s*+(.*)")
_DIRECTIVE = re.compile(r"\{[a-zA-Z][\w:+-]*+\}")
_MARKER = re.compile(r"""\([\w:.-]++\)=\s*$|\+\+\+(?:\s|$)|-*8<-+\s|\[TOC\]\s*$|\*\[[^\]]+\]:""")
_NO_ROW = re.compile(r"[-+*] |\d+[.)] |#+ |>|<(?!\w+>.*\|)")
_MIGHT_END = re.compile(r"[-+*>=#]|\d+[.)]")
_REACH = 300  # lines within which a formula or an environment must end


@cache
def parser(mdx: bool) -> MarkdownIt:
    made = MarkdownIt("commonmark", {"maxNesting": NESTING + 1})
    made.use(deflist_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    made.disable(["code", "html_block"] if mdx else [])
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    ruler = made.block.ruler
    ruler.before("table", "grid", _grid, {"alt": interrupts[:2]})
    ruler.before("fence", "admonition", _admonition, {"alt": interrupts})
    ruler.before("fence", "division", _division, {"alt": interrupts})
    ruler.before("fence", "marker", _marker, {"alt": interrupts})
    ruler.before("lheading", "unbroken", _unbroken)
    return made


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _is_inside(state: StateBlock, line: int, end: int) -> bool:
    return line < end and (state.isEmpty(line) or state.sCount[line] >= state.blkIndent)


def _grid(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text, inside = _text(state, start), start
    source: Traced = state.env["source"]
    near = text + (_text(state, start + 1) if start + 1 < end else "")
    if not re.search(r"[|\t]|--|==", near) or _NO_ROW.match(text):
        return False

    def line_at(number: int) -> Traced | None:
        nonlocal inside
        while inside <= number and _is_inside(state, inside, end):
            inside += 1
        if number >= inside:
            return None
        first, words = state.bMarks[number], state.bMarks[number] + state.tShift[number]
        is_marked = state.src[first:words].strip()  # as the first line of a list item is
        return source[words if is_marked else first : state.eMarks[number]]

    grid = grid_at(line_at, start)
    if grid and not silent:
        state.push("grid", "", 0).meta["grid"] = grid
        state.line = grid.end
    return bool(grid)


def _admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MkDocs: `!!! note "Title"`, `??? note` or `=== "Tab"`, and then indented text."""
    if state.is_code_block(start) or not _ADMONITION.match(_text(state, start)):
        return False
    if silent:
        return True
    indent, last = state.sCount[start] + 4, start + 1
    while last < end and (state.isEmpty(last) or state.sCount[last] >= indent):
        last += 1
    token = state.push("admonition_open", "div", 1)
    token.map, token.info = [start, last], _text(state, start)
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, last
    state.md.block.tokenize(state, start + 1, last)
    state.blkIndent, state.lineMax = outer
    state.push("admonition_close", "div", -1)
    state.line = last
    return True


def _division(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line of colons opens or closes a division; with MyST's `{name}`, it is a fence."""
    found = _DIVISION.match(_text(state, start))
    if not found or state.is_code_block(start):
        return False
    if silent:
        return True
    state.line = start + 1
    token = state.push("division", "", 0)
    token.markup, token.info = found[1], found[2].strip()
    if _DIRECTIVE.match(token.info):
        depth = 1
        while depth and _is_inside(state, state.line, end):
            inner = _DIVISION.match(_text(state, state.line))
            if inner and inner[1].startswith(found[1]):
                depth += 1 if inner[2].strip() else -1
            state.line += 1
        token.type = "fence"
        token.content = state.getLines(
            start + 1, state.line - (not depth), state.sCount[start], True
        )
    token.map = [start, state.line]
    return True


def _marker(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that is an instruction: a label, a break between cells, a snippet."""
    if state.is_code_block(start) or not _MARKER.match(_text(state, start)):
        return False
    if not silent:
        state.line = start + 1
        state.push("marker", "", 0).map = [start, start + 1]
    return True


def _unbroken(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A paragraph that CommonMark would end only because of where a line happened to break.

    Wrapping `(2, 1)` or `$n + 1$` can start a line with `1)` or `+`, which are still words.
    """
    enders = state.md.block.ruler.getRules("paragraph")
    outer, state.parentType = state.parentType, "paragraph"
    line, held = start + 1, False
    while line < state.lineMax:
        text = _text(state, line)
        ends = not text.strip() or (
            state.sCount[line] >= 0 and any(rule(state, line, end, True) for rule in enders)
        )
        if ends or _MIGHT_END.match(text):
            if (reach := _reach(state, start, line)) > line:
                held, line = True, reach
                continue
            if ends or re.fullmatch(r"[-=]+\s*", text):
                break
        line += 1
    state.parentType = outer
    if held:
        state.line = line
        state.push("paragraph_open", "p", 1).map = [start, line]
        token = state.push("inline", "", 0)
        token.content, token.map = (
            state.getLines(start, line, state.blkIndent, False),
            [start, line],
        )
        state.push("paragraph_close", "p", -1)
    return held


def _reach(state: StateBlock, start: int, line: int) -> int:
    """The line up to which the paragraph must go on, if what it has so far is unfinished."""
    before, text = "\n".join(_text(state, n) for n in range(start, line)), _text(state, line)
    unfinished = re.search(r"(?<!\\)\$\$?|\\[(\[]|\\begin\{", _complete().sub("", before))
    for last in range(line, min(line + _REACH, state.lineMax)) if unfinished else ():
        following = _text(state, last)
        is_inline = unfinished and unfinished[0] in ("$", "\\(", "\\[")
        if following.startswith(("```", "~~~")) or (is_inline and not following.strip()):
            break
        before += "\n" + following
        if unfinished and re.search(r"\$|\\[)\]]|\\end", following):
            if unfinished[0] not in _complete().sub("", before):
                return last + 1
            if is_inline:
                break
    above = _text(state, line - 1)
    is_bracketed = sum(map(above.count, "([")) > sum(map(above.count, ")]"))
    if is_bracketed and re.match(r"\d+\)|[-+>] [^(\[]*[)\]]", text):
        return line + 1
    has_sequel = line + 1 < state.lineMax and _text(state, line + 1).startswith(("1. ", "2. "))
    return line + (above[-1:].islower() and text.startswith("1. ") and not has_sequel)


@cache
def _complete() -> re.Pattern[str]:
    whole = r"| `[^`]*` | \\begin\{(?P<any>[^{}]*)\}.*?\\end\{(?P=any)\}"
    return re.compile(FORMULA.pattern + whole, FORMULA.flags)
