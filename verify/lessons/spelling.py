"""One spelling for each way of typing the same words or the same formula.

A formula becomes its tree of tokens, written out flat: every argument of a script or a command is
put between OPEN and CLOSE, and braces that group nothing are dropped.
"""

import html
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from verify.lessons.tex import ACCENTS, COMMANDS, DISPLAYS, LAYOUTS, SYMBOLS, arguments
from verify.lessons.traced import Traced

BREAK = "\n"  # white space that no number reaches across: the edge of a paragraph or of a cell
OPEN, CLOSE = "⦃", "⦄"
HOLE = "\uf8ff"  # stands for a `<<name>>` of a quote; a private-use character

# "prose" has been through a parser. "typed", as in a quote, may still hold any format's markup.
Mode = Literal["prose", "typed", "maths"]

_TOKEN = re.compile(
    rf"""
      (?P<plain> [a-zA-Z0-9]+(?![\u0300-\u036f]) (?:[ ][a-zA-Z0-9]+(?![\u0300-\u036f]))* )
    | (?P<space> (?:\s|\\\s)\s*+ )
    | (?P<delimiter> \$\$? | \\[()\[\]] | \\(?:begin|end)\{{{DISPLAYS}\}} )
    | (?P<nothing> \\(?:begin|end)\{{{LAYOUTS}\}} | \\(?:left|right)\. )
    | \\(?P<edge>begin|end)\{{(?P<environment>[^{{}}]*+)\}}
    | (?P<row> \\\\\*?(?:\[[-\d. ]++[a-z]{{2}}\])? )
    | \\(?P<accent>['`^"~=]|[Hcvur](?=\{{)) (?P<letter>[a-zA-Z]|\{{[a-zA-Z]\}})
    | \\(?P<command>[a-zA-Z]++)
    | (?P<stars> \*++ | _++ )
    | (?P<raised> [⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐ]++ ) | (?P<lowered> [₀-₉₊₋ₙᵢₖₘ]++ )
    | \\. | \{{[,.]\}} | ---? | [<>]= | '' | `` | ‘‘ | ’’ | .[\u0300-\u036f]*+
    """,
    re.VERBOSE | re.DOTALL,
)
_MARKUP = re.compile(
    r"""</?(?P<tag>a|b|i|u|em|strong|span|mark|code|kbd|small|var|sup|sub|m|c|term|alert|q
                 |(?P<block>br|img|p|div|center|details|summary|blockquote|[uo]l|li|h[1-6]|t[rdh]))
        (?:\s++[\w-]++=(?:"[^"<]*+"|'[^'<]*+'|[\w-]++))*+ \s*+/?>
    | (?P<entity> &\#?\w{1,30}; )""",
    re.VERBOSE,
)
_PROSE_ARGUMENT = re.compile(rf"[-−]?(?:\d++|[^\W\d_]++|{HOLE})")
_PRIME = re.compile(r"\s*(?:\\prime|\{(?:\s*\\prime)+\s*\})")
_ENDS_OPERAND = re.compile(rf"(?:[\d)}}{HOLE}]|\b[^\W\d_])\Z")
_STARTS_OPERAND = re.compile(rf"[\d(\\{HOLE}]|[^\W\d_]\b")
_FUNCTIONS = {  # how each is spelled, and the number of its arguments
    **dict.fromkeys(["frac", "dfrac", "tfrac", "nicefrac"], ("\\frac", 2)),
    **dict.fromkeys(["binom", "dbinom", "tbinom"], ("\\binom", 2)),
    **dict.fromkeys(["bar", "overline"], ("\\bar", 1)),
    **{name: (f"\\{name}", 1) for name in ("hat", "tilde", "vec", "dot")},
}
_FONTS = {"mathbb": "DOUBLE-STRUCK", "mathcal": "SCRIPT", "mathscr": "SCRIPT"}
_MATRICES = {"pmatrix": "()", "bmatrix": "[]", "vmatrix": "||"}
_DEEPEST = 100  # groups; deeper braces are spelled as they stand


@dataclass(frozen=True, eq=False)
class Spelled:
    text: str  # in lower case
    cased: str  # the same characters in their own case and, in a formula, their own alphabet
    maths: bytes  # 1 for each character of a formula
    starts: list[int]  # where each character came from, as in `Traced`
    ends: list[int]

    def __getitem__(self, at: slice) -> "Spelled":
        return Spelled(
            self.text[at], self.cased[at], self.maths[at], self.starts[at], self.ends[at]
        )


