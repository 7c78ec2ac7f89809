"""Numbers as lessons write them, in folded wording."""

import re
from fractions import Fraction
from functools import lru_cache

from verify.lessons.spelled import CLOSE, OPEN

DIGITS_LIMIT = 4_000

# fmt: off
SMALL = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
ORDINALS = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
]
# fmt: on
_WORDS = {word: n for n, word in enumerate(SMALL)} | {w: 10 * n for n, w in enumerate(TENS, 2)}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}

_GAP = "(?:- ?| )"  # a line may break after a hyphen
_UNIT = rf"(?:{'|'.join(SMALL[1:10])})\b"
_UNDER_100 = rf"(?:(?:{'|'.join(TENS)})\b(?:{_GAP}{_UNIT})?|(?:{'|'.join(SMALL)})\b)"
_SCALE = rf"(?:{'|'.join(['hundred', *_SCALES])})\b"
GROUPED = r"(?<!\d,)[1-9]\d{0,2}(?:,\d{3})++(?!,?\d)|[1-9]\d{0,2}(?: \d{3}(?!\d))++"
_DIGITS = rf"(?:(?:{GROUPED}|\d++)(?:\.\d++)*+|(?<![\w.)\]])\.\d++)"
_WHOLE = (
    rf"(?:{_DIGITS}|\b(?:{_UNDER_100}|a(?= {_SCALE})|(?={_SCALE})))"
    rf"(?:{_GAP}?\b{_SCALE}(?:{_GAP}(?:and{_GAP})?{_UNDER_100})?)*+"
)
# Endings that we do not read, but that make it another number: "two and a half", "twenty-first".
_PARTS = "|".join(["half", "halve", "quarter", "dozen", "hundredth", *ORDINALS[2:]])
_ENDING = (
    rf"(?:(?: and (?:a|{_UNIT}))?{_GAP}(?:{_PARTS})s?\b| point(?: {_UNDER_100})++"
    rf"|(?<=ty)- ?(?:first|second)\b| \d++/\d++)?"
)
_SHARE = (
    rf"(?:\b(?:(?:a|{_UNIT}){_GAP})?(?:half|(?:quarter|third|tenth)s? of)(?: of)? (?=a {_SCALE}))?"
)
# Chinese and Japanese put no space between a word and a sign. Their own range is slow to compile.
_SPACED_LETTER = r"(?=\w)[\x00-\u2e7f\U00010000-\U0010ffff]"
SIGN = rf"(?:(?<!{_SPACED_LETTER})(?<![)\]}}{CLOSE}⌋⌉!])[-+]|\b(?:minus|negative) )"

# It matches the longest number at a place, readable or not, so that no part of one is read.
NUMERAL = rf"(?>{SIGN}?{_SHARE}{_WHOLE}{_ENDING})"
NUMERALS = re.compile(NUMERAL)
_FRACTION = rf"\\frac{OPEN} ?(-?\d++) ?{CLOSE}{OPEN} ?(\d++) ?{CLOSE}"
# Patterns in masked text.
INTEGER = "10*+"
RATIONAL = rf"(?>{SIGN}?\\frac(?:{OPEN} ?10*+ ?{CLOSE}){{2}}|10*+(?: ?/ ?10*+)?)"


@lru_cache(maxsize=64)
def masked(text: str) -> str:
    """Each numeral becomes 1, 10, 100, ... of its own length. This keeps patterns small."""
    return NUMERALS.sub(lambda numeral: "1".ljust(len(numeral[0]), "0"), text)


def read_number(words: str) -> Fraction | None:
    """The number that all of `words` spells, if any."""
    if len(words) > DIGITS_LIMIT:
        return None
    sign = re.match(r"[-+] ?|minus |negative ", words)
    size = _unsigned(words[sign.end() :] if sign else words)
    return -size if size and sign and sign[0][0] != "+" else size


def _unsigned(words: str) -> Fraction | None:
    if parts := re.fullmatch(_FRACTION, words) or re.fullmatch(r"(\d+) ?/ ?(\d+)", words):
        return Fraction(int(parts[1]), int(parts[2])) if int(parts[2]) else None
    if words.isascii() and words.isdigit():
        return Fraction(int(words))
    if not re.fullmatch(_WHOLE, words):
        return None
    done, group, last_scale = Fraction(0), Fraction(0), None
    for word in re.findall(rf"{_DIGITS}|[a-z]+", words):
        if word == "hundred" and 0 < group < 100:
            group *= 100
        elif word in _SCALES and group and (last_scale is None or _SCALES[word] < last_scale):
            last_scale = _SCALES[word]
            done, group = done + group * last_scale, Fraction(0)
        elif word in _WORDS or word == "a":
            group += _WORDS.get(word, 1)
        elif not word.isalpha() and word.count(".") <= 1:
            group += Fraction(re.sub("[, ]", "", word))
        elif word != "and":
            return None
    return done + group
