"""A LaTeX lesson as HTML: its words, maths, headings, lists and tables. No macro is expanded."""

import re
import unicodedata

from verify.report import mathml
from verify.report.sheet import Sheet

_DISPLAYS = r"(?:equation|displaymath|align|eqnarray|gather|multline)\*?"
_VERBATIMS = r"verbatim\*?|lstlisting"
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_OPTION = r"\[[^\[\]]*+\]"
_TOKEN = re.compile(
    rf"""
      (?P<unseen>%[^\r\n]*
        | \\(?:label|index|[vh]space\*?|cline|usepackage|documentclass|pagestyle|setlength
            |(?:re)?newcommand|newtheorem)(?![a-zA-Z])(?:{_OPTION}|{_GROUP})*
        | \\(?:href|textcolor){_GROUP} | \\multicolumn{_GROUP}{_GROUP} | \\[-/!])
    | \\begin\{{(?P<display>{_DISPLAYS})\}}(?P<tex>.*?)(?:\\end\{{(?P=display)\}}|\Z)
    | \\begin\{{(?P<verbatim>{_VERBATIMS})\}}(?P<code>.*?)(?:\\end\{{(?P=verbatim)\}}|\Z)
    | \\begin\{{(?P<table>tabular[x*]?|longtable)\}}(?:{_OPTION})?(?:{_GROUP}){{1,2}}
    | \\begin\{{(?P<begin>[a-zA-Z*]+)\}}(?:{_OPTION})?
    | \\end\{{(?P<end>[a-zA-Z*]+)\}}
    | (?P<newline>\\\\(?:{_OPTION})?)
    | (?P<formula>{mathml.IN_TEX})
    | \\(?P<accent>['`^"~])(?P<letter>[a-zA-Z]|\{{[a-zA-Z]\}})
    | \\(?P<command>[a-zA-Z]+)\*?(?P<argument>\{{)?
    | (?P<symbol>\\.|---?|``|''|~)
    | (?P<paragraph>\r?\n(?:[ \t]*\r?\n)+)
    | (?P<brace>[{{}}]) | (?P<cell>&)
    """,
    re.VERBOSE | re.DOTALL,
)
_BODY = re.compile(r"^[ \t]*\\begin\{document\}", re.MULTILINE)
_WRAPPERS = {
    **dict.fromkeys(["title", "chapter", "section"], "h4"),
    **dict.fromkeys(["subsection", "subsubsection"], "h5"),
    **dict.fromkeys(["emph", "textit", "textsl"], "em"),
    **dict.fromkeys(["textbf", "paragraph"], "strong"),
    **dict.fromkeys(["texttt", "url", "ref", "eqref", "cite", "includegraphics"], "code"),
    **dict.fromkeys(["footnote", "caption"], "small"),
    "underline": "u",
}
_LISTS = {"itemize": "ul", "description": "ul", "enumerate": "ol"}
_UNTITLED = {"document", "center", "table", "figure", "flushleft", "minipage", "quote"}
_SYMBOLS = {"--": "–", "---": "—", "``": "“", "''": "”", "~": "\xa0", "\\,": " ", "\\;": " "}
_WORDS = {"dots": "…", "ldots": "…", "LaTeX": "LaTeX", "TeX": "TeX", "quad": " ", "qed": "□"}
_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303"}
_DEEPEST = 50


def write(sheet: Sheet) -> None:
    body = _BODY.search(sheet.source)
    writer, start = _Writer(sheet), body.end() if body else 0
    for token in _TOKEN.finditer(sheet.source, start):
        writer.text(start, token.start())
        writer.token(token)
        start = token.end()
    writer.text(start, len(sheet.source))
    writer.close_to(0)


class _Writer:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.open: list[tuple[str, str]] = []  # what opened each group, and its HTML tag if any

    def text(self, start: int, end: int) -> None:
        if self.sheet.source[start:end].strip():
            self._enter_cell()
        if not self._inside("table"):
            self.sheet.text(start, end)

    def token(self, token: re.Match[str]) -> None:
        if token["unseen"]:
            return
        if token["end"] or token["brace"] == "}":
            self._close(token["end"] or "{")
        elif token["command"]:
            self._command(token)
        elif token["paragraph"]:
            self.sheet.tag("" if self._inside("table") else '<span class="gap"></span>')
        elif token["newline"]:
            self.sheet.tag("" if self._close("row") else "<br>")
        else:
            self._enter_cell()
            self._content(token)

    def close_to(self, depth: int) -> None:
        while len(self.open) > depth:
            _, tag = self.open.pop()
            if tag == "table":
                self.sheet.close_table()
            elif tag:
                self.sheet.tag(f"</{tag}>")

    def _content(self, token: re.Match[str]) -> None:
        sheet, span = self.sheet, token.span()
        if token["formula"]:
            sheet.whole(mathml.delimited(token[0]), *span)
        elif token["display"]:
            tex = token["tex"]
            if "\\\\" in tex and not token["display"].startswith(("equation", "displaymath")):
                tex = rf"\begin{{align*}}{tex}\end{{align*}}"
            sheet.whole(mathml.formula(tex, display=True), *span)
        elif token["verbatim"]:
            sheet.tag("<pre>")
            sheet.text(*token.span("code"))
            sheet.tag("</pre>")
        elif token["table"]:
            self._open(token["table"], "table")
        elif name := token["begin"]:
            self._open(name, _LISTS.get(name, "div"))
            if name not in _LISTS and name not in _UNTITLED:
                sheet.tag(f"<strong>{name.rstrip('*').capitalize()}.</strong> ")
        elif token["brace"]:
            self._open("{", "")
        elif token["cell"] and self._close("cell"):
            self._open("cell", "td")
        elif token["accent"]:
            letter = token["letter"].strip("{}") + _ACCENTS[token["accent"]]
            sheet.symbol(unicodedata.normalize("NFC", letter), *span)
        else:
            sheet.symbol(_SYMBOLS.get(token[0], token[0][-1]), *span)

    def _command(self, token: re.Match[str]) -> None:
        name = token["command"]
        if name == "item":
            if self._inside("li"):
                self._close("item")
            self._open("item", "li")
        elif name in _WORDS:
            self._enter_cell()
            self.sheet.symbol(_WORDS[name], *token.span())
        if token["argument"]:
            self._enter_cell()
            self._open("{", _WRAPPERS.get(name, ""))

    def _inside(self, tag: str) -> bool:
        return bool(self.open) and self.open[-1][1] == tag

    def _enter_cell(self) -> None:
        """Start a row only when it has content: rules and a final line break make none."""
        if self._inside("table"):
            self._open("row", "tr")
            self._open("cell", "td")

    def _open(self, opener: str, tag: str) -> None:
        if len(self.open) >= _DEEPEST:
            return
        self.open.append((opener, tag))
        if tag == "table":
            self.sheet.open_table()
        elif tag:
            self.sheet.tag(f"<{tag}>")

    def _close(self, opener: str) -> bool:
        """Close the innermost such group and all that is open in it; False if there is none."""
        for depth in reversed(range(len(self.open))):
            if self.open[depth][0] == opener:
                self.close_to(depth)
                return True
        return False