class Writer:
    """Collects spelled characters, with single spaces between words."""

    def __init__(self) -> None:
        self.cased: list[str] = []
        self.maths: list[int] = []
        self.starts: list[int] = []
        self.ends: list[int] = []

    def __len__(self) -> int:
        return len(self.cased)

    def put(self, text: str, start: int, end: int, maths: bool = False) -> None:
        for character in text:
            if character in " \n" and (not self.cased or self.cased[-1] in " \n"):
                if self.cased and character == BREAK:
                    self.cased[-1] = BREAK
                continue
            self.cased.append(character)
            self.maths.append(maths)
            self.starts.append(start)
            self.ends.append(end)

    def copy(self, words: Traced, maths: bytes) -> None:
        self.cased += words.text
        self.maths += maths
        self.starts += words.starts
        self.ends += words.ends

    def move(self, start: int, to: int) -> None:
        """Move the characters from `start` on back to the place `to`."""
        self.cased[to:] = self.cased[start:] + self.cased[to:start]
        for numbers in (self.maths, self.starts, self.ends):
            numbers[to:] = numbers[start:] + numbers[to:start]

    def done(self) -> Spelled:
        cased = "".join(self.cased).rstrip()
        size = len(cased)
        text = cased.translate({ord(c): _lower(c) for c in set(cased)})
        return Spelled(text, cased, bytes(self.maths[:size]), self.starts[:size], self.ends[:size])


def spell(text: str, mode: Mode, format: str = "text") -> Spelled:
    writer = Writer()
    write(writer, Traced.of(text), mode, format)
    return writer.done()


def write(writer: Writer, source: Traced, mode: Mode, format: str) -> None:
    _Speller(writer, source, mode, format).run(0, len(source))


