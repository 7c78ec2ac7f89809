"""Comments that excuse a passage from being tied."""

import re
from bisect import bisect_left
from collections.abc import Container, Sequence
from difflib import get_close_matches
from itertools import takewhile

from verify.language.source import SourceError
from verify.lessons.coverage.units import Unit
from verify.lessons.lesson import Comment, Lesson

_WAIVER = re.compile(r"\s*+waive\s*+:(?P<reason>.*\w.*)", re.IGNORECASE | re.DOTALL)
# Without a colon, "% wave equation" is only a comment.
_FIRST_WORD = re.compile(r"[\s-]*+(?:verify\W++)?(waiv\w*|w\w*+(?= *:))", re.IGNORECASE)
_EXAMPLES = {"latex": "% waive: a definition", "text": "[waive: a definition]"}


def waive(
    lesson: Lesson, units: Sequence[Unit], tied: Container[int]
) -> tuple[dict[int, str], list[SourceError]]:
    """The reason for each waived unit, by its index; and the waivers that are bad or stale."""
    waived: dict[int, str] = {}
    errors = []
    for comment in filter(_is_waiver, lesson.comments):
        waiver = _WAIVER.fullmatch(comment.body.text)
        under = _scope(lesson, comment, units)
        # An author may see mathematics where the heuristic does not, and that is no error.
        flagged = [n for n in under if units[n].mathematical and n not in tied]
        needed = [n for n in flagged or under if n not in tied and n not in waived]
        if waiver and needed:
            waived |= dict.fromkeys(needed, " ".join(waiver["reason"].split()))
            continue
        if not waiver:
            example = _EXAMPLES.get(lesson.format, "<!-- waive: a definition -->")
            cause = f"a waiver needs a colon and a reason, as in {example}"
        elif under:
            cause = "this waiver is stale, as its passage is already tied or waived; remove it"
        else:
            cause = (
                "this waiver has no passage to waive; remove it, or put it "
                "right after a sentence, or on a line of its own before a paragraph or table"
            )
        errors.append(SourceError(lesson.name, lesson.line(comment.region.start), cause))
    return waived, errors


def _is_waiver(comment: Comment) -> bool:
    """Whether a comment is meant as one, however it is spelled."""
    first = _FIRST_WORD.match(comment.body.text)
    return bool(first and get_close_matches("waive", [first[1][:20].lower()], cutoff=0.8))


def _scope(lesson: Lesson, waiver: Comment, units: Sequence[Unit]) -> list[int]:
    """After words on its line, a waiver has their sentence; otherwise the next paragraph."""
    at = waiver.region.start
    later = bisect_left(units, at, key=lambda unit: unit.region.start)
    before = units[later - 1] if later else None
    if before and lesson.line(before.region.end) >= lesson.line(at):
        return [later - 1] if before.node.kind != "heading" or before.mathematical else []
    titles = list(takewhile(lambda n: units[n].node.kind == "title", range(later, len(units))))
    if (later := later + len(titles)) == len(units):
        return titles
    first = units[later]
    blocks = (run.node for run in lesson.wording.runs if run.node.kind == "listing")
    if any(at < block.start < first.region.start for block in blocks):
        return []
    if first.node.kind == "heading" and not first.mathematical:
        return []
    return [*titles, *takewhile(lambda n: units[n].node is first.node, range(later, len(units)))]
