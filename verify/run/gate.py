"""Holding a run to its lessons: each is read, has its blocks checked, and must be covered."""

import os
from collections.abc import Sequence
from pathlib import Path

from verify.language.files import display_name, read_text
from verify.language.source import SourceError
from verify.lessons.lesson import Lesson
from verify.lessons.readers.files import format_of, read_lesson
from verify.lessons.suffixes import FORMATS, PLAIN, WITH_CLAIMS
from verify.report.record import Cover
from verify.run.discovery import Project, discover, files_under, refuse_links_out, refuse_missing
from verify.run.settings import Settings


def held_project(
    paths: Sequence[str], keyword: str | None, lessons: Sequence[str], cover: Cover
) -> Project:
    read, errors = read_lessons(lessons)
    if tuple(paths) == Settings.paths and not os.path.exists(paths[0]):
        paths = ()  # all of the claims may be in the lessons
    project = discover([*paths, *with_claims(read)], keyword)
    known = set(map(str, project.errors))
    project.errors += [error for error in errors if str(error) not in known]
    project.lessons, project.cover = read, cover
    return project


def open_lesson(path: Path) -> Lesson:
    refuse_links_out(path)
    return read_lesson(path)


def with_claims(lessons: Sequence[Lesson]) -> list[str]:
    """The files of these lessons that may hold `verify` blocks."""
    names = (file.name for lesson in lessons for file in lesson.files())
    return [name for name in dict.fromkeys(names) if name.lower().endswith(WITH_CLAIMS)]


def read_lessons(paths: Sequence[str]) -> tuple[list[Lesson], list[SourceError]]:
    """A file that another includes is judged as a part of that one, whose macros it may need."""
    lessons: dict[str, Lesson] = {}
    errors: list[SourceError] = []
    for path in map(Path, paths):
        for file in _files(path, errors):
            try:
                lesson = open_lesson(file)
                lessons[lesson.name] = lesson
            except SourceError as error:
                errors.append(error)
    parts = {part.name for lesson in lessons.values() for part in lesson.files()[1:]}
    return [lessons[name] for name in sorted(lessons.keys() - parts)], errors


def _files(path: Path, errors: list[SourceError]) -> list[Path]:
    try:
        refuse_missing(path)
        refuse_links_out(path)
        if not path.is_dir():
            return [path]
        files = list(filter(_is_lesson, files_under(path, (*FORMATS, *PLAIN, ".xml"), errors)))
        if not files:
            raise SourceError(display_name(path), 1, "this folder holds no lesson")
    except SourceError as error:
        errors.append(error)
        return []
    return files


def _is_lesson(file: Path) -> bool:
    """Our own reports are none, and nor is XML other than PreTeXt."""
    is_report = file.name in ("index.html", "verification.md", "junit.xml")
    if is_report and os.path.exists(file.with_name("verification.json")):
        return False
    return file.suffix.lower() != ".xml" or format_of(file, read_text(file)) == "pretext"
