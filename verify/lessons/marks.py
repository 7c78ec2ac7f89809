"""Lessons as the report records them: their text and blocks, and the status of each passage."""

from collections.abc import Sequence

from verify.language.source import SourceError
from verify.lessons.coverage.statuses import Coverage, Ties, cover, cover_all, ties_by_file
from verify.lessons.lesson import Lesson, with_children
from verify.lessons.tied_claim import Tied
from verify.report import record


def lesson_records(
    tied: Sequence[Tied],
    held: Sequence[Lesson] = (),
    required: record.Cover = "all",
    others: Sequence[Lesson] = (),
) -> tuple[tuple[record.Lesson, ...], list[SourceError]]:
    """Each lesson that the run is held to or a claim is tied to; and bad waivers in the former."""
    ties, records, errors = ties_by_file(tied), dict[str, record.Lesson](), list[SourceError]()
    for coverage in (one for lesson in held for one in cover_all(lesson, ties, required)):
        if (name := coverage.lesson.name) not in records:
            records[name] = _record(coverage, ties[name], required)
            errors += coverage.errors
    for lesson in (*(lesson for one in tied for lesson, _ in one.places), *others):
        if (name := lesson.name) not in records:
            records[name] = _record(cover(lesson, ties[name]), ties[name], None)
    return tuple(records[name] for name in sorted(records)), errors


def _record(coverage: Coverage, ties: Ties, required: record.Cover | None) -> record.Lesson:
    lesson = coverage.lesson
    marks = [
        record.Mark(*region, lesson.line(region.start), "tied", tuple(sorted(ids)))
        for region, ids in ties.places.items()
    ]
    marks += [
        record.Mark(one.start, one.end, one.line, "waived", (), one.reason)
        if one.status == "waived"
        else record.Mark(one.start, one.end, one.line, "uncovered")
        for one in coverage.statements
        if one.status not in ("tied", "partly")
    ]
    marks.sort(key=lambda mark: (mark.start, mark.end))
    blocks = tuple(map(_shown, lesson.blocks))
    return record.Lesson(
        lesson.name, lesson.format, lesson.text, tuple(marks), blocks, coverage.statements, required
    )


def _shown(node: record.Node) -> record.Node:
    """Only quotes need the place of each character of a formula or of code."""
    if node.kind in ("formula", "code", "listing"):
        return with_children(node, (), node.text)
    return with_children(node, tuple(map(_shown, node.children))) if node.children else node
