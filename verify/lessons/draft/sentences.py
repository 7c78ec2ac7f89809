"""The draft of a claim about a sentence."""

import keyword
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from verify.language.claims import Claim, Quote
from verify.language.loader import Loader
from verify.language.source import NOWHERE, SourceError
from verify.language.types import BOOL, INT, REAL, ListType, Type
from verify.lessons.coverage.units import Unit
from verify.lessons.draft.parts import PAIR, TRIPLE, Draft, literal_type, obstacle_of, prose
from verify.lessons.edges import chains, values_in
from verify.lessons.formula_text import formula_text
from verify.lessons.formulas import Written, substitute
from verify.lessons.lesson import Lesson
from verify.lessons.quotes import find_quote
from verify.lessons.sentences import sentence_at
from verify.lessons.spelled import CLOSE, OPEN, Spelled
from verify.lessons.traced import Region, overlapping

_IN_PROSE = (PAIR, TRIPLE, ListType(INT), INT, REAL)
_IS_LABEL = re.compile(r"(?:figure|table|section|chapter|theorem|lemma|example|exercise|page) \Z")
_NEIGHBOURS = 3  # sentences, at most, that are quoted to tell one from its copies

Blanks = Sequence[tuple[Region, Type, bool]]  # each with whether it is a formula


def draft_sentence(lesson: Lesson, file: Lesson, unit: Unit) -> Draft:
    """For a sentence of `file`, which is `lesson` or a file that it includes."""
    found, obstacle = _blanks(file, unit.words), ""
    for words in _widening(file, unit.words):
        for blanks in (found, [blank for blank in found if not blank[2]], []):
            for spell in (_as_typed, _as_spelled):
                quote, params = _quote(file, words, blanks, spell(file, words, blanks))
                try:
                    match = find_quote(lesson, quote, params)
                except SourceError as error:
                    obstacle = obstacle_of(error)
                    continue
                if match.lesson is file and match.words == words:
                    read = (_letters(file, region) for region, _, is_read in blanks if is_read)
                    return Draft((quote,), params | {c: INT for own in read for c in own})
    quote, _ = _quote(file, unit.words, [], _as_typed(file, unit.words, []))
    return Draft((quote,), {}, obstacle)


def _widening(lesson: Lesson, words: Region) -> Iterator[Region]:
    wording = lesson.wording
    start, end = words.start + wording.text[words.start].isspace(), words.end
    yield Region(start, end)
    for _ in range(_NEIGHBOURS):
        if start > 1:
            start = sentence_at(wording, start - 2).start
        elif end + 1 < len(wording.text):
            end = sentence_at(wording, end + 1).end
        yield Region(start, end)


def _blanks(lesson: Lesson, sentence: Region) -> Blanks:
    wording, found = lesson.wording, list[tuple[Region, Type, bool]]()
    own = wording.formulas_in(*sentence)
    for formula in own:
        if sides := chains(formula.spelled):
            whole = Region(formula.start + sides[0][0].start, formula.start + sides[-1][-1].end)
            if type_ := literal_type(wording.spelled[slice(*whole)], _IN_PROSE):
                found.append((whole, type_, False))
            elif type_ := _formula_type(lesson, whole, is_relation=len(sides[0]) > 1):
                found.append((whole, type_, True))
    taken = [Region(formula.start, formula.end) for formula in own]
    for type_ in _IN_PROSE:
        regions = values_in(wording.text, type_).regions
        for region in (regions[n] for n in overlapping(regions, sentence)):
            is_free = not any(overlapping([other], region) for other in taken)
            if is_free and _is_a_value(wording.spelled, region, sentence, type_):
                found += _parted(wording.text, region, type_)
                taken.append(region)
    return sorted(found, key=lambda blank: blank[0])


def _parted(text: str, value: Region, type_: Type) -> Blanks:
    """The "or" before a list's last item is quoted, so that it cannot become "and" unnoticed."""
    before, joint, last = text[slice(*value)].rpartition(" or ")
    if not joint:
        return [(value, type_, False)]
    first = Region(value.start, value.start + len(before.rstrip(",")))
    is_list = "," in text[slice(*first)] or joint in before
    return [
        (first, type_ if is_list else INT, False),
        (Region(value.end - len(last), value.end), INT, False),
    ]


