"""Lessons as the report records them: their text, with a mark on each passage."""

from collections import defaultdict
from collections.abc import Sequence

from verify.lessons.coverage import cover
from verify.lessons.layout import Region
from verify.lessons.lesson import Lesson
from verify.lessons.tied_claim import Tied
from verify.report import record


def lesson_records(tied: Sequence[Tied]) -> tuple[record.Lesson, ...]:
    """Every lesson that a claim is tied to, with its tied, waived and uncovered passages."""
    lessons: dict[str, Lesson] = {}
    claims: dict[str, dict[Region, set[str]]] = defaultdict(lambda: defaultdict(set))
    for one in tied:
        for lesson, region in one.places:
            lessons[lesson.name] = lesson
            claims[lesson.name][region].add(one.claim.id)
    return tuple(_record(lessons[name], claims[name]) for name in sorted(lessons))


def _record(lesson: Lesson, claims: dict[Region, set[str]]) -> record.Lesson:
    marks = [
        record.Mark(*region, lesson.line(region.start), "tied", tuple(sorted(ids)))
        for region, ids in claims.items()
    ]
    coverage = cover(lesson, ((region, id_) for region, ids in claims.items() for id_ in ids))
    marks += [
        record.Mark(*entry.region, lesson.line(entry.region.start), entry.status, (), entry.reason)
        for entry in coverage.entries
        if entry.status != "tied"
    ]
    marks.sort(key=lambda mark: (mark.start, mark.end))
    return record.Lesson(lesson.name, lesson.format, lesson.text, tuple(marks))