class _Speller:
    def __init__(self, writer: Writer, source: Traced, mode: Mode, format: str) -> None:
        self.out, self.source, self.text, self.format = writer, source, source.text, format
        self.typed, self.maths = mode != "prose", mode == "maths"
        self.depth = 0
        self.emphasised = self.bracketed = False
        self.raised = (-1, -1)  # where the last superscript lies in the output

    def run(self, at: int, stop: int, grouped: bool = False) -> int:
        """Spell up to `stop` or, in a group, to its closing brace. Returns the place after it."""
        self.depth += 1
        while at < stop and not (grouped and self.text[at] == "}"):
            at = self._step(at, stop)
        self.depth -= 1
        return min(at + 1, stop)

    def _put(self, text: str, start: int, end: int) -> int:
        self.out.put(text, self.source.starts[start], self.source.ends[end - 1], self.maths)
        return end

    def _step(self, at: int, stop: int) -> int:
        if self.typed and not self.maths and (markup := _MARKUP.match(self.text, at, stop)):
            return self._markup(markup)
        token = _TOKEN.match(self.text, at, stop)
        assert token
        raw, end = token[0], token.end()
        match token.lastgroup:
            case "plain":
                self.out.copy(self.source[at:end], bytes([self.maths]) * len(raw))
                return end
            case "space":
                return self._put(self._space(raw), at, end)
            case "delimiter":
                return self._put(self._delimiter(raw, end), at, end)
            case "nothing":
                return end
            case "environment":
                brackets = _MATRICES.get(token["environment"], BREAK * 2)
                return self._put(brackets[token["edge"] == "end"], at, end)
            case "row":
                return self._put(BREAK, at, end)
            case "letter" if self.format == "markdown":  # an escape there, not an accent
                return self._put(_plain(raw[1]), at, at + 2)
            case "letter":
                return self._put(_plain(token["letter"].strip("{}") + ACCENTS[raw[1]]), at, end)
            case "command" if self.depth < _DEEPEST:
                return self._command(token["command"], at, end, stop)
            case "raised" | "lowered":
                sign = "^" if token.lastgroup == "raised" else "_"
                self._put(sign + OPEN, at, at + 1)
                for n in range(at, end):
                    self._put(_plain(unicodedata.normalize("NFKC", self.text[n])), n, n + 1)
                return self._put(CLOSE, end - 1, end)
            case "stars" if raw == "_" and (self.maths or self._is_operator(at, end)):
                return self._script(at, stop)
            case "stars":
                shown = self.maths or (raw == "*" and not self.typed)
                return self._put(raw if shown or self._is_operator(at, end) else "", at, end)
        if raw == "^":
            return self._script(at, stop)
        if raw == "√":
            return self._argument(self._put(raw, at, end), stop)
        if raw in ("{", "}") and self._braces_group(end):
            return self._group(at, stop) if raw == "{" else end
        return self._put(self._symbol(raw, at), at, end)

    def _markup(self, markup: re.Match[str]) -> int:
        closes = markup[0].startswith("</")
        if markup["entity"]:
            text = "".join(map(_plain, html.unescape(markup[0])))
        elif markup["tag"] in ("sup", "sub"):
            text = CLOSE if closes else {"sup": "^", "sub": "_"}[markup["tag"]] + OPEN
        else:
            text = BREAK if markup["block"] else "'" * (markup["tag"] == "q")
        return self._put(text, *markup.span())

    def _space(self, raw: str) -> str:
        if self.maths:  # a sign belongs to its number
            before = "".join(self.out.cased[-3:]).replace(" ", "")[-2:]
            return "" if re.fullmatch(rf"[(\[{{,=<>≤≥≠≡{OPEN}]?-", before) else " "
        is_break = raw.count("\n") > 1 or ("\t" in raw and "\n" not in raw)
        self.emphasised &= not is_break
        return BREAK if is_break else " "

    def _delimiter(self, raw: str, end: int) -> str:
        if raw == "\\[" and self.format == "markdown" and is_escaped_list(self.text, end):
            self.bracketed = True
            return "["
        if raw == "\\]" and self.bracketed:
            self.bracketed = False
            return "]"
        if self.typed:
            opens = raw in ("\\(", "\\[") or raw.startswith("\\begin")
            self.maths = not self.maths if raw[0] == "$" else opens
        return ""

    def _command(self, name: str, at: int, end: int, stop: int) -> int:
        if f"\\{name}" in SYMBOLS:
            text = SYMBOLS[f"\\{name}"]
            text = BREAK if self.maths and "quad" in name else text
            return self._put(text, at, end)
        if name in COMMANDS:
            return self._standard(name, at, end, stop)
        if name in _FONTS:
            first, (found,), end = len(self.out), *arguments(self.text[:stop], end, "t")
            self.run(*found[:2]) if found else None
            self.out.cased[first:] = [_in_font(c, _FONTS[name]) for c in self.out.cased[first:]]
            return end
        if name == "pmod":
            (found,), after = arguments(self.text[:stop], self._put(" (mod ", at, end), "t")
            self.run(*found[:2]) if found else None
            return self._put(")", after - 1, after)
        if name == "not" and self.text.startswith("=", end):
            return self._put("≠", at, end + 1)
        if name == "sqrt":
            (index,), after = arguments(self.text[:stop], self._put("√", at, end), "[")
            self.run(index.start - 1, after) if index else None
            return self._argument(after, stop)
        spelling, count = _FUNCTIONS.get(name, (f"\\{name}", 0))
        self._put(spelling, at, end)
        for _ in range(count):
            end = self._argument(end, stop, one_token=True)
        while not count and self.text.startswith("{", end, stop):
            if self.maths:
                end = self._argument(end, stop)
            else:  # a quote may begin or end in the words of an unknown command
                end = self.run(self._put("{", end, end + 1), stop, grouped=True)
                self._put("}" * (self.text[end - 1] == "}"), end - 1, end)
        return end

    def _standard(self, name: str, at: int, end: int, stop: int) -> int:
        role, spec = COMMANDS[name]
        if role == "reference":
            return self._argument(self._put(f"\\{name}", at, end), stop)
        if role == "item":
            return self._put(BREAK, at, end)
        before, after = _AROUND.get(role, ("", ""))
        self._put(before, at, end)
        _, end = arguments(self.text[:stop], end, spec.partition("t")[0])
        was_maths, first = self.maths, len(self.out)
        self.maths &= not re.match("text|[mh]box|emph", name)
        for letter in spec[spec.index("t") :] if "t" in spec else "":
            (found,), following = arguments(self.text[:stop], end, letter)
            if not found:  # a quote may stop inside an argument
                end += self.text.startswith("{", end, stop)
                continue
            if letter == "t" and role != "struck":
                self.run(found.start, found.end)
            end = following
        self.maths = was_maths
        return self._put(after if len(self.out) > first else "", end - 1, end)

    def _script(self, at: int, stop: int) -> int:
        if self.text[at] == "^" and (primes := _PRIME.match(self.text, at + 1, stop)):
            return self._put("'" * primes[0].count("\\"), at, primes.end())
        first, before = len(self.out), self.raised
        end = self._argument(self._put(self.text[at], at, at + 1), stop)
        if self.text[at] == "^":
            self.raised = (first, len(self.out))
        elif before[1] == first:  # `x^2_1` is `x_1^2`
            self.out.move(first, before[0])
        return end

    def _argument(self, at: int, stop: int, one_token: bool = False) -> int:
        one_token |= self.maths
        while one_token and at < stop and self.text[at].isspace():
            at += 1
        if at >= stop or self.depth >= _DEEPEST:
            return min(at + self.text.startswith("{", at), stop)
        word = None if one_token else _PROSE_ARGUMENT.match(self.text, at, stop)
        if not (one_token or word or self.text[at] in "{\\"):
            return at
        self._put(OPEN, at, at + 1)
        if self.text[at] == "{":
            end = self.run(at + 1, stop, grouped=True)
        elif self.text[at] == "\\":
            self.depth += 1
            end = self._step(at, stop)
            self.depth -= 1
        else:
            end = self.run(at, word.end() if word else at + 1)
        return self._put(CLOSE, end - 1, end)

    def _braces_group(self, end: int) -> bool:
        is_tex = self.maths or (self.typed and self.format == "latex")
        return self.depth < _DEEPEST and bool(is_tex or _SWITCH.match(self.text, end))

    def _group(self, at: int, stop: int) -> int:
        first = len(self.out)
        end = self.run(at + 1, stop, grouped=True)
        inside = "".join(self.out.cased[first:]).strip()
        has_script = self.text[end : end + 9].lstrip()[:1] in ("^", "_", "!")
        binds = self.maths and has_script and len(inside) > 1 and not inside.isdigit()
        if binds or re.search(r"\\(?:over|choose|atop)", inside):
            self._put(OPEN, at, at + 1)
            self.out.move(len(self.out) - 1, first)
            self._put(CLOSE, end - 1, end)
        return end

    def _symbol(self, raw: str, at: int) -> str:
        if raw in ("`", "``"):
            return "" if self.format in ("markdown", "notebook") else "'"
        if raw == "''":  # primes, or a closing quotation mark
            is_primed = self.maths or re.search(r"(?<![\w`'])[^\W\d]\Z", self.text[:at][-2:])
            return raw if is_primed and "``" not in self.text[:at] else "'"
        if raw == "\\-":  # a place to hyphenate in TeX, but an escaped minus in Markdown
            return "" if self.format == "latex" else "-"
        if raw == "\\!" and not self.maths and not self.text[at + 2 : at + 3].strip():
            return "!"
        if raw == "~":
            is_tie = self.text[at - 1 : at].strip("~ \n(") and self.text[at + 1 : at + 2] != "~"
            return " " if self.format == "latex" or self.maths or is_tie else raw
        if raw in ("&", "\\&"):
            return BREAK
        if raw not in SYMBOLS and len(raw) == 2 and raw[0] == "\\":
            raw = raw[1]
        if self.maths and raw == "--":
            return raw
        text = _plain(raw)
        return self._space(text) if text == " " else text

    def _is_operator(self, start: int, end: int) -> bool:
        """Tell `2*3`, `a * b`, the nimber `*2` and `x_1` from emphasis."""
        before, after = self.text[max(start - 2, 0) : start], self.text[end : end + 2]
        if self.text[start] == "_":
            return bool(
                re.search(rf"[\w)}}{HOLE}]\Z", before) and re.match(rf"[\w{{\\{HOLE}]", after)
            )
        if before[-1:].isspace() and after[:1].isspace():
            return True
        if is_product(before, after, self.emphasised):
            return True
        if self.text.count("*") == 1 and re.match(rf"[\d{HOLE}]", after):
            return True
        self.emphasised = not before[-1:].strip(" \t\n([")
        return False