def _is_a_value(spelled: Spelled, region: Region, sentence: Region, type_: Type) -> bool:
    """As opposed to "one of them", "two-player", "Figure 2" or a part of `\\ref{thm:2}`."""
    text, before = spelled.text[slice(*region)], spelled.text[sentence.start : region.start]
    is_word = text == "one" or (text.isalpha() and spelled.text.startswith("-", region.end))
    if is_word or _IS_LABEL.search(before) or before.count(OPEN) > before.count(CLOSE):
        return False
    is_listed = text[0] in "([{" or " or " in text or not isinstance(type_, ListType)
    return is_listed and bool(literal_type(spelled[slice(*region)], (type_,)))


def _formula_type(lesson: Lesson, region: Region, is_relation: bool) -> Type | None:
    """None for a lone variable, which is a word of the sentence, and for what cannot be read."""
    text = lesson.wording.text[slice(*region)]
    if len(text) == 1:
        return None
    type_ = BOOL if is_relation else REAL if re.search(r"\\frac|/|√|\d\.\d", text) else INT
    letters = "".join(f", {letter}: int" for letter in _letters(lesson, region))
    trial = (
        "from verify import Real, claim, quote, show\n"
        f"@claim(source=quote('a', '<<read>>'))\ndef trial(read: {type_}{letters}):\n show(True)"
    )
    claim = Loader().load(Path("draft.py"), trial).claim("trial")
    assert isinstance(claim, Claim)
    try:
        substitute(claim, {"read": [Written(*formula_text(lesson, region), lesson.name, 1)]}, {})
    except SourceError:
        return None
    return type_


def _letters(lesson: Lesson, region: Region) -> list[str]:
    """The variables of a formula."""
    text = lesson.wording.spelled.cased[slice(*region)]
    bound = re.findall(rf"[∑∏] ?_{OPEN}(\w)", text)
    text = re.sub(r"\\[a-z]+|\b(?:mod|gcd|lcm|min|max|log|mex)\b|[fg](?=\()", "", text)
    return [c for c in dict.fromkeys(re.findall("[a-zA-Z]", text)) if c not in bound]


def _gaps(sentence: Region, blanks: Blanks) -> Iterator[Region]:
    starts = [sentence.start, *(region.end for region, _, _ in blanks)]
    return map(Region, starts, [*(region.start for region, _, _ in blanks), sentence.end])


def _as_typed(lesson: Lesson, sentence: Region, blanks: Blanks) -> list[str]:
    """The words around the blanks, with each formula as the lesson has it."""
    wording, parts = lesson.wording, []
    for start, end in _gaps(sentence, blanks):
        text, done = "", start
        for formula in wording.formulas_in(start, end):
            if start <= formula.start and formula.end <= end:
                text += prose(wording.spelled.cased[done : formula.start])
                text, done = f"{text}${' '.join(formula.node.text.split())}$", formula.end
        parts.append(text + prose(wording.spelled.cased[done:end]))
    return parts


def _as_spelled(lesson: Lesson, sentence: Region, blanks: Blanks) -> list[str]:
    return [prose(lesson.wording.spelled.cased[slice(*gap)]) for gap in _gaps(sentence, blanks)]


def _quote(
    lesson: Lesson, sentence: Region, blanks: Blanks, parts: list[str]
) -> tuple[Quote, dict[str, Type]]:
    params: dict[str, Type] = {}
    words = parts[0]
    for (region, type_, is_formula), part in zip(blanks, parts[1:], strict=True):
        counted = re.match(r" ([a-z]{3,}s)\b", lesson.wording.text[region.end : sentence.end])
        stem = ("rule" if type_ == BOOL else "term") if is_formula else "value"
        stem = counted[1] if counted and not keyword.iskeyword(counted[1]) else stem
        name = next(n for k in count(1) if (n := f"{stem}_{k}" if k > 1 else stem) not in params)
        params[name] = type_
        words += f"<<{name}>>{part}"
    return Quote("", words.strip(), NOWHERE), params
