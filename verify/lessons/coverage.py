"""Which mathematical sentences and tables of a lesson are tied, waived, or neither."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import takewhile
from typing import Literal

from verify.language.source import SourceError
from verify.lessons.layout import Comment, Region, overlapping
from verify.lessons.lesson import Lesson
from verify.lessons.sentences import Unit, units

_WAIVER = re.compile(r"\s*+waive\s*+:(?P<reason>.*\w.*)", re.IGNORECASE | re.DOTALL)
# Without a colon, "% wave equation" is only a comment.
_FIRST_WORD = re.compile(r"[\s-]*+(?:verify\W++)?(waiv\w*|w\w*+(?= *:))", re.IGNORECASE)
_EXAMPLES = {
    "markdown": "<!-- waive: a definition -->",
    "latex": "% waive: a definition",
    "text": "[waive: a definition]",
}


@dataclass(frozen=True)
class Entry:
    """One mathematical sentence or table."""

    region: Region
    is_table: bool
    status: Literal["tied", "waived", "uncovered"]
    claims: tuple[str, ...] = ()
    reason: str = ""


@dataclass(frozen=True)
class Coverage:
    entries: tuple[Entry, ...]
    errors: tuple[SourceError, ...]  # waivers that are malformed or waive nothing

    def count(self, status: str) -> int:
        return sum(entry.status == status for entry in self.entries)

    @property
    def percent(self) -> float | None:
        """Tied or waived, rounded down so that 100 means all. None with nothing to cover."""
        total = len(self.entries)
        return 1000 * (total - self.count("uncovered")) // total / 10 if total else None


def cover(lesson: Lesson, ties: Iterable[tuple[Region, str]]) -> Coverage:
    """`ties` are the passages that claims are tied to, each with its claim's id."""
    found = units(lesson)
    regions = [unit.region for unit in found]
    touching: dict[int, list[tuple[Region, str]]] = defaultdict(list)
    for region, claim in ties:
        for n in overlapping(regions, region):
            touching[n].append((region, claim))
    tied = {
        n: tuple(sorted({claim for _, claim in near}))
        for n, near in touching.items()
        if _covers([region for region, _ in near], found[n])
    }
    waived: dict[int, str] = {}
    errors = []
    for comment in filter(_is_waiver, lesson.layout.comments):
        waiver = _WAIVER.fullmatch(comment.body)
        under = _scope(lesson, comment, found, regions)
        # An author may see mathematics where the heuristic does not, and that is no error.
        scope = [n for n in under if found[n].mathematical] or list(under)
        needed = [n for n in scope if n not in tied and n not in waived]
        if waiver and needed:
            waived |= dict.fromkeys(needed, " ".join(waiver["reason"].split()))
            continue
        if not waiver:
            cause = f"a waiver needs a colon and a reason, as in {_EXAMPLES[lesson.format]}"
        elif scope:
            cause = "this waiver is stale, as its passage is already tied or waived; remove it"
        else:
            cause = (
                "this waiver has no passage to waive; remove it, or put it "
                "right after a sentence, or on a line of its own before a paragraph or table"
            )
        errors.append(SourceError(lesson.name, lesson.line(comment.start), cause))
    entries = (
        Entry(
            unit.region,
            unit.rows is not None,
            "tied" if n in tied else "waived" if n in waived else "uncovered",
            tied.get(n, ()),
            waived.get(n, ""),
        )
        for n, unit in enumerate(found)
        if unit.mathematical or n in tied or n in waived
    )
    return Coverage(tuple(entries), tuple(errors))


def _covers(ties: Sequence[Region], unit: Unit) -> bool:
    """A sentence is covered by any tie that touches it; a table, once every row is."""
    rows = unit.rows or ()
    return len({n for tie in ties for n in overlapping(rows, tie)}) == len(rows)


def _is_waiver(comment: Comment) -> bool:
    """Whether a comment is meant as one, however it is spelled."""
    first = _FIRST_WORD.match(comment.body)
    return bool(first and get_close_matches("waive", [first[1][:20].lower()], cutoff=0.8))


def _scope(lesson: Lesson, waiver: Comment, found: list[Unit], regions: list[Region]) -> range:
    """After words on its line, a waiver has their sentence; otherwise the next paragraph."""
    later = bisect_left(regions, (waiver.start, 0))
    if later and lesson.line(regions[later - 1].end) >= lesson.line(waiver.start):
        return range(later - 1, later)
    if later == len(found):
        return range(0)
    gap = Region(waiver.start, regions[later].start)
    if overlapping(lesson.layout.headings, gap) or overlapping(lesson.layout.code, gap):
        return range(0)
    paragraph = found[later].paragraph
    rest = takewhile(lambda n: found[n].paragraph == paragraph, range(later, len(found)))
    return range(later, max(rest) + 1)
