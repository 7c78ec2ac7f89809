"""The text of a formula to tokens, with one spelling for each symbol."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from verify.frozen import frozen
from verify.lessons.formulas.notation import Role, Unreadable
from verify.lessons.symbols import FOREIGN, LOWERED, RAISED

ORDERS = ("=", "≠", "<", "≤", ">", "≥")
RELATIONS = (*ORDERS, "≡", "≢", "∣", "∤", "∈", "∉")
CONNECTIVES = ("and", "or", "⇒", "⇔")
STANDARD = ("gcd", "lcm", "min", "max", "abs", "floor", "ceil", "sqrt")
EDGE = "edge"  # stands before the first token and after the last

# fmt: off
_SPELLINGS = {
    "+": "+", "-": "- − –", "·": r"· ⋅ × * ∗ \cdot \times \ast", "/": r"/ ÷ ∕ \div",
    "^": "^", "_": "_", "!": "!", "'": "' ′", ",": ",", ".": ". ;", "⊕": r"⊕ \oplus",
    "=": "= ==", "≠": r"≠ \ne \neq \not=", "<": r"< \lt", ">": r"> \gt",
    "≤": r"≤ ⩽ ≦ <= \le \leq \leqslant \leqq", "≥": r"≥ ⩾ ≧ >= \ge \geq \geqslant \geqq",
    "≡": r"≡ \equiv", "≢": r"≢ \not\equiv \nequiv", "∣": r"∣ \mid", "∤": r"∤ \nmid \not\mid \not|",
    "∈": r"∈ \in", "∉": r"∉ \notin \not\in", "and": r"∧ \land \wedge", "or": r"∨ \lor \vee",
    "⇒": r"⇒ ⟹ \implies \Rightarrow \Longrightarrow",
    "⇔": r"⇔ ⟺ \iff \Leftrightarrow \Longleftrightarrow",
    "(": "(", ")": ")", "[": r"[ \lbrack", "]": r"] \rbrack", "{": "{", "}": "}",
    "\\{": r"\{ \lbrace", "\\}": r"\} \rbrace", "|": r"| \vert", "\\lvert": r"\lvert",
    "\\rvert": r"\rvert", "⌊": r"⌊ \lfloor", "⌋": r"⌋ \rfloor", "⌈": r"⌈ \lceil", "⌉": r"⌉ \rceil",
    "frac": r"\frac \dfrac \tfrac \cfrac", "binom": r"\binom \dbinom \tbinom", "√": r"√ \sqrt",
    "over": r"\over", "choose": r"\choose", "∑": r"∑ \sum", "∏": r"∏ \prod",
    "bmod": r"\bmod", "mod": r"\mod", "pmod": r"\pmod",
    "gap": r"& \quad \qquad", "break": r"\\",
    **{name: f"\\{name}" for name in ("gcd", "lcm", "min", "max")},
}
_WORDS = {
    **{word: word for word in (*STANDARD, "and", "or", "mod")},
    "modulo": "mod", "xor": "⊕", "XOR": "⊕", "iff": "⇔",
}
# Running text that happens to be spelt with a claim's letters is not their product.
_ENGLISH = frozenset((
    "am", "an", "as", "at", "be", "by", "if", "in", "is", "it", "no", "of", "on", "so", "to",
    "all", "any", "are", "but", "for", "not", "odd", "one", "the", "two",
))
# fmt: on
_SYMBOLS = {way: symbol for symbol, ways in _SPELLINGS.items() for way in ways.split()}
_PLAIN_SYMBOLS = {"{": "\\{", "}": "\\}", "%": "bmod", "**": "^"}
_LETTER = "A-Za-zΑ-Ωα-ωϕϵ"
_THIN = r"(?:\\,|\{,\}|[\u2009\u202f])"
_TOKEN = re.compile(
    rf"""
      (?P<wide> \s* (?:(?:~|\\[;:\s])\s*){{3,}} )
    | (?P<space> (?: \s | \\[,;:!\s] | \\label\{{[^{{}}]*\}}
        | \\tag\*?\{{ (?![^{{}}]*mod) [^{{}}\s=<>]* \}}
        | \\(?:(?:display|text)style|(?:no)?limits|nonumber|notag|thinspace)(?![a-zA-Z])
        | \\(?:begin|end)\{{(?:equation|align|aligned|split|gather|gathered)\*?\}} )+ )
    | (?P<number> [1-9][0-9]{{0,2}}(?:{_THIN}[0-9]{{3}})+(?![0-9]) | [0-9]+(?:\.[0-9]+)? )
    | (?P<word> [{_LETTER}][{_LETTER}0-9_]* )
    | \\(?:text(?:rm|it|normal)?|math(?:rm|it)|operatorname|mbox) \s*
      \{{(?P<text> (?:[^{{}}]|\{{[^{{}}]*+\}})*+ )\}}
    | \\(?:left|[bB]igg?l) \s* (?P<left>\||\\vert(?![a-zA-Z]))
    | \\(?:right|[bB]igg?r) \s* (?P<right>\||\\vert(?![a-zA-Z]))
    | (?P<size> \\(?:left|right|[bB]igg?[lr]?)(?![a-zA-Z]|\s*[.<>]) )
    | (?P<raised> {RAISED}+ ) | (?P<lowered> {LOWERED}+ )
    | (?P<fraction> [¼-¾⅐-⅞] )
    | (?P<dots> \.\.\. | […⋯] | \\[lc]?dots[a-z]? )
    | (?P<symbol> \\not\s*(?:[=|]|\\[a-zA-Z]+) | \\[a-zA-Z]+ | \\. | [<>=!]= | \*\* | . )
    """,
    re.VERBOSE | re.DOTALL,
)
_MAY_LIST = re.compile(r"≡|≢|equiv|\\lbra|(?<!\\text)\{|[(\[]")  # there a comma may part two items
_COMMAS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?!,?[0-9])")


@frozen
class Token:
    kind: str  # "number", "name", or the symbol
    text: str  # the digits, the name in the claim, or the symbol as it was typed
    spaced: bool = False  # white space comes before it
    tex: bool = True  # TeX raises one character, and running text a whole number or bracket
    grouped: bool = False  # it starts a `\text{...}` that holds more than one token or digit


def tokens(text: str, tex: bool, role: Role) -> list[Token]:
    """The tokens of a whole formula, between two of kind `EDGE`."""
    if not _MAY_LIST.search(text):
        text = _COMMAS.sub(lambda number: number[0].replace(",", ""), text)
    found = list(_scan(text, tex or bool(re.search(r"\\[a-zA-Z]", text)), role))
    while found and found[-1].kind in (",", ".", "gap", "break"):
        found.pop()
    edge = Token(EDGE, "")
    return _with_divides(_without_layout([edge, *found, edge]))


def _scan(text: str, tex: bool, role: Role, prose: bool = False) -> Iterator[Token]:
    at, spaced, script_braces = 0, False, 0
    while found := _TOKEN.match(text, at):
        raw, kind, at = found[0], found.lastgroup, found.end()
        made: list[Token] = []
        if raw == "~" and tex:
            kind = "space"
        elif kind == "wide":
            made = [Token("gap", raw)] if tex else [_symbol(raw, tex, role)]
        elif kind == "number":
            made = [_number(raw)]
        elif kind == "word":
            made, length = _word(raw, tex, role, prose)
            at = found.start() + length
        elif kind == "text":
            words = found["text"].replace("\\_", "_").replace("if and only if", "iff")
            made = list(_scan(words, False, role, prose=True)) or [Token("gap", raw)]
            is_long = len(made) > 1 or (made[0].kind == "number" and len(made[0].text) > 1)
            made[0] = replace(made[0], grouped=is_long)
        elif kind in ("left", "right"):
            made = [Token(f"\\{kind[0]}vert", raw)]
        elif kind == "raised" and text.startswith("√", at):
            raise Unreadable(f"`{raw}√` may be a power or the degree of the root; write `·`")
        elif kind in ("raised", "lowered"):
            small = _scan(unicodedata.normalize("NFKC", raw), True, role)
            made = [Token("^" if kind == "raised" else "_", raw), *_braced(*small)]
        elif kind == "fraction":
            top, bottom = map(_number, unicodedata.normalize("NFKC", raw).split("⁄"))
            made = [Token("frac", raw), *_braced(top), *_braced(bottom)]
        elif kind == "dots":
            raise Unreadable("dots leave the terms to be guessed; write `\\sum` or `\\prod`")
        elif raw == "!=":
            made = _exclaimed(spaced, tex)
        elif raw == "%" and not spaced and text.startswith(" ", at):
            raise Unreadable("`%` may be a percentage or a remainder; write `mod`")
        elif raw == "^" and not tex and spaced:
            raise Unreadable("`a ^ b` may be a power or a nim-sum; write `a^b` or `a ⊕ b`")
        elif (raw == "{" and text[: at - 1].endswith(("^", "_"))) or (raw == "}" and script_braces):
            script_braces += 1 if raw == "{" else -1  # `2^{n}` is written in running text too
            made = [Token(raw, raw)]
        elif kind == "symbol":
            made = [_symbol(raw, tex, role)]
        for n, token in enumerate(made):
            yield replace(token, spaced=token.spaced or (spaced and not n), tex=tex and token.tex)
        spaced = kind == "space" or (spaced and not made)


def _braced(*inside: Token) -> list[Token]:
    return [Token("{", "{"), *inside, Token("}", "}")]


def _number(raw: str) -> Token:
    if re.fullmatch(r"[1-9][0-9]{0,2}\.000", raw):
        raise Unreadable(f"`{raw}` is a decimal in some countries, and thousands in others")
    return Token("number", re.sub(_THIN, "", raw))


def _exclaimed(spaced: bool, tex: bool) -> list[Token]:
    if tex == spaced:
        raise Unreadable("`!=` may be `≠`, or a factorial and `=`; write `≠` or `n! = ...`")
    return [Token("!", "!"), Token("=", "=")] if tex else [Token("≠", "!=")]


def _word(raw: str, tex: bool, role: Role, prose: bool) -> tuple[list[Token], int]:
    """The tokens that start a run of letters, digits and underscores, and their length."""
    letters = re.split(r"[0-9_]", raw)[0]
    if letters in _WORDS and (raw == letters or not role(raw)):
        return [Token(_WORDS[letters], letters)], len(letters)
    for name in (raw, letters):
        if len(name) > 1 and role(name):
            if not prose and all(map(role, name)):
                raise Unreadable(f"`{name}` may be one name, or the product of its letters")
            return [Token("name", name)], len(name)
    if len(letters) > 1 and (prose or (not tex and letters in _ENGLISH)):
        raise Unreadable(f"the word `{letters}` is not part of a formula, nor a definition")
    if len(letters) > 3 and not all(map(role, letters)):
        raise Unreadable(f"`{letters}` is neither a parameter of the claim nor a definition")
    return [Token("name", _greek(letter, role)) for letter in letters], len(letters)


def _greek(letter: str, role: Role) -> str:
    """A claim may call the letter α `α` or `alpha`."""
    letter = unicodedata.normalize("NFKC", letter)
    spelt = unicodedata.name(letter).split()[-1].lower()
    spelt = spelt.title() if letter.isupper() else spelt
    return spelt if not role(letter) and role(spelt) else letter


def _symbol(raw: str, tex: bool, role: Role) -> Token:
    typed = "".join(raw.split())
    if not tex and typed in _PLAIN_SYMBOLS:
        return Token(_PLAIN_SYMBOLS[typed], raw)
    if typed in _SYMBOLS and (tex or typed != "&"):
        return Token(_SYMBOLS[typed], raw)
    if raw == FOREIGN:
        raise Unreadable("it holds a picture, a footnote, or markup that is not read")
    if not re.fullmatch(r"\\[a-zA-Z]+", raw):
        raise Unreadable(f"`{raw}` has no meaning in a formula")
    name = raw[1:].removeprefix("var")
    case = "CAPITAL" if name[:1].isupper() else "SMALL"
    try:
        letter = unicodedata.lookup(f"GREEK {case} LETTER {name.replace('lambda', 'lamda')}")
    except KeyError:
        if role(raw[1:]) != "function":
            cause = f"`{raw}` is not known; if it is a function, define `{raw[1:]}`"
            raise Unreadable(cause) from None
        return Token("name", raw[1:])
    return Token("name", _greek(letter, role))


def _without_layout(found: list[Token]) -> list[Token]:
    """A wide space or a new line may part two formulas, so it must not vanish between terms."""
    kept: list[Token] = []
    layout: set[str] = set()
    for n, token in enumerate(found):
        if token.kind in ("gap", "break"):
            layout.add(token.kind)
            continue
        joins = (*RELATIONS, *CONNECTIVES, EDGE)
        opens_modulus = token.kind == "(" and found[n + 1].kind in ("mod", "bmod")
        if layout and not (
            token.kind in (*joins, "mod", "pmod") or opens_modulus or kept[-1].kind in joins
        ):
            raise Unreadable("a wide space or a new line parts it; a <<name>> reads one formula")
        layout.clear()
        kept.append(token)
    return kept


def _with_divides(found: list[Token]) -> list[Token]:
    """A bar with no partner, or in `\\sum_{d|n}`, says that one number divides another."""
    kinds = [token.kind for token in found]
    bars = [n for n, kind in enumerate(kinds) if kind == "|"]
    under = [n for n in bars if kinds[max(n - 4, 0) : n] in ([op, "_", "{", "name"] for op in "∑∏")]
    others = [n for n in bars if n not in under]
    for n in under + (others if len(others) == 1 else []):
        found[n] = replace(found[n], kind="∣")
    return found
