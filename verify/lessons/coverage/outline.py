"""A sentence with a capital for each piece of mathematics, so that patterns can see its grammar.

| C | a relation between numbers alone | R | any other relation | T | a term with an operation |
| N | a number | V | a variable, or any other formula | «...» | emphasis |
"""

import re
from collections.abc import Sequence

from verify.lessons.numbers import NUMERALS
from verify.lessons.spelled import CLOSE, OPEN, Spelled
from verify.lessons.traced import Region

_SIGNS = "=<>≤≥≠≡≈∈∉⊂⊆∤"
_RELATION = re.compile(rf"[{_SIGNS}⇔]|.⇒|\w ?\| ?\w[^|]*$")
_OPERATION = re.compile(r"[-+×·/^√⊕∑∏!]|\\(?:frac|binom)|mod\b|\d[a-z]|\bo ?\(")
_SCRIPT = re.compile(rf"_{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}")
_FIGURES = rf"[-+×·*/^⊕√!(){OPEN}{CLOSE}\d ]"
_CALCULATION = re.compile(
    rf"(?:^|[{_SIGNS},\n]){_FIGURES}*\d{_FIGURES}*[{_SIGNS}]{_FIGURES}*\d{_FIGURES}*(?:[{_SIGNS},.\n]|$)"
)
_REFERENCE = re.compile(
    rf"\\(?:[a-z]*ref|url){OPEN}[^{CLOSE}]*{CLOSE}|https?://\S*"
    r"|\[\d+(?:, ?pp?\. ?[\d-]+)?\](?=\.?$)"
    r"|\b(?:case|chapter|corollary|definition|equation|example|exercise|figure|fig\.|lemma|lesson"
    r"|page|part|problem|proposition|question|rule|section|step|table|theorem)s?"
    r" \(?\d+(?:\.\d+)*"
    r"|\b[01]-(?:index|based)\w*"
)
_YEAR = re.compile(
    r"\b(?:in|since|around) (?:1[4-9]|20)\d\d\b(?! [a-z]+s\b)|\((?:1[4-9]|20)\d\d(?:-\d{4})?\)"
    r"|\b(?:\d+th|\w+teenth|twentieth).century|\b(?:1[4-9]|20)\d0s\b"
)
# A formula in running text, such as "2n + 1 = 7".
_OPERAND = rf"[-(√{OPEN}]{{0,9}}+(?:\\frac{OPEN})?(?:\d++[a-z]?|[a-z])(?![a-z'])[)!{CLOSE}]*+"
_TYPED = re.compile(
    rf"(?<![\w'])(?:{_OPERAND}(?: ?[-+×·*/^⊕_{OPEN}{_SIGNS}] ?{_OPERAND})++|√{_OPERAND})"
)
_IN_WORDS = re.compile(r"N (?:(?:plus|minus|times|divided by) N|squared|cubed)\b")
_MORE_THAN_WORDS = re.compile(r"[^a-zA-Z .,;:?!'()«»]|century")
_AFTER_ONE = (" more", " less", " plus", " minus", " times")


def outline(sentence: Spelled, emphases: Sequence[Region]) -> str:
    text, parts, done = sentence.text, [], 0
    marks = [(*found.span(), "") for found in re.finditer(b"[^\0]+", sentence.maths)]
    marks += [(at, at, mark) for place in emphases for at, mark in zip(place, "«»", strict=True)]
    for start, end, mark in sorted(marks):
        if start >= done:
            formula = text[start:end].rstrip(" .,;\n")
            parts += [text[done:start], mark or (formula and _capital(formula))]
            done = start + len(formula)
    words = "".join(parts) + text[done:]
    if _MORE_THAN_WORDS.search(words):
        words = _YEAR.sub("year", _REFERENCE.sub("it", words))
        words = _TYPED.sub(lambda found: _capital(found[0]), words)
        words = re.sub(rf"(?<=[\w)]) ?[{_SIGNS}] ?", " R ", words)
    words = _IN_WORDS.sub("T", NUMERALS.sub(_number, words))
    words = re.sub(r"(?<=[a-z])(?=[RCTV])|(?<=[RCTV])(?=[a-z]{3})", " ", words)
    return " ".join(words.split()).strip(" ')□")


def _number(numeral: re.Match[str]) -> str:
    """Alone, "one" is more often a pronoun; and "html5" is a name."""
    text, (start, end) = numeral.string, numeral.span()
    is_pronoun = numeral[0] == "one" and not text.startswith(_AFTER_ONE, end)
    return numeral[0] if is_pronoun or text[start - 1 : start].islower() else "N"


def _capital(formula: str) -> str:
    bare = _SCRIPT.sub("", formula)
    if _RELATION.search(bare):
        return "C" if _CALCULATION.search(bare) else "R"
    if _OPERATION.search(bare.lstrip("-")):
        return "T"
    return "N" if re.search(r"\d", bare) and not re.search(r"[^\W\d]", bare) else "V"
