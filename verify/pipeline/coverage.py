"""Coverage of lessons by a project's claims, for the command and for the report."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from verify.language.claims import BadClaim
from verify.language.files import display_name, is_inside, project_root
from verify.language.source import SourceError
from verify.lessons.coverage import Coverage, cover
from verify.lessons.layout import Region
from verify.lessons.lesson import Lesson, read_lesson
from verify.pipeline.discovery import MARKDOWN, discover
from verify.pipeline.tied import Tied
from verify.pipeline.ties import tie
from verify.report import record

DEFAULT_CLAIMS = "claims"


def measure(path: Path, claims: Sequence[str]) -> tuple[Lesson, Coverage]:
    """How far the claims under `claims`, and the lesson's own, cover it. None is checked.

    A claim that cannot be read or tied is among the errors. An unreadable lesson raises.
    """
    if path.is_symlink() and not is_inside(path, project_root(path.absolute().parent)):
        raise SourceError(display_name(path), 1, "this link leads outside the project")
    lesson = read_lesson(path)
    paths = list(claims) or ([DEFAULT_CLAIMS] if Path(DEFAULT_CLAIMS).is_dir() else [])
    project = discover([*paths, str(path)] if path.suffix.lower() in MARKDOWN else paths)
    errors, tied = list(project.errors), []
    for claim in project.claims.values():
        if isinstance(claim, BadClaim):
            errors.append(SourceError.at(claim.span, f"{claim.name}: {claim.message}"))
            continue
        try:
            tied.append(tie(claim, project.root_of(claim)))
        except SourceError as error:
            errors.append(error)
    ties = [(r, one.claim.id) for one in tied for at, r in one.places if at.name == lesson.name]
    coverage = cover(lesson, ties)
    distinct = {str(error): error for error in (*errors, *coverage.errors)}
    ordered = sorted(distinct.values(), key=lambda error: (error.file, error.line, error.cause))
    return lesson, replace(coverage, errors=tuple(ordered))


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
