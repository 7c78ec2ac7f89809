"""`verification.md`: a report to commit, the same on every run and readable on GitHub."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from verify.report import review, words
from verify.report.findings import Finding
from verify.report.record import ClaimResult, Passage, Report, StepResult

# The title and the bold headline, by which a later run knows the file for its own.
SIGNATURE = re.compile(r"\A# Verification report\n\n\*\*[^\n]*\*\*(?: [\d,]+ claims?: |\n)")
# Whatever GitHub would read as markup, maths, an emoji, a link or the start of a block.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=[/a-z+-])|(?<=www)\.|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_FORMULA = re.compile(r"((?<!\$)\$\$?[^$`]+\$\$?(?!\$))")


def render(report: Report) -> str:
    claims = words.in_order(report.claims)
    blocks = ["# Verification report", *overview(report)]
    if claims:
        meanings = ([_verdict(v), words.MEANINGS[v]] for v in words.tally(report))
        blocks += [_table(["Verdict", "Meaning"], meanings), "## Claims", index(claims)]
    for claim in claims:
        blocks += section(claim)
    if used := {definition for claim in claims for definition in claim.definitions}:
        blocks.append("## Definitions")
        for file, own in groupby(sorted(used, key=lambda d: (d.file, d.line)), lambda d: d.file):
            blocks += [f"From {_code(file)}:", _fence("\n\n".join(d.source for d in own), "python")]
    return "\n\n".join(blocks) + "\n"


def overview(report: Report) -> Iterator[str]:
    lessons = review.reviews(report)
    yield f"**{review.headline(report, lessons)}** {words.totals(report)}".rstrip()
    if report.unjudged:
        yield words.UNJUDGED
    for fault in sorted(report.faults):
        yield f"**Fault:** {_text(fault)}"
    for problem in words.problems(report):
        yield f"**Error** {_code(words.place(problem))}: {_text(problem.message)}"
    for lesson in lessons:
        yield f"{_code(lesson.lesson.file)} is **{lesson.state}**: {lesson.summary}"
        if lesson.findings:
            yield "\n".join(map(_finding, lesson.findings))


def _finding(finding: Finding) -> str:
    quoted = _prose(words.shorten(words.one_line(finding.passage.text), 240))
    label = f"**{finding.label}**" if finding.fails else finding.label
    where = f"Line {finding.line}, " if finding.line else ""
    return f"- {where}{label}: “{quoted}” {_text(finding.advice)}".rstrip()


def index(claims: Iterable[ClaimResult]) -> str:
    rows = (
        [_judgement(c), _text(words.title(c)), f"{c.cases:,}", _cell(words.place(c))]
        for c in claims
    )
    return _table(["Verdict", "Claim", "Cases", "Place"], rows)


def section(claim: ClaimResult) -> Iterator[str]:
    failure = claim.failure
    wrong = failure.passage if failure and claim.blamed else None
    yield f"### {f'“{_prose(wrong.text)}”' if wrong else _text(words.title(claim))}"
    yield f"{_judgement(claim)} · {_code(claim.id)}, line {claim.line}"
    yield from map(_passage, claim.passages)
    if claim.statement:
        yield _fence(claim.statement, "python")
    if claim.message:
        yield _text(claim.message)
    if failure:
        values = _code(words.failing_values(claim))
        yield f"At {_code(words.place(failure))}{values and f', with {values}'}:"
        yield _fence(failure.text, "python")
        if failure.passage and failure.passage not in claim.passages:
            yield _passage(failure.passage)
    for heading, goal in words.open_goals(claim):
        view = _fence("\n".join(words.goal_view(goal)), "text")
        yield from (_text(heading), view, _text(words.goal_advice(goal)))
    if facts := [f"- {fact}" for fact in _facts(claim)]:
        yield "\n".join(facts)
    if claim.proof:
        yield _fence(claim.proof, "python")
    if claim.steps:
        yield _table(["Line", "Step", "Closed by", "Cases"], (_step(s, claim) for s in claim.steps))


def _facts(claim: ClaimResult) -> Iterator[str]:
    if claim.definitions:
        yield f"Definitions: {', '.join(_code(one.name) for one in claim.definitions)}"
    if claim.cases or claim.range:
        extent = f"; {_text(claim.range)}" if claim.range else ""
        yield f"Enumerated: {words.enumeration(claim)}{extent}"
    if claim.method:
        yield f"Method: {_text(claim.method)}"
    if claim.lean:
        yield f"Lean: {claim.lean}"
    if claim.strategy:
        yield f"Strategy: {_text(claim.strategy)}"
    if claim.lemmas:
        yield f"Lemmas: {', '.join(map(_code, claim.lemmas))}"
    for theorem in claim.cited:
        yield f"Rests on, without proof: {_text(theorem)}"
    if agreement := words.agreement(claim):
        yield f"Confirmed by: {_text(agreement)}"
    for note in claim.notes:
        yield f"Note: {_text(note)}"
    for board in words.boards(claim):
        if board.caption and board.caption not in claim.notes:
            yield f"Note: {_text(board.caption)}"


def _step(step: StepResult, claim: ClaimResult) -> list[str]:
    what = "&emsp;" * step.depth + _cell(step.text)
    what += "".join(f" — {_text(remark)}" for remark in (step.label, step.note) if remark)
    standing = _text(", ".join([words.standing(step), *step.confirmed_by]))
    return [
        str(step.line) if step.file == claim.file else _cell(words.place(step)),
        what,
        standing if step.status == "proved" else f"**{standing}**",
        "" if step.cases is None else f"{step.cases:,}",
    ]


def _passage(passage: Passage) -> str:
    values = f", read as {_code(words.assignments(passage.values))}" if passage.values else ""
    is_table = "\n" in passage.text.strip() and re.search(r"\t|\|.*\||\\\\", passage.text)
    quoted = _fence(passage.text, "text") if is_table else _prose(passage.text)
    lines = [*quoted.split("\n"), "", f"— {_code(words.place(passage))}{values}"]
    return "\n".join(f"> {line}".rstrip() for line in lines)


def _verdict(verdict: str) -> str:
    return f"{words.SIGNS[verdict]}&nbsp;**{verdict}**"


def _judgement(claim: ClaimResult) -> str:
    if words.category(claim) == "example":
        return f"{_verdict('example')} ({claim.verdict}, as expected)"
    caveat = words.caveat(claim)
    return _verdict(claim.verdict) + (f" ({_text(caveat)})" if caveat else "")


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _text(text: str) -> str:
    return _escape(words.one_line(text))


def _escape(line: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def _prose(text: str) -> str:
    """A lesson's words, with its formulas as code: TeX is hard to read when escaped."""
    pieces = _FORMULA.split(words.one_line(text))
    return "".join(_code(p) if i % 2 else _escape(p) for i, p in enumerate(pieces))


def _backticks(text: str, at_least: int) -> str:
    """More backticks than the text has in a row."""
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    text = words.one_line(text)
    ticks, padding = _backticks(text, 1), " " * ("`" in text)
    return text and f"{ticks}{padding}{text}{padding}{ticks}"


def _cell(code: str) -> str:
    return _code(code).replace("|", "\\|")


def _fence(text: str, language: str) -> str:
    ticks = _backticks(text, 3)
    return f"{ticks}{language}\n{words.printable(text).rstrip()}\n{ticks}"
