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
from verify.lessons.lesson import Lesson, clip
from verify.lessons.quotes import find_quote
from verify.lessons.readers.files import read_lesson
from verify.lessons.tables import find_table, read_table
from verify.lessons.tied_claim import Reading, Tied
from verify.lessons.traced import Region
from verify.report.record import Passage


def tie(claim: Claim, root: Path) -> Tied:
    """Find all that a claim quotes, and fix the values that it reads. Raises SourceError."""
    types = {param.name: param.type for param in claim.tied}
    read: dict[str, tuple[Value, str]] = {}
    passages: dict[Quote | Table, Passage] = {}
    rows: dict[str, tuple[Passage, ...]] = {}
    readings: list[Reading] = []
    formulas: dict[Quote, tuple[Reading, ...]] = {}
    places, quoted = [], []
    step_quotes = [step.quote for step in all_steps(claim.proof) if step.quote]
    for source in dict.fromkeys([*claim.sources, *step_quotes]):
        if isinstance(source, Quote):
            found = find_quote(_lesson(source, root), source, types)
            lesson, region, formulas[source] = found.lesson, found.region, found.formulas
            passage, values = (
                lesson.passage(region),
                [(r.param, r.value, r.line) for r in found.readings],
            )
            readings += found.readings
            quoted.append((lesson, found.words))
        else:
            grid, named = find_table(_lesson(source, root), source)
            table = read_table(grid, source, _row_type(source, types), named)
            lesson, region = grid.lesson, Region(grid.node.start, grid.node.end)
            passage, values = table.passage, [(source.into, table.value, table.passage.line)]
            rows[source.into] = table.rows
            readings += table.readings
            quoted += [(lesson, cell) for cell in table.quoted]
        _note(values, lesson, types, read)
        shown = {name: show_value(value, types[name]) for name, value, _ in values}
        passages[source] = replace(passage, values=shown)
        places.append((lesson, region))
    written = [formula for found_ in formulas.values() for formula in found_]
    unfixed, understood = _substituted(claim, written, {name: read[name][0] for name in read})
    for quote, own in formulas.items():
        shown = passages[quote].values | {one.param: understood[one.param] for one in own}
        passages[quote] = replace(passages[quote], values=shown)
    fixed = tuple(read[param.name][0] for param in unfixed.tied)
    return Tied(
        build.fix(unfixed, fixed) if fixed else unfixed,
        tuple(passages[source] for source in claim.sources),
        {quote: passages[quote] for quote in step_quotes},
        rows,
        fixed,
        tuple(places),
        unfixed if fixed else None,
        tuple(readings),
        tuple(written),
        claim,
        tuple(quoted),
    )


def _substituted(
    claim: Claim, formulas: Sequence[Reading], values: Mapping[str, Value]
) -> tuple[Claim, Mapping[str, str]]:
    """The claim with the lesson's formulas in it, and how each was understood."""
    names = dict.fromkeys(formula.param for formula in formulas)
    for param in claim.tied:
        if param.name not in values and param.name not in names:
            raise SourceError.at(claim.span, f"no quote or table gives a value to `{param.name}`")
    if not formulas:
        return claim, {}
    from verify.lessons.formulas import substitute  # its parser is slow to import

    written = {name: [one.value for one in formulas if one.param == name] for name in names}
    done = substitute(claim, written, values)
    return done.claim, done.understood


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
    return read_lesson(path, root)


def _row_type(table: Table, types: Mapping[str, Type]) -> Type:
    type_ = types.get(table.into)
    if not isinstance(type_, ListType) or type_.kind not in ("list", "tuple"):
        cause = f"`{table.into}` must be a parameter that is a list, with one item for each row"
        raise SourceError.at(table.span, cause)
    return type_.element


def _note(
    readings: Sequence[tuple[str, Value, int]],
    lesson: Lesson,
    types: Mapping[str, Type],
    read: dict[str, tuple[Value, str]],
) -> None:
    """Add to `read`, which holds each value and where it was first met."""
    for name, value, line in readings:
        earlier, place = read.setdefault(name, (value, f"{lesson.name}:{line}"))
        if earlier != value:
            now, then = (clip(show_value(v, types[name])).strip('"') for v in (value, earlier))
            raise SourceError(lesson.name, line, f"`{name}` is {now} here, but {then} at {place}")
