"""Fold a lesson or a quote to its wording: what is left when the ways of typing it are gone."""

import html
import re
import unicodedata
from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from verify.lessons.latex import GROUP, MATHS, OPTION
from verify.lessons.layout import HIDDEN, Format, Region, hide

# White space that no number reaches across: the edge of a paragraph or of a table cell.
BREAK = "\n"

# fmt: off
_SPELLINGS = {
    "": r"\( \) \[ \] \! \/ \left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl "
        r"\biggr \displaystyle \textstyle \noindent \centering \xspace \relax \protect \small "
        r"\footnotesize \large \Large \nonumber \notag \boldmath $ "
        "\u00ad \u200b \u200c \u200d \u200e \u200f \u2060 \ufeff \ufe0f",
    " ": r"\, \; \: \quad \qquad \enspace \thinspace \space \newline",
    BREAK: r"& \& \item \par \tabularnewline",
    "'": "\" '' `` ‘‘ ’’ ‘ ’ ‚ “ ” „ « » ‹ › ´ ′",
    "-": r"-- − – ‐ ‑ ‒ \textminus \textendash", "—": r"--- \textemdash",
    "≤": r"<= \le \leq \leqslant ⩽", "≥": r">= \ge \geq \geqslant ⩾", "≠": r"\ne \neq",
    "<": r"\lt \textless", ">": r"\gt \textgreater", ",": "{,}", ".": "{.}", "/": "⁄",
    "×": r"\times", "·": r"\cdot ⋅", "√": r"\sqrt", "⊕": r"\oplus", "≡": r"\equiv",
    "∅": r"\emptyset \varnothing", "✓": r"\checkmark ✔ ✅", "✗": "✘ ❌",
    "...": r"\dots \ldots \cdots ⋯", "\\frac": r"\dfrac \tfrac",
    "[": r"\lbrack", "]": r"\rbrack", "⟨": r"\langle", "⟩": r"\rangle",
    **{name: f"\\{name}" for name in ("max", "min", "gcd", "log", "ln", "exp")},
    "mod": r"\mod \bmod",
}
_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303"}
# fmt: on
_SAME = {way: plain for plain, ways in _SPELLINGS.items() for way in ways.split(" ")}

_STYLE = (
    r"emph|text(?:bf|it|sl|sc|tt|rm|sf|up|normal)?|math(?:bf|it|rm|sf|tt)|boldsymbol|bm|underline"
    r"|mbox|boxed|ensuremath|num|operatorname|caption|thead|makecell|(?:sub)*section|paragraph"
    rf"|(?:textcolor|href){GROUP}|multicolumn{GROUP}{GROUP}"
)
_TAGS = (
    "a|b|i|u|em|strong|span|mark|code|kbd|small|var|sup|sub|br|img"
    "|p|div|center|details|summary|blockquote|ul|ol|li|h[1-6]|table|thead|tbody|tr|td|th"
)
_TOKEN = re.compile(
    rf"""
      (?P<plain> [a-zA-Z0-9]+(?![\u0300-\u036f]) (?:[ ][a-zA-Z0-9]+(?![\u0300-\u036f]))* )
    | (?P<space> (?:\s|\\\s)[\s\0]*+ )
    | (?P<markup> \0++ | \\(?:begin|end)\{{{MATHS}\}} | \\(?:left|right)\.
                | \\(?:label|index|color|cellcolor|[hv]space\*?|phantom){OPTION}{GROUP}
                | \\(?:em|bf|it|bfseries|itshape)\b )
    | (?P<gap> \\\\\*?(?:\[[-\d. ]++[a-z]{{2}}\])? | \\(?:begin|end)\{{[^{{}}]*+\}} )
    | (?P<style> \\(?:{_STYLE})\*?\s*+\{{ | \{{(?=\\(?:em|bf|it|bfseries|itshape|color)\b) )
    | (?P<quotes> \\enquote\{{ )
    | \\(?P<accent>['`^"~]) (?P<letter>[a-zA-Z]|\{{[a-zA-Z]\}})
    | (?P<brackets> \\\[ (?=[\w-][\w, +-]*+\\\]) )
    | </?(?P<tag>{_TAGS}) (?:\s++[\w-]++=(?:"[^"<]*+"|'[^'<]*+'|[\w-]++))*+ \s*+/?>
    | (?P<entity> &\#?\w{{1,30}}; )
    | (?P<emphasis> \*++ | _++ )
    | (?P<raised> [⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ]++ ) | (?P<lowered> [₀-₉]++ )
    | (?P<sign> (?<=[$(])[-−][ ]++ )
    | \\[a-zA-Z]++ | \\. | \{{[,.]\}} | ---? | [<>]= | '' | `` | ‘‘ | ’’ | .[\u0300-\u036f]*+
    """,
    re.VERBOSE | re.DOTALL,
)
_LINK = re.compile(
    r"""(?P<open>!?(?<!\\)\[) (?:[^\[\]]|\[[^\[\]]*+\])++
    (?P<close> \]\( (?:<[^<>\n]*+>|(?:[^\s()]|\([^\s()]*+\))*+) (?:\s++"[^"]*+")? \)
             | \]\[(?:[a-zA-Z][\w -]++)?\] )
    | \[\^[\w-]++\]:?""",
    re.VERBOSE,
)
_ENDS_OPERAND = re.compile(r"(?:[\d)}]|\b[^\W\d_])\Z")
_STARTS_OPERAND = re.compile(r"[\d(\\]|[^\W\d_]\b")


