"""Coverage of a lesson by a project's claims."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from verify.language.claims import BadClaim
from verify.language.source import SourceError
from verify.lessons.coverage.statuses import Coverage, cover_all, ties_by_file
from verify.lessons.lesson import Lesson
from verify.lessons.tied_claim import Tied
from verify.lessons.ties import tie
from verify.run.discovery import Project, discover
from verify.run.gate import open_lesson, with_claims
from verify.run.settings import read_settings


def claim_paths(claims: Sequence[str]) -> list[str]:
    """Those that are named or, failing that, those that `verify check` would take."""
    return list(claims) or [p for p in read_settings(Path.cwd()).paths if os.path.exists(p)]


def measure(path: Path, claims: Sequence[str]) -> tuple[list[Coverage], list[SourceError]]:
    """How far these claims, and the lesson's own, cover it and the files that it includes.

    No claim is checked. One that cannot be read or tied is among the errors, and so is a bad
    waiver. An unreadable lesson raises.
    """
    lesson = open_lesson(path)
    project = discover([*claim_paths(claims), *with_claims([lesson])])
    tied, errors = _tie_all(project)
    files = list(cover_all(lesson, ties_by_file(tied)))
    distinct = {str(e): e for e in (*errors, *(e for file in files for e in file.errors))}
    return files, sorted(distinct.values(), key=lambda error: (error.file, error.line, error.cause))


def gaps(project: Project, lesson: Lesson) -> list[str]:
    """Why a run that is held to this lesson fails, whatever the verdicts."""
    lines: list[str] = []
    for file in cover_all(lesson, ties_by_file(_tie_all(project)[0]), project.cover):
        lines += map(str, file.errors)
        lines += [
            f"{file.lesson.name}:{one.line}: {one.status}: {one.text} {one.reason}".rstrip()
            for one in file.statements
            if one.fails
        ]
    return lines


@lru_cache(maxsize=1)
def _tie_all(project: Project) -> tuple[list[Tied], list[SourceError]]:
    errors, tied = list(project.errors), []
    for claim in project.claims.values():
        if isinstance(claim, BadClaim):
            errors.append(SourceError.at(claim.span, f"{claim.name}: {claim.message}"))
            continue
        try:
            tied.append(tie(claim, project.root_of(claim)))
        except SourceError as error:
            errors.append(error)
    return tied, errors
