"""A wrong edit to a lesson fails at its line and is corrected; a harmless one changes nothing."""

import ast
import os
import re
import textwrap
from collections import Counter
from contextlib import chdir
from operator import attrgetter
from pathlib import Path

import lesson_oracles
import pytest

import verify
from verify.lessons.coverage.statuses import percent
from verify.lessons.ties import tie
from verify.report.differences import differences
from verify.run.coverage import measure
from verify.run.discovery import discover

ROOT = Path(__file__).parents[2]
LESSONS = ["lessons/chomp.md", "lessons/winning-positions.md"]
WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
NUMBER = re.compile(rf"\d+|\b(?:{'|'.join(WORDS[:-1])})\b")
OUTCOMES = {"W": "L", "L": "W", "winning": "losing", "losing": "winning", "none": "1"}
VALUE = re.compile(rf"{NUMBER.pattern}|(?<=\| )(?:{'|'.join(OUTCOMES)})(?= +\|)")
# An edit takes a third of a second, so a sample stands for them unless all are asked for.
STRIDE = 1 if os.environ.get("EVERY_EDIT") else 7
ROW = re.compile(r"^\|(?!:?-).*\n(?!\|:?-)", re.MULTILINE)  # neither a rule nor the header above it


def all_ties():
    project = discover(["claims", "lessons"])
    assert not project.errors
    return {id_: tie(claim, project.root_of(claim)) for id_, claim in project.claims.items()}


with chdir(ROOT):
    TIES = all_ties()
    TEXT = {name: Path(name).read_text(encoding="utf-8") for name in LESSONS}


def ties_at(name, offset):
    """The claims tied to a place, each with its region. Those with nothing to prove come first."""
    found = [
        (id_, region)
        for id_, tied in TIES.items()
        for lesson, region in tied.places
        if lesson.name == name and region.start <= offset < region.end
    ]
    return sorted(found, key=lambda pair: bool(TIES[pair[0]].claim.free))


def in_a_formula(name, offset):
    """`test_one_edit.py` has the formulas that claims read."""
    read = (formula for tied in TIES.values() for formula in tied.formulas)
    return any(one.file == name and one.start <= offset < one.end for one in read)


def line_of(name, offset):
    return TEXT[name].count("\n", 0, offset) + 1


def places(pattern):
    return [
        pytest.param(name, found, id=f"{Path(name).stem}:{line_of(name, found.start())}:{n}")
        for name in LESSONS
        for n, found in enumerate(pattern.finditer(TEXT[name]))
        if ties_at(name, found.start()) and not in_a_formula(name, found.start())
    ]


def edit(name, found, replacement):
    for other in LESSONS:
        Path(other).write_text(TEXT[other], encoding="utf-8")
    text = TEXT[name][: found.start()] + replacement + TEXT[name][found.end() :]
    Path(name).write_text(text, encoding="utf-8")


def run(ids):
    report = verify.check(list(ids), jobs=1)
    assert not report.errors and not report.faults
    return [result for result in report.claims if result.id in ids]


def check(id_):
    return run([id_])[0]


def others(number):
    if number in OUTCOMES:
        return [OUTCOMES[number]]
    if number in WORDS:
        return [WORDS[WORDS.index(number) + 1]]
    return [str(other) for step in (1, -1, 2, -2) if (other := int(number) + step) >= 0]


def values_read(passages):
    return {name: literal(text) for p in passages for name, text in p.values.items()}


def literal(text):
    """A formula stays as its text."""
    try:
        return ast.literal_eval(text)
    except ValueError:
        return text


@pytest.mark.parametrize("name", LESSONS)
def test_a_wrong_number_or_cell_fails_at_its_line_and_is_corrected(copy, name):
    """A number that a claim reads gets a correction; one that it only quotes, the difference."""
    tally = Counter()
    values = [found for found in VALUE.finditer(TEXT[name]) if ties_at(name, found.start())]
    for found in values[::STRIDE]:
        if result := first_failure(name, found):
            outcome = result.verdict, is_repaired(name, found.start(), result)
            tally[outcome] += 1
            if not outcome[1]:
                print(f"not repaired, line {line_of(name, found.start())}: {result.message}")
    print(name, dict(tally))
    assert tally["refuted", True] >= 9 * tally["refuted", False]
    assert tally["refuted", True] + tally["error", True] >= 0.9 * tally.total() > 50 / STRIDE


def first_failure(name, found):
    """Nearby values are tried until one fails. Brute force must vouch for each that passes."""
    for other in others(found[0]):
        edit(name, found, other)
        passed = []
        for id_, region in ties_at(name, found.start()):
            result = check(id_)
            if not result.ok:
                assert result.verdict in ("refuted", "error")
                assert_placed(name, found.start(), region, result.message)
                return result
            passed.append(result)
        for result in passed:
            values = values_read(result.passages)
            assert values != values_read(TIES[result.id].passages)
            assert getattr(lesson_oracles, result.name)(**values), values
    return None


