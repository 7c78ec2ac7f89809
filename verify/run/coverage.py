"""Coverage of lessons by a project's claims."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from verify.language.claims import BadClaim
from verify.language.files import display_name, is_inside, project_root
from verify.language.source import SourceError
from verify.lessons.coverage import Coverage, cover
from verify.lessons.lesson import Lesson, read_lesson
from verify.lessons.ties import tie
from verify.run.discovery import MARKDOWN, discover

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
