"""A corrected value, spelt as the lesson spells the one that it replaces."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from verify.explain.corrections.candidates import type_at
from verify.explain.corrections.variants import TOKEN, with_token
from verify.language.types import BOOL, ListType, TupleType, Type
from verify.language.values import Value, show_value
from verify.lessons.numbers import NUMERAL, ORDINALS, SMALL, TENS
from verify.lessons.tied_claim import Reading
from verify.lessons.values import Unreadable, read_spelling

# Each family of words, by the value that a word stands for. True is 1; False is 0 or -1.
_FAMILIES = [
    *(
        dict(zip((1, -1, 0), words.split(), strict=True))
        for words in (
            "w l d",
            "win loss draw",
            "win lose draw",
            "wins loses draws",
            "winning losing drawn",
            "won lost drawn",
            "n p d",
        )
    ),
    *({1: yes, -1: no} for yes, no in [("true", "false"), ("t", "f"), ("yes", "no"), ("✓", "✗")]),
    dict(enumerate(ORDINALS, 1)),
]
_WORDS = "|".join(word for family in _FAMILIES for word in family.values())
_GROUPED = r"\d{1,3}(?P<gap>\{,\}|\\,|[~\u00a0\u2009\u202f])\d{3}(?:(?P=gap)\d{3})*"
_NUMBER = rf"-?\\[dt]?frac\{{-?\d+\}}\{{\d+\}}|−?{NUMERAL}(?: ?/ ?\d+)?"
_ITEM = re.compile(rf"(?i:{_GROUPED}|{_NUMBER}|(?<![\w\\])(?:{_WORDS})(?!\w))")
_OPENER = re.compile(r"(?:\\left)?(?:\\?[(\[{⟨]|\\langle)\s*")
_CLOSER = re.compile(r"\s*(?:\\right)?(?:\\?[)\]}⟩]|\\rangle)\Z")
_DECIMALS = 12


def spell(value: Value, reading: Reading, column: Sequence[Reading] = ()) -> str | None:
    """Words that read back as `value`. `column` has the table's other cells of the same kind."""
    for words in _spellings(value, reading, column):
        with suppress(Unreadable):
            if read_spelling(words, reading.type, cell=bool(reading.path)) == value:
                return words
    return None


def spell_formula(index: int, token: str, reading: Reading) -> str | None:
    """The formula with another token; None if macros or escapes hide where that is typed."""
    typed, read = TOKEN.findall(reading.says), TOKEN.findall(reading.value.text)
    is_plain = reading.says.split() == reading.value.text.split() or re.fullmatch(r"[-+\d]+", token)
    old = read[index]
    if typed != read:  # a macro has added or moved tokens, so only a unique one can be found
        if not typed.count(old) == read.count(old) == 1:
            return None
        index = typed.index(old)
    return with_token(reading.says, index, token) if is_plain else None


def _spellings(value: Value, reading: Reading, column: Sequence[Reading]) -> Iterator[str]:
    yield from (cell.says for cell in column if cell.value == value)
    new = list(_leaves(value, reading.type))
    for model in (reading, *column):
        old, items = list(_leaves(model.value, model.type)), list(_ITEM.finditer(model.says))
        if len(items) == len(old) == len(new):
            words = model.says
            for item, was, now in reversed(list(zip(items, old, new, strict=True))):
                if was != now:
                    words = words[: item.start()] + _like(item[0], *now) + words[item.end() :]
            yield words
    if isinstance(reading.type, ListType):
        yield from _listed(value, reading.type, reading.says)
    yield show_value(value, reading.type)


def _leaves(value: Value, type_: Type) -> Iterator[tuple[Value, Type]]:
    if isinstance(type_, TupleType | ListType):
        for i, item in enumerate(value):
            yield from _leaves(item, type_at(type_, (i,)))
    else:
        yield value, type_


def _listed(value: Value, type_: ListType, says: str) -> Iterator[str]:
    """A list that has changed its length."""
    if not value:
        yield "none"
        return
    first = _ITEM.search(says)
    if first and not isinstance(type_.element, TupleType | ListType):
        items = [_like(first[0], item, type_.element) for item in value]
        opener, closer = _OPENER.match(says), _CLOSER.search(says)
        if opener and closer:
            yield opener[0] + ", ".join(items) + closer[0]
    else:
        items = [show_value(item, type_.element) for item in value]
    if says.startswith("[") and says.endswith("]"):
        yield f"[{', '.join(items)}]"
    if last := re.search(r",? (?:and|or) ", says) if items[1:] else None:
        yield ", ".join(items[:-1]) + last[0] + items[-1]
    yield ", ".join(items)


def _like(model: str, value: Value, type_: Type) -> str:
    """One number or truth value, in the manner of another."""
    key = (1 if value else -1) if type_ == BOOL else value
    family = next((f for f in _FAMILIES if model.lower() in f.values()), {})
    if key in family:
        words = family[key]
    elif type_ != BOOL and value.denominator == 1 and not family and not re.search(r"\d", model):
        words = _in_words(int(value))
    else:
        return str(value) if type_ == BOOL else _number(model, Fraction(value))
    return words.upper() if model.isupper() else words.capitalize() if model[0].isupper() else words


def _in_words(number: int) -> str:
    if not 0 <= number < 100:
        return str(number)
    tens, units = divmod(number, 10)
    return SMALL[number] if tens < 2 else TENS[tens - 2] + f"-{SMALL[units]}" * (units > 0)


def _number(model: str, number: Fraction) -> str:
    sign = ("−" if model.startswith("−") else "-") * (number < 0)
    top, bottom = abs(number.numerator), number.denominator
    if bottom == 1:
        gap = re.fullmatch(r"\D*\d{1,3}([^\d./]+)\d{3}(?:\1\d{3})*", model)
        return sign + (f"{top:,}".replace(",", gap[1]) if gap else str(top))
    if not re.search("/|frac", model) and 10**_DECIMALS % bottom == 0:
        whole, part = divmod(top * 10**_DECIMALS // bottom, 10**_DECIMALS)
        return f"{sign}{whole}.{part:0{_DECIMALS}}".rstrip("0")
    return sign + (rf"\frac{{{top}}}{{{bottom}}}" if "frac" in model else f"{top}/{bottom}")