def is_repaired(name, offset, result):
    """Make the first edit that the report advises, and check all that either edit touches."""
    text = Path(name).read_text(encoding="utf-8")
    if len(result.blamed) > 1 and result.blamed[0].line != line_of(name, offset):
        # A whole run would have the other readers of these values to decide between them.
        readers = {id_ for one in result.blamed for id_, _ in ties_at(name, one.start)}
        result = next(one for one in run(readers) if one.id == result.id)
    if result.blamed:
        start, end, words = attrgetter("start", "end", "should_say")(result.blamed[0])
    elif result.verdict == "error" and result.failure and (nearest := result.failure.passage):
        found = differences(result.failure.text, text[nearest.start : nearest.end])
        if len(found) != 1:
            return False
        start, end = nearest.start + found[0].start, nearest.start + found[0].end
        words = found[0].quoted
    else:
        return False
    text = text[:start] + words + text[end:]
    Path(name).write_text(text, encoding="utf-8")
    touched = {id_ for at in (offset, start) for id_, _ in ties_at(name, at)}
    return text == TEXT[name] or all(result.ok for result in run(touched))


def assert_placed(name, offset, region, message):
    """A wrong row is named by its own line; a quote, by one of its lines."""
    named = {int(line) for line in re.findall(rf"{re.escape(name)}:(\d+)", message)}
    line = line_of(name, offset)
    names_a_row = re.search(" is wrong|should be", message) and TEXT[name][region.start] == "|"
    first = line if names_a_row else line_of(name, region.start)
    assert named & set(range(first, line_of(name, offset if names_a_row else region.end) + 1)), (
        message
    )


@pytest.mark.parametrize(("name", "row"), places(ROW))
def test_a_deleted_row_fails_at_its_table(copy, name, row):
    edit(name, row, "")
    [(id_, table)] = ties_at(name, row.start())
    result = check(id_)
    assert (result.verdict, result.ok) == ("refuted", False)
    line, passage = line_of(name, table.start), result.failure.passage
    assert re.search(rf"table at {re.escape(name)}:{line}\b.*may be missing", result.message)
    if result.blamed:  # without its first or last row, the table fits another range
        assert is_repaired(name, row.start(), result)
    else:
        assert (passage.file, passage.line) == (name, line)


@pytest.mark.parametrize("name", LESSONS)
def test_the_lesson_is_covered_and_no_digit_or_row_escapes(copy, name):
    [coverage], errors = measure(Path(name), ["claims"])
    assert (percent(coverage.statements), errors) == (100, [])
    waived = [(one.start, one.end) for one in coverage.statements if one.status == "waived"]
    shown = set(coverage.lesson.wording.spelled.starts)
    loose = [
        line_of(name, found.start())
        for pattern in (re.compile(r"\d+"), ROW)
        for found in pattern.finditer(TEXT[name])
        if not shown.isdisjoint(range(*found.span()))
        and not ties_at(name, found.start())
        and not any(start <= found.start() < end for start, end in waived)
    ]
    assert loose == []


def in_prose(change):
    """Apply a change to each paragraph of running text, of a block quote or of a list."""

    def changed(text):
        pieces = re.split(
            r"(^(?:<!--\n)?```.*?^```\n(?:-->\n)?|^[|#][^\n]*\n|^<!--[^\n]*\n|\n\n+)",
            text,
            flags=re.M | re.S,
        )
        pieces[::2] = [change(piece) if piece.strip() else piece for piece in pieces[::2]]
        return "".join(pieces)

    return changed


def rewrapped(width):
    def wrap(paragraph):
        # A comment or a sign at the start of a line would begin a new Markdown block.
        glued = re.sub(
            r"\s+(?=<!--)| (?=[-+=>] )|(?<=<!--) |(?<=[^\n]) (?=-->|\d+\.)", "\0", paragraph
        )
        items = re.split(r"\n(?=- )", glued.strip())
        lines = [
            line
            for item in items
            for line in textwrap.wrap(
                " ".join(item.split()), width, break_long_words=False, break_on_hyphens=False
            )
        ]
        before, after = re.match(r"\n*", paragraph)[0], re.search(r"\n*\Z", paragraph)[0]
        return before + "\n".join(lines).replace("\0", " ") + after

    return in_prose(wrap)


def emphasised(paragraph):
    """Bold numbers and italic outcomes, outside formulas and comments."""
    pieces = re.split(
        r"(\$\$.*?\$\$|\$.*?\$|<!--.*?-->|\*+[^*]+\*+|\]\(.*?\))", paragraph, flags=re.S
    )
    pieces[::2] = [
        re.sub(r"\b(winning|losing)\b", r"_\1_", re.sub(r"\b\d+\b", r"**\g<0>**", piece))
        for piece in pieces[::2]
    ]
    return "".join(pieces)


def standing():
    """All that the lessons give to a verdict or to coverage."""
    coverages = [measure(Path(name), ["claims"]) for name in LESSONS]
    return (
        {id_: tied.values for id_, tied in all_ties().items()},
        [([(s.status, s.claims) for s in file.statements], errors) for [file], errors in coverages],
    )


@pytest.fixture(scope="module")
def original_standing():
    with chdir(ROOT):
        return standing()


@pytest.mark.parametrize(
    "change",
    [
        rewrapped(30),
        rewrapped(10_000),
        lambda text: text.replace("\n", "\r\n"),
        in_prose(emphasised),
        lambda text: re.sub(r"(?<=\| )(\d+|W|L|\$[^$]+\$)(?= )", r"**\1**", text),
    ],
    ids=["narrow", "wide", "crlf", "emphasis", "emphasis-in-tables"],
)
def test_a_harmless_edit_changes_nothing(copy, original_standing, change):
    for name, text in TEXT.items():
        assert change(text) != text
        Path(name).write_bytes(change(text).encode())
    assert standing() == original_standing
    assert check("lessons/chomp.md::the_picture").verdict == "proved"
    assert check("claims/take_away/small_piles.py::table_of_piles").verdict == "proved"
