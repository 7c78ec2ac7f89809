"""The places at which the words of a quote stand in a lesson's wording."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verify.language.types import BOOL, ListType, Type
from verify.lessons.edges import chains, extent, has_whole_words, stands_alone, values_in
from verify.lessons.occurrences import end_of, occurrences
from verify.lessons.sentences import sentence_at
from verify.lessons.spelled import Spelled
from verify.lessons.traced import Region
from verify.lessons.values import has_variable
from verify.lessons.wording import Wording

# In running text, what marks a formula: a sign or a variable. "3-5" may be a range.
_IS_FORMULA = re.compile(r"[=<>≤≥≠≡+×·^√⊕*]|(?<![^\W\d])(?:[^\W\dai]|[ai](?! ?[a-z]))(?![^\W\d]|')")
_LAST_ITEM = re.compile(r",? (?:and|or) (?!.* (?:and|or) )")


class Blank(NamedTuple):
    region: Region
    is_formula: bool = False


class Match(NamedTuple):
    region: Region
    blanks: list[Blank]


def skip_space(text: str, at: int) -> int:
    return at + text[at : at + 1].isspace()


def has_same_case(lesson: Spelled, start: int, quote: Spelled) -> bool:
    """For words that match from `start`. Only in a formula, of either, is $R$ not $r$."""
    for letter, is_maths in zip(quote.cased, quote.maths, strict=True):
        if not letter.isspace():
            start = skip_space(lesson.text, start)
            if letter != lesson.cased[start] and (is_maths or lesson.maths[start]):
                return False
            start += 1
    return True


class Matcher:
    """`parts` are the words before, between and after blanks, which have the types `types`."""

    def __init__(
        self, wording: Wording, parts: Sequence[Spelled], types: Sequence[Type], formulas: bool
    ) -> None:
        self.wording, self.text, self.parts, self.types = wording, wording.text, parts, types
        self.formulas = formulas  # whether a blank may take one

    def matches(self) -> Iterator[Match]:
        """Each is found by working outwards from the first words."""
        anchor = next(n for n, part in enumerate(self.parts) if part.text)
        for start, end in occurrences(self.text, self.parts[anchor].text):
            if has_same_case(self.wording.spelled, start, self.parts[anchor]):
                ways = (
                    Match(Region(first, last), [*before, *after])
                    for last, after in self._onwards(anchor, end)
                    for first, before in self._backwards(anchor, start)
                )
                if found := next(filter(self._stands_alone, ways), None):
                    yield found

    def _stands_alone(self, match: Match) -> bool:
        return stands_alone(self.wording, match.region, [blank.region for blank in match.blanks])

    def _backwards(self, count: int, start: int) -> Iterator[tuple[int, list[Blank]]]:
        """The ways to fill the first `count` blanks, which have no words between them."""
        if not count:
            yield start, []
            return
        stop = start - self.text[start - 1 : start].isspace()
        for blank in self._ending_at(stop, self.types[count - 1]):
            for first, before in self._backwards(count - 1, blank.region.start):
                yield first, [*before, blank]

    def _onwards(self, index: int, end: int) -> Iterator[tuple[int, list[Blank]]]:
        """The ways to fill the blanks from this one on."""
        if index == len(self.types):
            yield end, []
            return
        part, tries = self.parts[index + 1], 0
        for blank in self._starting_at(skip_space(self.text, end), self.types[index], part):
            at = skip_space(self.text, blank.region.end) if part.text else blank.region.end
            words_end = end_of(self.text, part.text, at)
            if words_end is not None and has_same_case(self.wording.spelled, at, part):
                for last, after in self._onwards(index + 1, words_end):
                    yield last, [blank, *after]
                if (tries := tries + 1) == 2:  # or many blanks would take exponential time
                    return

    def _starting_at(self, begin: int, type_: Type, following: Spelled) -> Iterator[Blank]:
        end = values_in(self.text, type_).end_of.get(begin)
        if end and not has_variable(self.wording.spelled[begin:end], type_):
            yield Blank(Region(begin, end))
            last = isinstance(type_, ListType) and _LAST_ITEM.search(self.text, begin, end)
            if last and re.match(r",? ?(?:and|or)\b", following.text):  # "<<some>> or <<last>>"
                yield Blank(Region(begin, last.start() + (last[0][0] == "," != following.text[0])))
        if not self.formulas or begin >= len(self.text):
            return
        limit = sentence_at(self.wording, begin).end
        if following.text:
            ends = [
                n
                for n in range(begin + 1, limit + 1)
                if end_of(self.text, following.text, skip_space(self.text, n))
            ]
        elif inside := self.wording.formulas_in(begin, begin + 1):
            sides = (sides[-1] for sides in chains(inside[0].spelled))
            ends = [inside[0].start + side.end for side in sides][::-1]
        else:
            ends = [begin + len(self.text[begin:limit].rstrip(".?,;: "))]
        regions = (
            Region(begin, n) for n in ends if n > begin and n != end and self.text[n - 1] != " "
        )
        yield from (Blank(region, True) for region in regions if self._is_formula(region, type_))

    def _ending_at(self, stop: int, type_: Type) -> Iterator[Blank]:
        begin = values_in(self.text, type_).start_of.get(stop)
        if begin is not None and not has_variable(self.wording.spelled[begin:stop], type_):
            yield Blank(Region(begin, stop))
        if self.formulas and stop > 0:
            inside = self.wording.formulas_in(stop - 1, stop)
            first = inside[0].start if inside else sentence_at(self.wording, stop - 1).start
            if first < stop and self._is_formula(Region(first, stop), type_):
                yield Blank(Region(first, stop), True)

    def _is_formula(self, region: Region, type_: Type) -> bool:
        """A blank takes whole formulas, whole links for a bool, or else one side of a chain."""
        touched = self.wording.formulas_in(*region)
        allowed = ("whole", "links") if type_ == BOOL else ("whole", "links", "side", "equal side")
        if touched:
            return all(extent(formula, region) in allowed for formula in touched)
        words = self.text[slice(*region)]
        return bool(_IS_FORMULA.search(words)) and has_whole_words(self.text, region)
