"""LaTeX, once expanded: pylatexenc finds its groups, environments and formulas."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any, cast

from pylatexenc import latexwalker, macrospec

from verify.lessons.readers.boxes import box_kind, is_box
from verify.lessons.readers.builder import Builder, Role
from verify.lessons.readers.latex import tabular
from verify.lessons.readers.latex.expansion import READY, Expansion
from verify.lessons.readers.latex.macros import UNREADABLE
from verify.lessons.readers.titles import add_title
from verify.lessons.tex import ACCENTS, COMMANDS, DISPLAYS, SYMBOLS, Command, arguments
from verify.lessons.traced import Traced
from verify.report.record import Node

# fmt: off
_LISTS = {
    "itemize", "enumerate", "description", "compactitem", "compactenum", "inparaenum", "questions",
    "parts", "subparts", "choices", "tasks",
}
# Environments that only arrange what is in them, with their arguments.
_ARRANGING = {
    **dict.fromkeys([
        "center", "flushleft", "flushright", "titlepage", "small", "footnotesize", "large",
        "subequations", "sloppypar", "samepage", "onlyenv", "uncoverenv", "visibleenv", "overprint",
        "landscape", "appendices", "framed", "shaded", "em", "bfseries", "itshape",
    ], ""),
    **dict.fromkeys(
        ["figure", "figure*", "table", "table*", "columns", "mdframed", "tcolorbox"], "["
    ),
    **dict.fromkeys(
        ["column", "multicols", "subfigure", "subtable", "spacing", "adjustbox", "otherlanguage"],
        "[h",
    ),
    "minipage": "[[[h", "wrapfigure": "[hh", "wraptable": "[hh", "thebibliography": "h",
}
# fmt: on
_LEVELS = {"title": 1, "part": 1, "chapter": 1, "section": 2, "subsection": 3, "frametitle": 3}
_LIGATURES = {"``": "“", "''": "”", "`": "‘", "---": "—", "--": "–", "~": "\u00a0"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_ARRAY = re.compile(r"\\begin\{(array|tabular)\}(.*?)\\end\{\1\}", re.DOTALL)
_ITEM = "item"


def read(builder: Builder, source: Traced) -> None:
    expansion = Expansion(builder.macros, builder)
    _Reader(builder, expansion.ready).read(expansion.run(source))


def formula(builder: Builder, whole: Traced, tex: Traced, display: bool) -> None:
    """A formula, in any format. An array that has rules, or stands alone, is a table."""
    _Reader(builder, []).formula(whole, tex, display)


@cache
def _context() -> Any:
    specs = {name: re.sub("[ht]", "{", command.arguments) for name, command in COMMANDS.items()}
    specs |= dict.fromkeys([*ACCENTS, READY], "{") | {"multirow": "[{[{[{"}
    macros = [macrospec.MacroSpec(name, spec) for name, spec in specs.items()]
    row = macrospec.MacroStandardArgsParser("*[", optional_arg_no_space=True)
    context = macrospec.LatexContextDb()
    context.add_context_category("standard", macros=[*macros, macrospec.MacroSpec("\\", row)])
    return context


class _Reader:
    def __init__(self, builder: Builder, ready: Sequence[Node]) -> None:
        self.builder, self.ready = builder, ready

    def read(self, source: Traced) -> None:
        walker = latexwalker.LatexWalker(source.text, _context(), tolerant_parsing=True)
        self._nodes(source, walker.get_latex_nodes()[0])

    def formula(self, whole: Traced, tex: Traced, display: bool) -> None:
        array = _ARRAY.search(tex.text)
        rest = array and tex.text[: array.start()] + tex.text[array.end() :]
        if f"\\{READY}" in tex.text:
            self.builder.unread(whole, "this formula holds a picture, code or another file")
        elif array and (
            not (rest or "").strip(" \n.,") or re.search(r"\\hline|^\{\w*\|", array[2])
        ):
            self.builder.hide(whole)
            before, after = tex[: array.start()].strip(), tex[array.end() :].strip()
            self.formula(before, before, display) if before else None
            self._table(tex.at(array), tex.at(array, 2), array[1], closed=True)
            self.formula(after, after, display) if after.text.strip(".,") else None
        elif tex.text.strip():
            self.builder.literal("formula", whole, tex, "display" * display)
        else:
            self.builder.hide(whole)

    def _nodes(self, source: Traced, found: Sequence[Any], start: int = 0) -> None:
        """Read the nodes, but for what lies before `start`."""
        for node in found:
            end = min(node.pos + node.len, len(source)) if node else 0
            if end <= start:
                continue
            whole = source[max(node.pos, start) : end]
            if isinstance(node, latexwalker.LatexGroupNode):
                self._nodes(source, node.nodelist, start)
            elif isinstance(node, latexwalker.LatexMacroNode):
                start = self._macro(source, node, whole)
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self._environment(source, node, whole)
            elif isinstance(node, latexwalker.LatexMathNode):
                opener, closer = node.delimiters
                inside = whole[len(opener) : -len(closer)]
                if whole.text.endswith(closer) and not _BLANK_LINE.search(inside.text):
                    self.formula(whole, inside, node.displaytype == "display")
                else:
                    self.builder.unread(whole, f"this formula has no closing {closer}")
            else:
                self._words(whole)

    def _words(self, words: Traced) -> None:
        done = 0
        for blank in [*_BLANK_LINE.finditer(words.text), None]:
            part = words[done : blank.start() if blank else len(words)]
            self.builder.text(part.sub(_LIGATURE, lambda found: _LIGATURES[found[0]]))
            if blank:
                self.builder.gap()
                done = blank.end()

    def _macro(self, source: Traced, node: Any, whole: Traced) -> int:
        """Returns where it ends, with any arguments that pylatexenc did not know to be its own."""
        name, builder = node.macroname, self.builder
        given = node.nodeargd.argnlist if node.nodeargd else []
        call = whole[: len(whole.text.rstrip())] if name.strip() else whole
        end: int = node.pos + len(call)
        if (
            name == READY
            and (index := re.search(r"\d+", call.text))
            and self.ready[int(index[0]) :]
        ):
            builder.add(self.ready[int(index[0])])
        elif name in ACCENTS:
            letter = re.sub(r"[\\{}\s]", "", call.text[2:])
            accented = unicodedata.normalize("NFC", letter + ACCENTS[name]) if letter else name
            builder.text(call.spelled(accented))
        elif name == "\\":
            builder.leaf("break", call)
        elif name == "multirow":
            self._command(source, name, Command("plain", "[h[h[t"), given, call)
        elif name in COMMANDS:
            self._command(source, name, COMMANDS[name], given, call)
        elif f"\\{name}" in SYMBOLS or not name.isalpha():
            builder.hide(call)
            builder.text(call.spelled(SYMBOLS.get(f"\\{name}", "" if name == "-" else name)))
        else:
            while source.text.startswith(("{", "["), end):
                after = arguments(source.text, end, source.text[end].replace("{", "t"))[1]
                if after == end:
                    break
                end = after
            why = f"the command \\{name.removeprefix(UNREADABLE)} is not known"
            builder.unread(source[node.pos : end], why)
        if end < node.pos + len(whole):  # TeX drops the space after a name, but it parts words
            self._words(whole[len(call) :])
        return end

    def _command(
        self, source: Traced, name: str, command: Command, given: Sequence[Any], call: Traced
    ) -> None:
        builder, role = self.builder, command.role
        shown = [
            one for one, letter in zip(given, command.arguments, strict=False) if letter == "t"
        ]
        shown = [one for one in shown if one and one.len]
        first = call.starts[0]
        builder.hide(call)
        if role == "item":
            if _ITEM in builder.open_tags[:1]:
                builder.close(_ITEM, first)
            builder.open("item", first, tag=_ITEM)
            if given and given[0] and name == "item":
                with builder.within("strong", call.region):
                    self._nodes(source, given[:1])
                builder.text(call[-1:].spelled(" "))
        elif role == "gap":
            builder.gap()
        elif role in ("break", "image"):
            builder.leaf("break" if role == "break" else "image", call)
        elif role == "reference":
            builder.literal("link", call, call)
        elif name == "ensuremath" and shown:
            inside = source[shown[0].pos : shown[0].pos + shown[0].len]
            self.formula(call, inside[1:-1] if inside.text[0] == "{" else inside, display=False)
        else:
            before, after = {"quoted": "“”", "aside": (" (", ")")}.get(role, ("", ""))
            kind = cast(Role, "span" if role in ("plain", "quoted", "aside") else role)
            label = str(_LEVELS.get(name, 4)) if role == "heading" else ""
            label += "this is on some slides only" * (role == "doubtful")
            with builder.within(kind, call.region, label):
                builder.text(call[:1].spelled(before))
                self._nodes(source, shown)
                builder.text(call[-1:].spelled(after))

    def _environment(self, source: Traced, node: Any, whole: Traced) -> None:
        name, builder = node.environmentname, self.builder
        closer = re.search(rf"\\end\s*\{{{re.escape(name)}\}}\Z", whole.text[-len(name) - 20 :])
        start = node.pos + whole.text.index("}") + 1
        stop = node.pos + len(whole) - (len(closer[0]) if closer else 0)
        if name in tabular.TABULARS:
            return self._table(whole, source[start:stop], name, bool(closer))
        if re.fullmatch(DISPLAYS, name) and closer:
            start = arguments(source.text, start, "h" * name.startswith("alignat"))[1]
            return self.formula(whole, source[start:stop], name != "math")
        printed = builder.macros.theorems.get(name)
        spec = _ARRANGING.get(name, "[")
        is_division = name == "frame" or name.rstrip("*") in _LEVELS
        if is_division or name.endswith("block"):
            spec += "t" * bool(re.compile(r"(?:\[[^\]]*\])?\s*\{").match(source.text, start))
        found, start = arguments(source.text[:stop], start, spec)
        builder.hide(source[node.pos : start])
        builder.hide(source[stop : node.pos + len(whole)])
        has_title = spec.endswith("t") or not (name in _ARRANGING or name in _LISTS or is_division)
        title = source[found[-1].start : found[-1].end] if has_title and found[-1] else None
        if name in ("tcolorbox", "mdframed") and found[0]:
            add_title(builder, source[found[0].start : found[0].end])
        role, label = _role(name, printed, title.text if title else "")
        with builder.within(role, whole.region, label):
            if title:
                with builder.within(
                    "heading" if is_division else "title", title.region, "3" * is_division
                ):
                    self.read(title)
            self._nodes(source, node.nodelist, start)
            if builder.open_tags[0] == _ITEM:
                builder.close(_ITEM, source.ends[stop - 1])
        return None

    def _table(self, whole: Traced, body: Traced, name: str, closed: bool) -> None:
        builder = self.builder
        builder.hide(whole)
        start = arguments(body.text, 0, tabular.TABULARS[name])[1]
        captions, rows = tabular.cut(body[start:])
        if tabular.adds_text(body.text[:start]):
            builder.unread(body[:start], "these columns add text to their cells")
        with builder.within("table", whole.region, "" if closed else "unclosed"):
            for caption in captions:
                with builder.within("paragraph", caption.region):
                    self.read(caption)
            for row in rows:
                with builder.within("row", row.whole.region):
                    for cell in row.cells:
                        self._cell(cell, row.whole.region.end, is_maths=name == "array")

    def _cell(self, cell: Traced, row_end: int, is_maths: bool) -> None:
        width, is_merged = tabular.columns_spanned(cell)
        region = cell.region if cell else (row_end, row_end)
        with self.builder.within("cell", region, "merged" * is_merged):
            if cell and is_maths:
                self.builder.literal("formula", cell, cell)
            else:
                self.read(cell)
        self.builder.add(*[Node("cell", region[1], region[1], label="merged")] * (width - 1))


def _role(name: str, printed: str | None, title: str) -> tuple[Role, str]:
    """An environment that is not known is read as a theorem, so that all that it says counts."""
    if name in _LISTS:
        return "list", "ordered" * (name in ("enumerate", "questions", "parts"))
    if name == "thebibliography":
        return "box", "bibliography"
    if name in _ARRANGING or name == "frame" or name.rstrip("*") in _LEVELS:
        return "paragraph", ""
    if name in ("quote", "quotation", "verse"):
        return "quote", ""
    label = (printed or name).rstrip("*").lower()
    if not is_box(label) and not is_box(name):
        return "theorem", label
    return box_kind(label, name, title if name.endswith("block") else ""), label
