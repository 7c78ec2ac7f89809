"""TeX's first pass: comments, conditionals, macros and `\\input`. What is left can be parsed."""

import re
from collections.abc import Container
from dataclasses import replace
from typing import TYPE_CHECKING

from verify.language.source import SourceError
from verify.lessons.readers.boxes import box_kind
from verify.lessons.readers.latex.macros import DEFINERS, GroupKind, Macros, group
from verify.lessons.readers.latex.tabular import TABULARS
from verify.lessons.tex import argument, arguments
from verify.lessons.traced import Traced
from verify.report.record import Node

if TYPE_CHECKING:
    from verify.lessons.readers.builder import Builder

READY = "verifyready"  # `\verifyready{3}` stands for the node `ready[3]`

_DEEPEST = 60  # macros that call macros
_GROWTH = 50  # times the length of the text, which is all that its macros may add up to

_TOKEN = re.compile(
    r"""\\(?P<name> (?:begin|end)[ ]?\{(?P<environment>[^{}\n]*+)\} | [a-zA-Z]++ | . )
    | (?P<brace> [{}] )
    # As in TeX, a comment takes its line end with it, but leaves a blank line blank.
    | %++ (?P<comment>[^\n]*+) (?:\n[ \t]*+(?!\n))?""",
    re.VERBOSE | re.DOTALL,
)
_LISTINGS = re.compile(
    r"[BL]?[vV]erbatim\*?|lstlisting|minted|alltt|sage\w*|tikzpicture|tikzcd|(?:ps|pgf)?picture\*?"
    r"|asy|forest|circuitikz|algorithmic"
)
_VERB = re.compile(r"\*?(?:\[[^\]\n]*\])?(?:\{([^{}\n]*)\}|([^a-zA-Z\s])(.{0,200}?)\2)")
_OVERLAY = re.compile(r"<(?:[a-z]+[@:])?[-+\d.][-+\d,.|@a-z:() ]*+>")
_HAS_OVERLAYS = re.compile(
    r"begin.*|item|only|uncover|(?:in)?visible|alt|alert|onslide|emph|text..|(?:text)?color"
    r"|frametitle|includegraphics|note|structure"
)
_CONDITIONAL = re.compile(r"if(?!f$|thenelse$)[a-zA-Z]*")
_TAKES_AN_ARGUMENT = re.compile(r"(?:[}\]]|\\[a-zA-Z]+)%?\s*\Z")
_TAKES_BRANCHES = re.compile(r"\\[iI]f[a-zA-Z]++\s*+(?:\{(?:[^{}]|\{[^{}]*+\})*+\}\s*+)*+\Z")
_TITLE = re.compile(r"\\(?:sub)?title\b(?:\[[^\]]*\])?")
_TAKES_TERMS = re.compile(r"\\(?:(?P<two>[dtc]?(?:frac|binom))|pmod)(?![a-zA-Z])")
_GROUP_EDGES = ("begingroup", "endgroup")
_BARE_FILE = re.compile(r"[ \t]++([^\s{}\\%]++)")


def expand_maths(macros: Macros, source: Traced, name: str, line: int) -> Traced:
    """Expand the macros of a formula or a quote, which lies at `line` of the file `name`."""
    if not macros.commands and not DEFINERS.search(source.text):
        return source
    try:
        return Expansion(macros, None).run(source)
    except _Loop as loop:
        raise SourceError(name, line, loop.cause) from None


class _Loop(Exception):
    def __init__(self, name: str, offset: int) -> None:
        self.cause = f"the macro \\{name} expands without end, or to too much text"
        self.offset = offset


