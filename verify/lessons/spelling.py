"""One spelling for each way of typing the same words or the same formula.

A formula becomes its tree of tokens, written out flat: every argument of a script or a command is
put between OPEN and CLOSE, and braces that group nothing are dropped.
"""

import html
import re
import unicodedata
from functools import lru_cache
from typing import Literal

from verify.lessons.spelled import BRACED_COMMA, BREAK, CLOSE, HOLE, OPEN, Spelled, Writer
from verify.lessons.symbols import LOWERED, RAISED, in_font, is_escaped_list, is_product, plain
from verify.lessons.tex import ACCENTS, COMMANDS, DISPLAYS, LAYOUTS, SYMBOLS, arguments
from verify.lessons.traced import Traced

# "prose" has been through a parser. "typed", as in a quote, may still hold any format's markup.
Mode = Literal["prose", "typed", "maths"]

_PLAIN = r"[a-zA-Z0-9.,;:?!()+=/]+(?![\u0300-\u036f])"  # each is its own spelling
_TOKEN = re.compile(
    rf"""
      (?P<plain> {_PLAIN} (?:[ ]{_PLAIN})* )
    | (?P<space> (?:\s|\\\s)\s*+ )
    | (?P<delimiter> \$\$? | \\[()\[\]] | \\(?:begin|end)\{{{DISPLAYS}\}} )
    | (?P<nothing> \\(?:begin|end)\{{{LAYOUTS}\}} | \\(?:left|right)\. )
    | \\(?P<edge>begin|end)\{{(?P<environment>[^{{}}]*+)\}}
    | (?P<row> \\\\\*?(?:\[[-\d. ]++[a-z]{{2}}\])? )
    | \\(?P<accent>['`^"~=]|[Hcvur](?=\{{)) (?P<letter>[a-zA-Z]|\{{[a-zA-Z]\}})
    | \\(?P<command>[a-zA-Z]++)
    | (?P<stars> \*++ | _++ )
    | (?:ˢᵗ|ⁿᵈ|ʳᵈ|ᵗʰ)(?!{RAISED})  # the ending of an ordinal is no power
    | (?P<raised> {RAISED}++ ) | (?P<lowered> {LOWERED}++ )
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
_FUNCTIONS = {  # how each is spelled, and the number of its arguments
    **dict.fromkeys(["frac", "dfrac", "tfrac", "nicefrac"], ("\\frac", 2)),
    **dict.fromkeys(["binom", "dbinom", "tbinom"], ("\\binom", 2)),
    **dict.fromkeys(["bar", "overline"], ("\\bar", 1)),
    **{name: (f"\\{name}", 1) for name in ("hat", "tilde", "vec", "dot")},
}
_FONTS = {"mathbb": "DOUBLE-STRUCK", "mathcal": "SCRIPT", "mathscr": "SCRIPT"}
_MATRICES = {"pmatrix": "()", "bmatrix": "[]", "vmatrix": "||"}
_SWITCH = re.compile(r"\\(?:em|bf|it|bfseries|itshape|color)\b")
_AROUND = {
    "quoted": ("'", "'"),
    "aside": (" (", ")"),
    "raised": ("^" + OPEN, CLOSE),
    "lowered": ("_" + OPEN, CLOSE),
    **dict.fromkeys(["gap", "break", "heading", "paragraph"], (BREAK, BREAK)),
}
_DEEPEST = 100  # groups; deeper braces are spelled as they stand


@lru_cache(maxsize=4096)  # a lesson repeats its formulas
def spell(text: str, mode: Mode, format: str = "text") -> Spelled:
    writer = Writer()
    write(writer, Traced.of(text), mode, format)
    return writer.done()


def write(writer: Writer, source: Traced, mode: Mode, format: str) -> None:
    if source.text:
        _Speller(writer, source, mode, format).run(0, len(source.text))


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
                return self._put(plain(raw[1]), at, at + 2)
            case "letter":
                return self._put(plain(token["letter"].strip("{}") + ACCENTS[raw[1]]), at, end)
            case "command" if self.depth < _DEEPEST:
                return self._command(token["command"], at, end, stop)
            case "raised" | "lowered":
                sign = "^" if token.lastgroup == "raised" else "_"
                self._put(sign + OPEN, at, at + 1)
                for n in range(at, end):
                    self._put(plain(unicodedata.normalize("NFKC", self.text[n])), n, n + 1)
                return self._put(CLOSE, end - 1, end)
            case "stars" if raw == "_" and (self.maths or self._is_operator(at, end)):
                return self._script(at, stop)
            case "stars":
                shown = self.maths or (raw == "*" and not self.typed)
                return self._put(raw if shown or self._is_operator(at, end) else "", at, end)
        if raw == "{,}" and self.maths:
            self.out.put(",", *self.source[at:end].region, BRACED_COMMA)
            return end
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
            text = "".join(map(plain, html.unescape(markup[0])))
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
            self.out.cased[first:] = [in_font(c, _FONTS[name]) for c in self.out.cased[first:]]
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
        text = plain(raw)
        if self.out.cased[-1:] == ["-"] and raw.isnumeric():  # the sign of −½
            text = text.lstrip()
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
        joins = re.search(r"[\w)!]\Z", before) and re.match(r"-?\w", after)
        if joins and not self.emphasised and self.text.find(self.text[start:end], end) < 0:
            return True  # nothing closes the stars of `2**-n` or `rows**2`
        if self.text.count("*") == 1 and re.match(rf"[\d{HOLE}]", after):
            return True
        self.emphasised = not before[-1:].strip(" \t\n([")
        return False
