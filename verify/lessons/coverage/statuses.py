"""The status of each statement of a lesson, and whether a run that is held to it fails."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from verify.frozen import frozen
from verify.language.source import SourceError
from verify.lessons.coverage.leftovers import Quoted
from verify.lessons.coverage.units import Unit, is_in_theorem, units
from verify.lessons.coverage.waivers import waive
from verify.lessons.lesson import Lesson
from verify.lessons.tied_claim import Tied
from verify.lessons.traced import Region, overlapping
from verify.report.record import Cover, Statement, Status


@dataclass
class Ties:
    """Those of all claims to one file."""

    places: dict[Region, set[str]] = field(default_factory=lambda: defaultdict(set))  # with ids
    quoted: list[tuple[Lesson, Region]] = field(default_factory=list)


@frozen
class Coverage:
    """Of one file."""

    lesson: Lesson
    statements: tuple[Statement, ...]
    errors: tuple[SourceError, ...]  # waivers that are malformed or waive nothing


def ties_by_file(tied: Iterable[Tied]) -> dict[str, Ties]:
    found: dict[str, Ties] = defaultdict(Ties)
    for one in tied:
        for lesson, region in one.places:
            found[lesson.name].places[region].add(one.claim.id)
        for lesson, region in one.quoted:
            found[lesson.name].quoted.append((lesson, region))
    return found


def cover_all(
    lesson: Lesson, ties: dict[str, Ties], required: Cover | None = None
) -> Iterator[Coverage]:
    """That of a lesson, and then of each file that it includes."""
    in_theorems: set[str] = set()
    for file in lesson.files():
        in_theorem = file.name in in_theorems
        includes = (run for run in file.wording.runs if run.node.kind == "include")
        in_theorems |= {run.node.label for run in includes if in_theorem or is_in_theorem(run)}
        yield cover(file, ties.get(file.name, Ties()), required, in_theorem)


def cover(
    lesson: Lesson, ties: Ties, required: Cover | None = None, in_theorem: bool = False
) -> Coverage:
    found, quoted = units(lesson, in_theorem), Quoted(lesson, ties.quoted)
    regions = [unit.region for unit in found]
    claims: dict[int, set[str]] = defaultdict(set)
    for region, ids in ties.places.items():
        for n in overlapping(regions, region):
            claims[n] |= ids
    standing = [_standing(unit, quoted, n in claims) for n, unit in enumerate(found)]
    waived, errors = waive(lesson, found, {n for n in claims if standing[n][0] == "tied"})
    for n, reason in waived.items():
        standing[n] = "waived", reason
    statements = []
    for n, unit in enumerate(found):
        is_heading = unit.node.kind == "heading" or unit.words.start == unit.words.end
        if unit.mathematical or (not is_heading and (n in claims or n in waived)):
            status, reason = standing[n]
            passage = lesson.passage(unit.region)
            is_required = required == "all" or (required == "theorems" and unit.is_result)
            statements.append(
                Statement(
                    *unit.region,
                    passage.line,
                    passage.end_line,
                    unit.kind,
                    passage.text,
                    status,
                    tuple(sorted(claims.get(n, ()))),
                    reason,
                    fails=is_required and status not in ("tied", "waived"),
                )
            )
    return Coverage(lesson, tuple(statements), tuple(errors))


def _standing(unit: Unit, quoted: Quoted, is_touched: bool) -> tuple[Status, str]:
    """An unknown command that a quote spells out has been seen by the quote's author."""
    if unread := [node.label for node in unit.unread if node.children or not quoted.has_all(node)]:
        return "unread", f"{unread[0][0].upper()}{unread[0][1:]}."
    rows = unit.node.children[1:] if unit.kind == "table" else ()
    if not is_touched or not all(map(quoted.touches, rows)):
        left = quoted.left_over(unit) if is_touched else ""
        return "tied" if is_touched and not left else "uncovered", left
    left = quoted.left_over(unit)
    return "partly" if left else "tied", left


def percent(statements: Sequence[Statement]) -> float | None:
    """Touched or waived, rounded down so that 100 means all. None with nothing to cover."""
    covered = sum(one.status in ("tied", "partly", "waived") for one in statements)
    return 1000 * covered // len(statements) / 10 if statements else None