class Expansion:
    """Without a builder, only macros are expanded."""

    def __init__(self, macros: Macros, builder: "Builder | None") -> None:
        self.macros, self.builder = macros, builder
        self.ready: list[Node] = []
        self._out: list[Traced] = []
        self._conditions: list[bool] = []  # for each open `\if`, whether its value is known
        self._groups = 0  # that it has opened
        self._budget = 0
        self._has_ended = False

    def run(self, source: Traced) -> Traced:
        self._budget = _GROWTH * len(source) + 100_000
        try:
            self._expand(source, 0)
        except _Loop as loop:
            if self.builder:
                raise self.builder.error(loop.offset, loop.cause) from None
            raise
        finally:
            while self._groups:
                self._end_group()
        return Traced.join(self._out)

    def _expand(self, source: Traced, depth: int) -> None:
        done = at = 0
        while not self._has_ended and (token := _TOKEN.search(source.text, at)):
            if token["brace"]:
                self._brace(token)
                at = token.end()
                continue
            self._out.append(source[done : token.start()])
            name = token["name"] or ""
            is_edge = token["environment"] not in (None, "document") or name in _GROUP_EDGES
            if is_edge and name.startswith("begin"):
                self._begin_group("group")
            end = self._take(source, token, depth)
            if is_edge and name.startswith("end"):
                self._end_group()
            done, at = (token.start(), token.end()) if end is None else (end, end)
            if end is not None and self.builder:
                self.builder.hide(source[token.start() : end])
        if not self._has_ended:
            self._out.append(source[done:])
        elif self.builder:
            self.builder.hide(source[done:])

    def _brace(self, token: re.Match[str]) -> None:
        r"""The braces of an argument may be no group, as in `\iftoggle{a}{\def...}{}`."""
        if not self.builder:
            return
        if token["brace"] == "}":
            self._end_group()
        elif _TAKES_BRANCHES.search(token.string, max(token.start() - 300, 0), token.start()):
            self._begin_group("branch")
        else:
            before = token.string[max(token.start() - 30, 0) : token.start()]
            self._begin_group("braces" if _TAKES_AN_ARGUMENT.search(before) else "group")

    def _begin_group(self, kind: GroupKind) -> None:
        if self.builder:  # in MathJax, every definition is global
            self._groups += 1
            self.macros.begin_group(kind)

    def _end_group(self) -> None:
        if self._groups:
            self._groups -= 1
            self.macros.end_group()

    def _define(self, definer: str, source: Traced, start: int, end: int) -> int:
        is_global = source.text.endswith("\\global", 0, start) and definer == "def"
        before = self.macros.copy() if definer in ("edef", "xdef") else None
        name, end = self.macros.define("gdef" if is_global else definer, source.text, end)
        if before and (macro := self.macros.commands.get(name)):
            body = Expansion(before, None).run(
                Traced.standing_for(macro.body, source[start:end].region)
            )
            self.macros.commands[name] = replace(macro, body=body.text)
        return end

    def _take(self, source: Traced, token: re.Match[str], depth: int) -> int | None:
        """Deal with a token, and return where what it took ends. None leaves it as it is."""
        if token["name"] is None:
            if self.builder and not depth:
                whole = source[token.start() : token.end("comment")]
                self.builder.comment(whole, source.at(token, "comment"))
            return token.end() if self.builder else None
        name, start, end = token["name"].replace(" {", "{"), token.start(), token.end()
        if DEFINERS.fullmatch(name):
            return self._define(name, source, start, end)
        self.macros.meet(name, source, start, end)
        if self.builder and (taken := self._structure(self.builder, source, token)) is not None:
            return taken
        if (taken := self._conditional(source.text, name, start, end)) is not None:
            return taken
        overlay = _HAS_OVERLAYS.fullmatch(name) and _OVERLAY.match(source.text, end)
        is_theorem = box_kind(token["environment"] or "") == "theorem"
        macro = None if is_theorem else self.macros.named(name)
        if macro and (call := macro.call(source, start, overlay.end() if overlay else end)):
            self._budget -= len(call[0]) + 20
            if depth >= _DEEPEST or self._budget < 0:
                raise _Loop(name, source.starts[start])
            text = call[0]
            if text and _is_a_term(source.text, start):
                text = Traced.join([text[:1].spelled("{"), text, text[-1:].spelled("}")])
            if macro.is_final:
                self._out.append(text)
            else:
                self._expand(text, depth + 1)
            return call[1]
        if overlay:
            self._out += [source[start:end], source.at(overlay).spelled(" ")]
            return overlay.end()
        return None

    def _structure(self, builder: "Builder", source: Traced, token: re.Match[str]) -> int | None:
        name, environment, (start, end) = token["name"], token["environment"], token.span()
        if environment == "document" or name == "endinput":
            if name.startswith("begin"):
                builder.hide(source[:end])
                self._out[:] = self._titles()
                builder.settings += [title.region for title in self._out]
            self._has_ended = name.startswith("end")
            return end
        if environment in TABULARS and name.startswith("begin"):
            head = source[start : arguments(source.text, end, TABULARS[environment])[1]]
            if "$" in head.text:  # as in `>{$}r<{$}`, which opens no formula
                self._out.append(head.sub(re.compile(r"\$"), lambda _: " "))
                return start + len(head)
        if environment and name.startswith("begin"):
            is_hidden = environment in self.macros.hidden
            if not is_hidden and not _LISTINGS.fullmatch(environment):
                return None
            closer = f"\\end{{{environment}}}"
            stop = source.text.find(closer, end)
            whole = source[start : len(source) if stop < 0 else stop + len(closer)]
            if stop < 0:
                self._ready(Node("unread", *whole.region, whole.text, f"{closer} is missing"))
            elif not is_hidden:
                code = source[end:stop]
                self._ready(
                    Node("listing", *whole.region, code.text, environment, (*code.pieces(),))
                )
            self._end_group()
            return start + len(whole)
        if name in ("verb", "lstinline") and (verb := _VERB.match(source.text, end)):
            code, region = source.at(verb, 3 if verb[2] else 1), source[start : verb.end()].region
            self._ready(Node("code", *region, code.text, "", (*code.pieces(),)))
            return verb.end()
        if name in ("url", "href"):  # an address may hold a %
            end = group(source, end)[1]
            self._out.append(source[start:end].sub(re.compile(r"(?<!\\)[%$]"), lambda _: "_"))
            return end
        return self._input(builder, source, name, start, end)

    def _titles(self) -> list[Traced]:
        """All else before the document is hidden."""
        text = Traced.join(self._out)
        found = ((mark, argument(text.text, mark.end())) for mark in _TITLE.finditer(text.text))
        return [text[mark.start() : one.after] for mark, one in found if one]

    def _input(
        self, builder: "Builder", source: Traced, name: str, start: int, end: int
    ) -> int | None:
        if name in ("usepackage", "RequirePackage", "documentclass"):
            files, end = group(source, arguments(source.text, end, "[")[1])
            suffix = ".cls" if name == "documentclass" else ".sty"
            for file in files.split(","):  # the project's own give their macros
                builder.include(source[start:end], [file.strip() + suffix], "latex")
            return end
        folder = ""
        if name in ("import", "subimport"):
            folder, end = group(source, end + source.text.startswith("*", end))
        elif name not in ("input", "include", "subfile"):
            return None
        end += source.text.startswith("*", end)
        bare = _BARE_FILE.match(source.text, end)
        file, end = (bare[1], bare.end()) if bare else group(source, end)
        file = (
            Expansion(self.macros, None).run(Traced.of(f"{folder}/{file}" if folder else file)).text
        )
        names = [file] if file.endswith(".tex") else [f"{file}.tex", file]
        self._ready(builder.include(source[start:end], names, "latex"))
        return end

    def _ready(self, node: Node) -> None:
        mark = f"\\{READY}{{{len(self.ready)}}}"
        self._out.append(Traced.standing_for(mark, (node.start, node.end)))
        self.ready.append(node)

    def _conditional(self, text: str, name: str, start: int, end: int) -> int | None:
        """A conditional whose value is unknown stays in the text, where it is unread."""
        flags = self.macros.flags
        if flags.get(name) or name == "ifmmode":
            self._conditions.append(True)
            return end
        if flags.get(name) is False and (skipped := _skip_branch(text, end, flags)):
            self._conditions += [True] * (skipped["name"] == "else")
            return skipped.end()
        if _opens_conditional(text, name, end, flags):
            self._conditions.append(False)
            self._begin_group("branch")
        elif name == "else" and self._conditions and self._conditions[-1]:
            self._conditions.pop()
            skipped = _skip_branch(text, end, flags)
            return skipped.end() if skipped else None
        elif name in ("else", "or") and self._conditions and not self._conditions[-1]:
            self._end_group()
            self._begin_group("branch")
        elif name == "fi" and self._conditions:
            if self._conditions.pop():
                return end
            self._end_group()
        elif (flag := re.fullmatch("(.+)(true|false)", name)) and f"if{flag[1]}" in flags:
            is_global = text.endswith("\\global", 0, start)
            self.macros.set_flag(f"if{flag[1]}", flag[2] == "true", is_global)
            return end
        return None


def _is_a_term(text: str, at: int) -> bool:
    r"""Whether the macro here is an argument by itself, as in `\frac1\n`."""
    return any(
        one and one.start == at and one.end == one.after
        for taker in _TAKES_TERMS.finditer(text, max(at - 300, 0), at)
        for one in arguments(text, taker.end(), "tt" if taker["two"] else "t")[0]
    )


def _opens_conditional(text: str, name: str, end: int, flags: Container[str]) -> bool:
    r"""Those that take their branches in braces, such as `\iftoggle`, have no `\fi`."""
    return name in flags or bool(_CONDITIONAL.fullmatch(name) and not text.startswith("{", end))


def _skip_branch(text: str, at: int, flags: Container[str]) -> re.Match[str] | None:
    r"""The `\else` or `\fi` that ends a branch."""
    depth = 0
    for token in _TOKEN.finditer(text, at):
        name = token["name"] or ""
        if not depth and name in ("else", "fi"):
            return token
        depth += _opens_conditional(text, name, token.end(), flags) - (name == "fi")
    return None