_SWITCH = re.compile(r"\\(?:em|bf|it|bfseries|itshape|color)\b")
_AROUND = {
    "quoted": ("'", "'"),
    "aside": (" (", ")"),
    "raised": ("^" + OPEN, CLOSE),
    "lowered": ("_" + OPEN, CLOSE),
    **dict.fromkeys(["gap", "break", "heading", "paragraph"], (BREAK, BREAK)),
}
_ESCAPED_LIST = re.compile(r"[\w-][\w, +-]*+\\\]")


def is_escaped_list(text: str, at: int) -> bool:
    r"""Whether what follows Markdown's `\[` is a list, as opposed to a displayed formula."""
    return bool(_ESCAPED_LIST.match(text, at))


def is_product(before: str, after: str, emphasised: bool) -> bool:
    """Whether a star between these characters multiplies."""
    if not (_ENDS_OPERAND.search(before) and _STARTS_OPERAND.match(after)):
        return False
    return not emphasised or all(c.isdigit() or c == HOLE for c in (before[-1], after[0]))


def _plain(raw: str) -> str:
    if raw in SYMBOLS:
        return SYMBOLS[raw]
    if raw.isspace():
        return " "
    if len(raw) == 1 and re.search("DOUBLE-STRUCK|SCRIPT CAPITAL", unicodedata.name(raw, "")):
        return raw
    plain = unicodedata.normalize("NFKC", raw).replace("ß", "ss")
    if len(raw) == 1 and raw.isnumeric() and not raw.isdecimal():
        # Written out next to a digit, ½ or ① would turn into another number.
        plain = (" " if "⁄" in plain else "^" if raw.isdigit() else "") + plain
    return "".join(SYMBOLS.get(character, character) for character in plain)


def _lower(character: str) -> str:
    return unicodedata.normalize("NFKC", character).casefold()[0]


def _in_font(character: str, font: str) -> str:
    size = "CAPITAL" if character.isupper() else "SMALL"
    for block in ("MATHEMATICAL ", ""):
        try:
            return unicodedata.lookup(f"{block}{font} {size} {character.upper()}")
        except KeyError:
            continue
    return character
