"""Find a quote in a lesson, and read the values that stand at its `<<names>>`."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from verify.language.claims import Quote
from verify.language.source import SourceError
from verify.language.types import INT, Type
from verify.language.values import Value
from verify.lessons.layout import Region
from verify.lessons.lesson import Lesson, clip
from verify.lessons.numbers import SIGN
from verify.lessons.values import Unreadable, places, read_value
from verify.lessons.wording import BREAK, fold

QUOTE_LIMIT = 5_000  # characters
LISTED = 10  # matches in one message

_BLANK = re.compile(r"<<\s*(\w+)\s*>>")
_MARK = "\uf8ff"  # stands for a blank while the quote is folded; a private-use character
_SPACE = f"[ {BREAK}]"

# What turns a word, or a number, at the edge of a match into part of a longer one.
_WORD_BEFORE = re.compile(r"(?:[^\W_]|\\|\b(?:non|un)- ?)\Z")
_WORD_AFTER = re.compile(r"[^\W_]|'t\b")
_OPERATOR = r" ?(?:[-+×·/^]|\*\*?) ?"
_NUMBER_BEFORE = re.compile(
    rf"(?:[-_^/]|√ ?|(?:[_^√}}]|frac)\{{|\d[,.:']|(?:[\d)}}]|\b\w){_OPERATOR})\Z"
)
_NUMBER_AFTER = re.compile(
    rf"[%_^]|[,.:']\d| ?(?:√|π|\\(?:frac|pi)\b)|{_OPERATOR}(?:[\d({{\\√]|\w\b)"
)


class Reading(NamedTuple):
    name: str
    value: Value
    line: int


@dataclass(frozen=True)
class Found:
    region: Region
    readings: tuple[Reading, ...]


class _Values(NamedTuple):
    """Where the values of one type lie in some wording, each as long as it can be."""

    regions: list[Region]
    end_of: dict[int, int]
    start_of: dict[int, int]


def find_quote(lesson: Lesson, quote: Quote, types: Mapping[str, Type]) -> Found:
    """The one place where a quote matches. `types` has the parameters that it may read."""
    names = _BLANK.findall(quote.words)
    parts = _parts(lesson, quote, names, types)
    wording = lesson.wording
    matches = list(islice(_matches(wording.text, parts, [types[n] for n in names]), LISTED + 1))
    if not matches:
        raise _missing(lesson, quote, parts, names, types)
    if len(matches) > 1:
        count = f"over {LISTED}" if len(matches) > LISTED else len(matches)
        listing = "".join(f"\n  {_excerpt(lesson, whole, 30)}" for whole, _ in matches[:LISTED])
        cause = f"the quote {clip(quote.words)} matches {count} times; add words to pick one:"
        raise SourceError.at(quote.span, cause + listing)
    whole, blanks = matches[0]
    readings = (
        _read(lesson, name, types[name], at) for name, at in zip(names, blanks, strict=True)
    )
    return Found(_with_marks(lesson, wording.origin(*whole)), tuple(readings))


def has_words(text: str, words: str) -> bool:
    """Whether one folded text holds another."""
    found = _occurrences(text, _pattern(words))
    return any(_stands_alone(text, region) for region in found)


def _parts(lesson: Lesson, quote: Quote, names: list[str], types: Mapping[str, Type]) -> list[str]:
    """The folded words before, between and after the blanks."""
    if len(quote.words) > QUOTE_LIMIT:
        raise SourceError.at(
            quote.span, f"the quote is over the limit of {QUOTE_LIMIT:,} characters"
        )
    for name in names:
        if name not in types:
            cause = f"<<{name}>> is not a parameter that the claim's `source=` reads from a lesson"
            raise SourceError.at(quote.span, cause)
    # The zeros make a blank look like the number that it usually is, as in `2*<<n>>`.
    marked = _BLANK.sub(f"0{_MARK}0", quote.words.replace(_MARK, ""))
    parts = [part.strip() for part in fold(marked, lesson.format).text.split(f"0{_MARK}0")]
    if len(parts) != len(names) + 1:
        raise SourceError.at(quote.span, "a <<name>> lies in markup that a reader does not see")
    if not any(parts):
        raise SourceError.at(quote.span, "a quote needs some words of the lesson to look for")
    return parts


@lru_cache(maxsize=1024)
def _pattern(words: str) -> re.Pattern[str]:
    """White space is free, except between digits: "1 2" is not "12"."""
    pieces = []
    for found in re.finditer(r"(\S)(\s?)(?=(\d?))", words):
        between_digits = found[1].isdigit() and found[3]
        pieces += [re.escape(found[1]), _SPACE * len(found[2]) if between_digits else f"{_SPACE}?"]
    return re.compile("".join(pieces[:-1]))


def _occurrences(text: str, pattern: re.Pattern[str]) -> Iterator[Region]:
    """Overlapping ones too."""
    at = 0
    while found := pattern.search(text, at):
        yield Region(*found.span())
        at = found.start() + 1


@lru_cache(maxsize=1024)
def _values(text: str, type_: Type) -> _Values:
    regions = places(text, type_)
    end_of = dict(regions)
    sign = re.compile(SIGN)
    for start, end in regions:  # the quote may spell the sign itself: "n minus <<k>>"
        if signed := sign.match(text, start):
            end_of[signed.end()] = end
    return _Values(regions, end_of, {end: start for start, end in regions})


def _matches(
    text: str, parts: Sequence[str], types: Sequence[Type]
) -> Iterator[tuple[Region, list[Region]]]:
    """Each match and its blanks, found by working outwards from the first words."""
    anchor = next(n for n, part in enumerate(parts) if part)
    values = [_values(text, type_) for type_ in types]
    for start, end in _occurrences(text, _pattern(parts[anchor])):
        blanks: list[Region] = []
        for earlier in reversed(values[:anchor]):
            stop = start - text[start - 1 : start].isspace()
            if stop not in earlier.start_of:
                break
            start = earlier.start_of[stop]
            blanks.insert(0, Region(start, stop))
        for later, part in zip(values[anchor:], parts[anchor + 1 :], strict=True):
            begin = _skip_space(text, end)
            if begin not in later.end_of:
                break
            end = later.end_of[begin]
            words = _pattern(part).match(text, _skip_space(text, end) if part else end)
            if not words:
                break
            blanks.append(Region(begin, end))
            end = words.end()
        if len(blanks) == len(types) and _stands_alone(text, Region(start, end)):
            yield Region(start, end), blanks


def _skip_space(text: str, at: int) -> int:
    return at + text[at : at + 1].isspace()


def _stands_alone(text: str, region: Region) -> bool:
    """Whether a match begins and ends with a whole word or number."""
    start, end = region
    first, last, before = text[start], text[end - 1], text[max(start - 8, 0) : start]
    if (_is_spelled(first) and _WORD_BEFORE.search(before)) or (
        _is_spelled(last) and _WORD_AFTER.match(text, end)
    ):
        return False
    if (first.isdigit() and _NUMBER_BEFORE.search(before)) or (
        last.isdigit() and _NUMBER_AFTER.match(text, end)
    ):
        return False
    numbers = _values(text, INT).regions
    for edge in region:
        earlier = bisect_left(numbers, (edge, 0))
        if earlier and numbers[earlier - 1].end > edge:
            return False
    return True


def _is_spelled(character: str) -> bool:
    """Chinese, Japanese and Thai put no space between words, so any place may be an edge."""
    return character.isalnum() and not ("\u0e00" <= character <= "\u0eff" or character >= "\u2e80")


def _read(lesson: Lesson, name: str, type_: Type, blank: Region) -> Reading:
    origin = lesson.wording.origin(*blank)
    line = lesson.line(origin.start)
    try:
        return Reading(name, read_value(lesson.wording.text[slice(*blank)], type_), line)
    except Unreadable as error:
        cause = f"cannot read <<{name}>> as {type_} from {clip(lesson.words(origin), 60)}: {error}"
        raise SourceError(lesson.name, line, cause) from None


def _missing(
    lesson: Lesson, quote: Quote, parts: list[str], names: list[str], types: Mapping[str, Type]
) -> SourceError:
    """Why a quote has no match: a value that is not one, or else words that have changed."""
    text = lesson.wording.text
    loose = list(islice(_loose_matches(text, parts), 2)) if names and parts[0] else []
    if len(loose) == 1:
        for name, blank in zip(names, loose[0], strict=True):
            _read(lesson, name, types[name], blank)
    cause = f"{lesson.name} does not have the words {clip(quote.words)}"
    if nearest := _nearest(text, parts):
        cause += f"; the nearest passage is\n  {_excerpt(lesson, nearest, 15)}"
    return SourceError.at(quote.span, cause)


def _loose_matches(text: str, parts: list[str]) -> Iterator[list[Region]]:
    """The blanks of matches in which any few characters may fill a blank."""
    for _, end in _occurrences(text, _pattern(parts[0])):
        blanks = []
        for part in parts[1:]:
            start = _skip_space(text, end)
            following = _pattern(part) if part else re.compile(r"[.,;:]?(?:\s|\Z)")
            words = following.search(text, start + 1, start + 40 + 2 * len(part))
            if not words or words.start() <= start:
                break
            blanks.append(Region(start, words.start()))
            end = words.end()
        else:
            yield blanks


def _nearest(text: str, parts: list[str]) -> Region | None:
    """The stretch, about as long as the quote, that shares most words and word pairs with it."""
    wanted = [re.findall(r"\w+", part) for part in parts]
    features = {f for part in wanted for f in (*part, *pairwise(part))}
    width = sum(map(len, wanted)) + 2 * len(parts)
    hits = [
        (n + paragraph * width, word, feature)  # so that no stretch spans two paragraphs
        for n, (paragraph, before, word) in enumerate(_words(text))
        if word[0] in features
        for feature in (word[0], (before, word[0]))
        if feature in features
    ]
    inside: Counter[object] = Counter()
    best, score, low = None, (0, 0), 0
    for n, word, feature in hits:
        inside[feature] += 1
        while hits[low][0] <= n - width or inside[hits[low][2]] > 1:
            inside[hits[low][2]] -= 1
            if not inside[hits[low][2]]:
                del inside[hits[low][2]]
            low += 1
        first, first_word, _ = hits[low]
        if (len(inside), first - n) > score:  # of two that share as much, the shorter
            best, score = Region(first_word.start(), word.end()), (len(inside), first - n)
    return best


@lru_cache(maxsize=4)
def _words(text: str) -> list[tuple[int, str, re.Match[str]]]:
    """Each word, with the number of its paragraph and the word before it."""
    words, paragraph, before = [], 0, ""
    for word in re.finditer(rf"\w+|{BREAK}", text):
        paragraph += word[0] == BREAK
        words.append((paragraph, before, word))
        before = word[0]
    return words


def _excerpt(lesson: Lesson, region: Region, margin: int) -> str:
    """A place in the wording as it was typed, with a few whole words on each side."""
    text, (start, end) = lesson.wording.text, region
    before = text[max(start - margin, 0) : start + 1].rpartition(BREAK)[2]
    after = text[end : end + 2 * margin].partition(BREAK)[0]
    if len(before) > margin:
        before = before.partition(" ")[2] or before
    if len(after) == 2 * margin:
        after = after.rpartition(" ")[0]
    origin = lesson.wording.origin(start + 1 - len(before), end + len(after))
    line = lesson.line(lesson.wording.starts[start])
    return f"{lesson.name}:{line}  {clip(lesson.words(_with_marks(lesson, origin)), 240)}"


def _with_marks(lesson: Lesson, region: Region) -> Region:
    """Take in the delimiters and emphasis marks that touch a passage."""
    visible, (start, end) = lesson.layout.visible, region
    before = re.search(r"(?:[$*_]|\\\(|\\[a-z]+\{)+\Z", visible[max(start - 20, 0) : start])
    after = re.match(r"(?:[$*_}]|\\\))+", visible[end : end + 20])
    return Region(start - len(before[0]) if before else start, end + after.end() if after else end)
