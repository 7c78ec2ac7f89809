"""Where a match may begin and end: never inside a word, a number or a formula."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import Literal, NamedTuple

from verify.language.types import INT, Type
from verify.lessons.numbers import SIGN
from verify.lessons.spelled import BREAK, CLOSE, OPEN, Spelled
from verify.lessons.traced import Region
from verify.lessons.values import places
from verify.lessons.wording import Formula, Wording

# What turns a word, a number or a variable at the edge of a match into part of a longer one.
_WORD_BEFORE = re.compile(r"(?:[^\W_]|\\|\b(?:non|un)- ?)\Z")
_WORD_AFTER = re.compile(r"[^\W_]|'t\b")
_OPERATOR = r" ?(?:[-+×·/^⊕]|\*\*?) ?"
_NUMBER_BEFORE = re.compile(
    rf"(?:[-_^/*{OPEN}]|√ ?|\d[,.:']|(?:[\d)}}{CLOSE}]|\b[a-z]){_OPERATOR})\Z"
)
_NUMBER_AFTER = re.compile(
    rf"[%_^{CLOSE}]|![.,;]|[,.:']\d| ?(?:√|π|\\frac)|{_OPERATOR}(?:[\d({{\\√]|[a-z]\b)"
)
_TERM_BEFORE = re.compile(rf"(?:[{OPEN}√]|(?:[\d){CLOSE}]|\b[a-z]){_OPERATOR})\Z")
_TERM_AFTER = re.compile(rf"[_^{CLOSE}]|{_OPERATOR}(?:[\d(\\√]|[a-z]\b)")

_RELATIONS = "=<>≤≥≠≡≈∼≅∈∉⊂⊆∤"
_PART = re.compile(
    rf"(?P<open>[(\[{{⟨⌊⌈{OPEN}])|(?P<close>[)\]}}⟩⌋⌉{CLOSE}])|(?P<relation>[{_RELATIONS}])"
    rf"|(?P<word>[⇒⇔]|[^\W\d_]{{2,}}+(?: [^\W\d_]{{2,}}+)*+)|(?P<pause>[,;{BREAK}])"
)
_CONTINUES = f"{_RELATIONS}+-×·/⊕"
_PUNCTUATION = f" .,;:?{BREAK}"

Extent = Literal["whole", "links", "side", "equal side"]


class Values(NamedTuple):
    """Where the values of one type lie in some wording, each as long as it can be."""

    regions: list[Region]
    end_of: dict[int, int]
    start_of: dict[int, int]


@lru_cache(maxsize=1024)
def values_in(text: str, type_: Type) -> Values:
    regions = places(text, type_)
    end_of = dict(regions)
    sign = re.compile(SIGN)
    for start, end in regions:  # the quote may spell the sign itself: "n minus <<k>>"
        if signed := sign.match(text, start):
            end_of[signed.end()] = end
    return Values(regions, end_of, {end: start for start, end in regions})


def stands_alone(wording: Wording, match: Region, blanks: list[Region]) -> bool:
    """Of a chain, a match takes whole links; or one side of an equation, if that is a value."""
    for formula in wording.formulas_in(*match):
        taken = extent(formula, match)
        is_value = any(extent(formula, blank) == taken for blank in blanks)
        if not (taken in ("whole", "links") or (taken == "equal side" and is_value)):
            return False
    return has_whole_words(wording.text, match)


def has_whole_words(text: str, region: Region) -> bool:
    start, end = region
    first, last, before = text[start], text[end - 1], text[max(start - 8, 0) : start]
    if (_is_spelled(first) and _word_ends(before)) or (
        _is_spelled(last) and _word_starts(text, end)
    ):
        return False
    if (first.isdigit() and _NUMBER_BEFORE.search(before)) or (
        last.isdigit() and _NUMBER_AFTER.match(text, end)
    ):
        return False
    if re.match(r"[a-z]\b", text[start : start + 2]) and _TERM_BEFORE.search(before):
        return False
    ends_a_term = re.search(rf"(?:\b|\d)[a-z]\Z|[){CLOSE}]\Z", text[max(end - 2, 0) : end])
    if ends_a_term and _TERM_AFTER.match(text, end):
        return False
    numbers = values_in(text, INT).regions
    for edge in region:
        earlier = bisect_left(numbers, (edge, 0))
        if earlier and numbers[earlier - 1].end > edge:
            return False
    return True


def _word_ends(before: str) -> bool:
    return bool(_WORD_BEFORE.search(before)) and (
        _is_spelled(before[-1]) or not before[-1].isalnum()
    )


def _word_starts(text: str, at: int) -> bool:
    return bool(_WORD_AFTER.match(text, at)) and (_is_spelled(text[at]) or text[at] == "'")


def _is_spelled(character: str) -> bool:
    """Chinese, Japanese and Thai put no space between words, so any place may be an edge."""
    return character.isalnum() and not ("\u0e00" <= character <= "\u0eff" or character >= "\u2e80")


def extent(formula: Formula, region: Region) -> Extent | None:
    """How much of a formula a stretch of the wording takes. None for a mere fragment."""
    text = formula.spelled.text
    start, end = max(region.start - formula.start, 0), min(region.end - formula.start, len(text))
    if not text[:start].strip() and not text[end:].strip(_PUNCTUATION):
        return "whole"
    taken: Extent = "links"
    for sides in chains(formula.spelled):
        touched = [side for side in sides if side.start < end and start < side.end]
        if not touched:
            if start < sides[-1].end and sides[0].start < end:  # a relation's sign alone
                return None
            continue
        if start > touched[0].start or end < touched[-1].end:
            return None
        if touched[-1] != sides[-1] and text[touched[-1].end : end].strip():
            return None
        has_sign = touched[0] != sides[0] and text[start : touched[0].start].strip()
        if len(touched) == 1 < len(sides) and not has_sign:
            signs = set(_RELATIONS) & set(text[sides[0].end : sides[-1].start])
            taken = "equal side" if signs == {"="} and taken == "links" else "side"
    return taken if start < end else None


@lru_cache(maxsize=1024)
def chains(formula: Spelled) -> list[list[Region]]:
    """The statements that one formula sets side by side, each as the sides of its relations."""
    text, depth, start = formula.text, 0, 0
    pieces: list[tuple[list[Region], bool]] = [([], True)]  # each with: does a word precede it?
    for part in (*_PART.finditer(text), None):
        kind, (at, after) = (part.lastgroup, part.span()) if part else ("word", (len(text),) * 2)
        depth = max(0, depth + (kind == "open") - (kind == "close"))
        is_name = part and kind == "word" and part[0].isalpha() and _is_name(formula, part)
        if part and (depth or kind == "close" or is_name):
            continue
        pieces[-1][0].append(_trimmed(text, start, at))
        start = after
        if kind != "relation":
            pieces.append(([], kind == "word"))
    found: list[list[Region]] = []
    for sides, after_word in pieces[:-1]:
        if len(sides) == 1 and sides[0].start == sides[0].end:
            found += [[]] * after_word
        elif found and found[-1] and not after_word and not _are_apart(text, found[-1], sides):
            last, first = found[-1].pop(), sides[0]
            joined = _trimmed(text, last.start, first.end)
            found[-1] += [joined, *sides[1:]]
        else:
            found.append(sides)
    return [sides for sides in found if sides]


def _is_name(formula: Spelled, word: re.Match[str]) -> bool:
    is_operator = word[0] in ("mod", "div", "xor", "plus", "minus", "times", "mex")
    applies = formula.text.startswith(("(", "{", "_"), word.end())
    return is_operator or applies or any(formula.maths[word.start() : word.end()])


def _are_apart(text: str, left: list[Region], right: list[Region]) -> bool:
    """Whether a comma or a new line parts two statements, as opposed to lying inside one."""
    before, after = text[slice(*left[-1])], text[slice(*right[0])]
    if len(left) == 1 or len(right) == 1 or not before or not after:
        return False
    is_wrapped = BREAK in text[left[-1].end : right[0].start] and after[0] in _CONTINUES
    return before[-1] not in _CONTINUES and not is_wrapped


def _trimmed(text: str, start: int, end: int) -> Region:
    piece = text[start:end]
    kept = piece.strip(f" ,;{BREAK}")
    kept = kept if kept.endswith("...") else kept.rstrip(_PUNCTUATION)
    start += piece.find(kept)
    return Region(start, start + len(kept))
