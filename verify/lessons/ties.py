"""Tie a claim to its lessons: find what it quotes, and fix the values that it reads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from verify.language import build
from verify.language.claims import Claim, Quote, Table
from verify.language.files import is_inside
from verify.language.source import SourceError
from verify.language.types import ListType, Type
from verify.language.values import Value, show_value
from verify.language.walk import all_steps
from verify.lessons.layout import Region
from verify.lessons.lesson import Lesson, clip, read_lesson
from verify.lessons.quotes import Reading, find_quote
from verify.lessons.tables import find_table, read_table
from verify.lessons.tied_claim import Tied
from verify.report.record import Passage


def tie(claim: Claim, root: Path) -> Tied:
    """Find all that a claim quotes, and fix the values that it reads. Raises SourceError."""
    types = {param.name: param.type for param in claim.tied}
    read: dict[str, tuple[Value, str]] = {}
    passages: dict[Quote | Table, Passage] = {}
    rows: dict[str, tuple[Passage, ...]] = {}
    places = []
    step_quotes = [step.quote for step in all_steps(claim.proof) if step.quote]
    for source in dict.fromkeys([*claim.sources, *step_quotes]):
        lesson = _lesson(source, root)
        if isinstance(source, Quote):
            found = find_quote(lesson, source, types)
            region, readings, text = found.region, found.readings, lesson.words(found.region)
        else:
            grid = find_table(lesson, source)
            value = read_table(lesson, grid, _row_type(source, types))
            region = grid.region
            readings = (Reading(source.into, value, lesson.line(region.start)),)
            lines = [" | ".join(row.cells) for row in (grid.header, *grid.rows)]
            text = "\n".join(lines)
            rows[source.into] = tuple(
                _passage(lesson, row.region, line)
                for row, line in zip(grid.rows, lines[1:], strict=True)
            )
        _note(readings, lesson, types, read)
        values = {name: show_value(value, types[name]) for name, value, _ in readings}
        passages[source] = replace(_passage(lesson, region, text), values=values)
        places.append((lesson, region))
    for name in types:
        if name not in read:
            raise SourceError.at(claim.span, f"no quote or table gives a value to `{name}`")
    fixed = tuple(read[name][0] for name in types)
    return Tied(
        build.fix(claim, fixed) if fixed else claim,
        tuple(passages[source] for source in claim.sources),
        {quote: passages[quote] for quote in step_quotes},
        rows,
        fixed,
        tuple(places),
        claim if fixed else None,
    )


def _lesson(source: Quote | Table, root: Path) -> Lesson:
    # Authors on Windows write backslashes, and the claim must still hold in CI.
    path = source.span.source.path.parent / source.path.replace("\\", "/")
    subject = f"the lesson {clip(source.path)}"
    try:
        if not is_inside(path, root):
            raise SourceError.at(source.span, f"{subject} is outside the project")
        if not path.is_file():
            cause = f"{subject} is not a file; its path starts from the folder of this one"
            raise SourceError.at(source.span, cause)
    except (OSError, ValueError):
        raise SourceError.at(source.span, f"{subject} has no usable path") from None
    return read_lesson(path)


def _row_type(table: Table, types: Mapping[str, Type]) -> Type:
    type_ = types.get(table.into)
    if not isinstance(type_, ListType):
        cause = f"`{table.into}` must be a parameter that is a list, with one item for each row"
        raise SourceError.at(table.span, cause)
    return type_.element


def _passage(lesson: Lesson, region: Region, text: str) -> Passage:
    return Passage(lesson.name, lesson.line(region.start), lesson.line(region.end - 1), text)


def _note(
    readings: Sequence[Reading],
    lesson: Lesson,
    types: Mapping[str, Type],
    read: dict[str, tuple[Value, str]],
) -> None:
    """Add readings to `read`, which holds each value and where it was first met."""
    for name, value, line in readings:
        earlier, place = read.setdefault(name, (value, f"{lesson.name}:{line}"))
        if earlier != value:
            now, then = (clip(show_value(v, types[name])).strip('"') for v in (value, earlier))
            raise SourceError(lesson.name, line, f"`{name}` is {now} here, but {then} at {place}")