@dataclass(frozen=True, eq=False)
class Wording:
    """Folded text. Character `i` of it came from `starts[i]:ends[i]` of the original."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def origin(self, start: int, end: int) -> Region:
        return Region(self.starts[start], self.ends[end - 1])


def fold(visible: str, format: Format) -> Wording:
    """Lower case, single spaces, one spelling a symbol; no maths delimiters or emphasis."""
    if format == "markdown":
        links = _LINK.finditer(visible)
        parts = ((m.span("open"), m.span("close")) if m["open"] else (m.span(),) for m in links)
        visible = hide(visible, (part for link in parts for part in link))
    reader = _Reader(visible, format)
    pieces: list[str] = []
    starts, ends = array("i"), array("i")
    for token in _TOKEN.finditer(visible):
        start, end = token.span()
        if token.lastgroup == "plain":
            pieces.append(token[0].lower())
            starts.extend(range(start, end))
            ends.extend(range(start + 1, end + 1))
            continue
        for character in reader.read(token):
            if character in (" ", BREAK) and (not pieces or pieces[-1] in (" ", BREAK)):
                if pieces and character == BREAK:
                    pieces[-1] = BREAK
                continue
            pieces.append(character)
            starts.append(start)
            ends.append(end)
    return Wording("".join(pieces).rstrip(" " + BREAK), starts, ends)


class _Reader:
    """Says what each token stands for, remembering which brackets and emphasis are open."""

    def __init__(self, text: str, format: Format) -> None:
        self.text, self.format = text, format
        self.closers: list[str] = []  # what each open brace's partner stands for
        self.emphasised = False
        self.bracketed = False

    def read(self, token: re.Match[str]) -> str:
        raw = token[0]
        match token.lastgroup:
            case "space":
                is_break = raw.count("\n") > 1 or ("\t" in raw and "\n" not in raw)
                self.emphasised &= not is_break
                return BREAK if is_break else " "
            case "markup":
                return ""
            case "gap":
                return BREAK
            case "style" | "quotes":
                self.closers.append("'" if token["quotes"] else "")
                return self.closers[-1]
            case "letter" if self.format == "markdown":  # an escape there, not an accent
                return _spell(raw[1:])
            case "letter":
                return _spell(token["letter"].strip("{}") + _ACCENTS[token["accent"]])
            case "brackets":  # Markdown's escaped list, as opposed to display maths
                self.bracketed = self.format == "markdown"
                return "[" if self.bracketed else ""
            case "tag":
                return _tag(token["tag"], closing=raw.startswith("</"))
            case "entity":
                return "".join(map(_spell, html.unescape(raw)))
            case "emphasis":
                return raw if self._is_operator(*token.span()) else ""
            case "raised":
                return "^" + _spell(unicodedata.normalize("NFKC", raw))
            case "lowered":
                return "_" + unicodedata.normalize("NFKC", raw)
            case "sign":
                return "-"
        return self._symbol(raw, token.start())

    def _symbol(self, raw: str, at: int) -> str:
        if raw == "{":
            self.closers.append("}")
        elif raw == "}" and self.closers:
            return self.closers.pop()
        elif raw == "\\]" and self.bracketed:
            self.bracketed = False
            return "]"
        elif raw in ("`", "``"):
            return "" if self.format == "markdown" else "'"
        elif raw == "\\-":  # a place to hyphenate in TeX, but an escaped minus in Markdown
            return "" if self.format == "latex" else "-"
        elif raw == "\\!" and self.format == "markdown" and not self.text[at + 2 : at + 3].strip():
            return "!"
        elif raw == "~":
            is_tie = self.text[at - 1 : at].strip("~ \n(") and self.text[at + 1 : at + 2] != "~"
            return " " if self.format == "latex" or is_tie else raw
        elif raw not in _SAME and len(raw) == 2 and raw[0] == "\\" and not raw[1].isalpha():
            raw = raw[1]
        return _spell(raw)

    def _is_operator(self, start: int, end: int) -> bool:
        """Tell `2*3`, `a * b` and `x_1` from emphasis."""
        before, after = self.text[max(start - 2, 0) : start], self.text[end : end + 2]
        if self.text[start] == "_":
            return bool(re.search(r"[\w)}]\Z", before) and re.match(r"[\w{\\]", after))
        if before[-1:].isspace() and after[:1].isspace():
            return True
        if _ENDS_OPERAND.search(before) and _STARTS_OPERAND.match(after):
            between_digits = before[-1].isdigit() and after[0].isdigit()
            if between_digits or not self.emphasised:
                return True
        self.emphasised = not before[-1:].strip(f" \t\n([{HIDDEN}")
        return False


def _tag(name: str, closing: bool) -> str:
    if name in ("sup", "sub"):
        return "" if closing else {"sup": "^", "sub": "_"}[name]
    inline = ("a", "b", "i", "u", "em", "strong", "span", "mark", "code", "kbd", "small", "var")
    return "" if name in inline else BREAK


def _spell(raw: str) -> str:
    if raw in _SAME:
        return _SAME[raw]
    if raw.isspace():
        return " "
    plain = unicodedata.normalize("NFKC", raw).casefold()
    if len(raw) == 1 and raw.isnumeric() and not raw.isdecimal():
        # Written out next to a digit, ² or ½ would turn into another number.
        plain = (" " if "⁄" in plain else "^" if raw.isdigit() else "") + plain
    return "".join(_SAME.get(character, character) for character in plain)
