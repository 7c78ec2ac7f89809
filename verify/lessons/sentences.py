"""Cut a lesson into sentences and tables, and guess which of them say something mathematical.

The guess leans towards yes: a sentence flagged in vain costs a waiver, but one that is missed
is never checked.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from verify.lessons.latex import MATHS
from verify.lessons.layout import HIDDEN, Region, between, overlapping, shown
from verify.lessons.lesson import Lesson
from verify.lessons.numbers import NUMERAL
from verify.lessons.plain import LIST_MARK
from verify.lessons.wording import fold

_FORMULA = rf"""(?<!\\)(?: \$\$[^$]++\$\$ | \$[^$]++\$(?!\d)
    | \\\((?:[^\\]|\\[^()])*+\\\) | \\\[(?:[^\\]|\\[^\[\]])*+\\\]
    | \\begin\{{{MATHS}\}}(?:[^\\]|\\(?!(?:begin|end)\{{{MATHS}\}}).)*+\\end\{{{MATHS}\}} )"""
_CLOSERS = r"""[)\]}"'’”*_]*+"""
_STOP = re.compile(
    rf"""(?P<formula>{_FORMULA})
    | \b(?i:e\.g|i\.e|cf|vs|fig|eq|resp|mrs?|ms|dr|prof)\.
    | [.?!]{_CLOSERS}(?=[\s\0]) | [。？！]""",
    re.VERBOSE | re.DOTALL,
)
_ENDS_IN_A_STOP = re.compile(r"\.\s*(?:\$+|\\[)\]]|\\end\{[^{}]*\})\Z")
_GOES_ON = re.compile(r"[\s\0]*+[a-z,;]")
_LEAD = re.compile(rf"[\s\0]*+(?:{LIST_MARK}\s*+)?")

_SYMBOLS = re.compile(r"[=<>≤≥≠≡√^×⊕∈∑]|\\(?:frac|sum|mid|binom|p?mod|bmod|in)\b")
_REFERENCE = re.compile(
    r"\\(?:ref|eqref|cref|cite|includegraphics|input|include|url)\b\S*|https?://\S*"
    r"|\b(?:case|chapter|example|exercise|figure|lemma|lesson|page|part|problem|question|rule"
    r"|section|step|table|theorem)s? \d+(?:\.\d+)*|\bin (?:1[5-9]|20)\d\d\b|\\(?:square|qed)\b"
)
_TOPIC = re.compile(
    r"\b(?:win|wins|winning|winner|won|lose|loses|losing|loser|lost|loss|draw|draws|drawn|beats?"
    r"|(?:ir)?rationals?|primes?|odd|parity|divides|divisible|divisors?|multiples?|remainders?"
    r"|equals?|integers?|(?:in)?finite(?:ly)?|periodic|grundy|mex|xor|[np]-positions?"
    r"|(?:is|are) even|even numbers?|sum|product|converges?|congruent|parallel|perpendicular"
    r"|[wlnp](?:,? [wlnp])+)\b"
)
_GENERAL = re.compile(
    r"\b(?:all|always|any|at least|at most|both|cannot|can't|each|either|every|exactly|exists?"
    r"|fewer|forces?|greater|if|(?:im)?possible|larger|less|longer|more|must|neither|never|no"
    r"|none|only|same|shorter|smaller|twice|unique|whatever|whenever|whichever)\b"
)
_OBJECT = re.compile(
    r"\b(?:angle|board|cell|circle|coin|column|corner|counter|edge|fraction|function|game|graph"
    r"|grid|heap|length|line|move|number|opponent|pile|play|player|point|position|power|rectangle"
    r"|repl(?:y|ie)|root|row|sequence|set|shape|side|square|stone|strateg(?:y|ie)|token|triangle"
    r"|turn|value)s?\b"
)
# No list has every lesson's nouns, but what a lesson counts ("7 matches") is one of its objects.
_COUNTED = re.compile(r"\d ([a-z]{3,}s)\b")
_VERB = re.compile(r"\b(?:is|are|has|have|can|cannot|must|will|wins|loses|always|never|equals)\b")


@dataclass(frozen=True)
class Unit:
    """A sentence or a table: what a tie or a waiver covers."""

    region: Region
    paragraph: int  # where its paragraph starts; a table is one by itself
    mathematical: bool
    rows: tuple[Region, ...] | None = None  # of a table


def units(lesson: Lesson) -> list[Unit]:
    """In order. Headings and code hold none."""
    layout = lesson.layout
    found = [
        Unit(grid.region, grid.region.start, True, tuple(row.region for row in grid.rows))
        for grid in lesson.grids
        if not overlapping(layout.code, grid.region)
    ]
    counted = _counted(lesson.wording.text)
    edges = [Region(0, 0), *layout.paragraphs, Region(len(lesson.text), len(lesson.text))]
    gaps = [(before.end, after.start) for before, after in pairwise(edges)]
    for paragraph in between(layout.visible, [*gaps, *(grid.region for grid in lesson.grids)]):
        for region in _sentences(layout.visible, paragraph):
            typed = lesson.words(region)
            if wording := fold(typed, lesson.format).text:
                mathematical = _is_mathematical(typed, wording, counted)
                found.append(Unit(region, paragraph.start, mathematical))
    return sorted(found, key=lambda unit: unit.region)


def _counted(wording: str) -> set[str]:
    """The plurals that follow a number, and what their singulars may be."""
    plurals = set(_COUNTED.findall(wording))
    return (
        plurals
        | {word[:-1] for word in plurals}
        | {re.sub(r"(?<=[hsx])es$", "", word) for word in plurals}
    )


def _sentences(visible: str, paragraph: Region) -> Iterator[Region]:
    lead = _LEAD.match(visible, *paragraph)
    start = min(lead.end(), paragraph.end) if lead else paragraph.start
    ends = [
        stop.end()
        for stop in _STOP.finditer(visible, start, paragraph.end)
        if (_ENDS_IN_A_STOP.search(stop[0][-40:]) if stop["formula"] else not stop[0][0].isalpha())
        and not _GOES_ON.match(visible, stop.end(), paragraph.end)
    ]
    for begin, end in pairwise([start, *ends, paragraph.end]):
        typed = visible[begin:end].replace(HIDDEN, " ")
        if shown(typed):
            yield Region(end - len(typed.lstrip()), begin + len(typed.rstrip()))


def _is_mathematical(typed: str, wording: str, counted: set[str]) -> bool:
    """Whether a sentence, given as typed and as folded, seems to assert something."""
    words = _REFERENCE.sub("", wording).strip(" \n')")
    if words.endswith("?"):
        return False
    if _SYMBOLS.search(words):
        return True
    has_maths = re.search(r"\d", words) or re.search(_FORMULA, typed, re.VERBOSE)
    if has_maths and (len(words.split()) > 2 or re.search(r"\d\W+\d", words)):
        return True
    if not words.endswith((".", "!", ":", ",", ";")) and not _VERB.search(words):
        return False  # a title or a label
    if _TOPIC.search(words):
        return len(words.split()) > 1
    if len(words.split()) <= 2:
        return False  # a heading that runs into its paragraph, such as "Two heaps."
    has_object = _OBJECT.search(words) or not counted.isdisjoint(re.findall("[a-z]+", words))
    return bool(has_object and (_GENERAL.search(words) or re.search(NUMERAL, words)))
