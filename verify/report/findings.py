"""The passages that an editor should know about: wrong, reworded, unchecked or waived."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from verify.frozen import frozen
from verify.report import advice, words
from verify.report.differences import likeness
from verify.report.record import ClaimResult, Edit, Lesson, Passage, Report, Statement

# fmt: off
Kind = Literal[
    "wrong", "flawed", "reworded", "missing", "unconfirmed",
    "unread", "uncovered", "partly", "waived",
]
# fmt: on
Statements: TypeAlias = Mapping[str, tuple[Statement, ...]]  # by file

# Worst first: what a passage is called, and how several are counted.
KINDS: dict[Kind, tuple[str, str]] = {
    "wrong": ("wrong", "wrong"),
    "flawed": ("false step", "a false step"),
    "reworded": ("reworded", "no longer as quoted"),
    "missing": ("missing", "missing"),
    "unconfirmed": ("not confirmed", "not confirmed"),
    "unread": ("not read", "unreadable"),
    "uncovered": ("not checked", "not checked"),
    "partly": ("partly checked", "only partly checked"),
    "waived": ("waived", "waived"),
}
GAPS: tuple[Kind, ...] = ("unread", "uncovered", "partly")
_OF_VERDICT: dict[str, Kind] = {"refuted": "wrong", "flawed": "flawed", "error": "reworded"}
_ALIKE = 0.6  # of a quote's words, which a sentence must keep to be taken for its rewording


@frozen
class Finding:
    kind: Kind
    passage: Passage  # on line 0 if it is missing
    fails: bool  # whether the run fails for it
    reason: str = ""
    claims: tuple[ClaimResult, ...] = ()  # those that fail for it
    edits: tuple[Edit, ...] = ()  # any one value that they change repairs the first claim
    subject: str = "It"  # of "says 4, should be 3"

    @property
    def label(self) -> str:
        return KINDS[self.kind][0]

    @property
    def line(self) -> int:
        return self.edits[0].line if self.edits else self.passage.line

    @property
    def place(self) -> str:
        return words.place(self.edits[0] if self.edits else self.passage)

    @property
    def advice(self) -> str:
        """What to do about it, or else why it is listed."""
        if not self.edits:
            return self.reason
        first = f"{self.subject} {advice.correction(self.edits[0])}."
        return " ".join(filter(None, [first, advice.further(self.edits), self.reason]))


def statements_of(report: Report) -> Statements:
    """A claim in error ties nothing, but the sentences that it still quotes only wait for it."""
    waiting: dict[str, list[tuple[Passage, str]]] = defaultdict(list)
    for claim in (claim for claim in report.claims if claim.verdict == "error"):
        for passage in claim.passages:
            waiting[passage.file].append((passage, claim.id))

    def judged(file: str, one: Statement) -> Statement:
        ids = tuple(id_ for passage, id_ in waiting[file] if passage.overlaps(one))
        is_waiting = ids and not one.claims and one.status == "uncovered"
        return replace(one, status="tied", claims=ids, fails=False) if is_waiting else one

    return {
        lesson.file: tuple(judged(lesson.file, one) for one in lesson.statements or _marked(lesson))
        for lesson in report.lessons
    }


def findings_of(report: Report, statements: Statements) -> dict[str, tuple[Finding, ...]]:
    """Those of each lesson, worst first."""
    tied: dict[str, list[Passage]] = defaultdict(list)
    for file, own in statements.items():
        for one in own:
            for id_ in one.claims:
                tied[id_].append(_passage(file, one))
    faults: dict[str, list[Finding]] = defaultdict(list)
    for claim in sorted(words.failures(report), key=lambda claim: not claim.blamed):
        for finding in _of_claim(claim, tied[claim.id], statements):
            _add(faults[finding.passage.file], _located(finding, statements))
    found = {}
    for lesson in report.lessons:
        own_faults = [_with_subject(finding, lesson) for finding in faults[lesson.file]]
        gaps = _of_statements(lesson.file, statements[lesson.file], own_faults)
        found[lesson.file] = tuple(sorted([*own_faults, *gaps], key=_rank))
    return found


def by_claim(findings: Iterable[Finding]) -> dict[str, Finding]:
    """The worst finding of each failing claim, by its id."""
    worst_last = sorted(findings, key=_rank, reverse=True)
    return {claim.id: finding for finding in worst_last for claim in finding.claims}


def _rank(finding: Finding) -> tuple[int, int]:
    return list(KINDS).index(finding.kind), finding.line


def _marked(lesson: Lesson) -> list[Statement]:
    """A stored report may have only marks, which overlap where claims share words."""
    found: list[Statement] = []
    for mark in sorted(lesson.marks, key=lambda mark: (mark.start, mark.end)):
        start, line, claims, end = mark.start, mark.line, mark.claims, mark.end
        if found and start < found[-1].end and mark.kind == found[-1].status:
            last = found.pop()
            start, line, end = last.start, last.line, max(end, last.end)
            claims = tuple(dict.fromkeys([*last.claims, *claims]))
        text = lesson.text[start:end]
        lines, text = (line, line + text.count("\n")), " ".join(text.split())
        found.append(
            Statement(start, end, *lines, "sentence", text, mark.kind, claims, mark.reason)
        )
    return found


def _of_claim(claim: ClaimResult, tied: Sequence[Passage], lessons: Statements) -> list[Finding]:
    """The words at fault; in any other lesson that it is tied to, the first that it answers for."""
    culprit = _blamed(claim, lessons) or _named(claim, lessons)
    found = {culprit.passage.file: culprit} if culprit else {}
    steps = (step.passage for step in claim.steps if step.passage)
    for passage in (*claim.passages, *steps, *tied):
        is_false = claim.verdict == "refuted" != claim.expected and not found
        kind: Kind = "wrong" if is_false else "unconfirmed"
        found.setdefault(passage.file, Finding(kind, passage, True, claim.message, (claim,)))
    if not found and claim.file in lessons:
        block = Passage(claim.file, claim.line, claim.line, words.title(claim))
        return [Finding("unconfirmed", block, True, claim.message, (claim,))]
    return list(found.values())


def _blamed(claim: ClaimResult, lessons: Statements) -> Finding | None:
    if (
        not (claim.failure and (passage := claim.failure.passage))
        or claim.verdict == claim.expected
    ):
        return None
    kind, quote = _OF_VERDICT.get(claim.verdict, "unconfirmed"), claim.failure.text
    if kind == "reworded" and likeness(quote, passage.text) < _ALIKE:
        # A sentence that is little like the quote, and lacks no claim, is another sentence.
        nearest = (one for one in lessons.get(passage.file, ()) if passage.overlaps(one))
        if not any(one.status in GAPS for one in nearest):
            reason = "A claim quotes these words, and they are no longer in the lesson."
            return Finding("missing", Passage(passage.file, 0, 0, quote), True, reason, (claim,))
    return Finding(kind, passage, True, advice.reason(claim), (claim,), claim.blamed)


def _named(claim: ClaimResult, lessons: Statements) -> Finding | None:
    """Where a claim that could not be tied went wrong, if its message names a lesson's line."""
    said = re.match(r"(.+?):(\d{1,9}):(?:\d+:)? *(.)(.*)", claim.message, re.DOTALL)
    if not said:
        return None
    file, line, reason = said[1], int(said[2]), f"{said[3].upper()}{said[4].rstrip('.')}."
    there = [one for one in lessons.get(file, ()) if one.line <= line <= one.end_line]
    one = min(there, key=lambda one: one.status in ("tied", "waived"), default=None)
    return Finding("unconfirmed", _passage(file, one), True, reason, (claim,)) if one else None


def _located(finding: Finding, lessons: Statements) -> Finding:
    """In a report of the first release, a passage has only its lines."""
    passage = finding.passage
    for one in lessons.get(passage.file, ()) if passage.start is None else ():
        if finding.claims[0].id in one.claims and passage.overlaps(one):
            return replace(finding, passage=replace(passage, start=one.start, end=one.end))
    return finding


def _with_subject(finding: Finding, lesson: Lesson) -> Finding:
    if not finding.edits:
        return finding
    return replace(finding, subject=advice.subject(finding.edits[0], finding.passage, lesson))


def _add(found: list[Finding], new: Finding) -> None:
    """Claims that fail for the same words make one finding."""
    for i, old in enumerate(found):
        if new.edits:
            same = bool(old.edits) and old.edits[0].start == new.edits[0].start
        elif new.kind == "missing":
            same = old.passage == new.passage
        else:
            same = old.kind == new.kind and old.passage.overlaps(new.passage)
        if same:
            found[i] = replace(old, claims=old.claims + new.claims)
            return
    found.append(new)


def _of_statements(
    file: str, statements: Sequence[Statement], of_claims: Sequence[Finding]
) -> Iterator[Finding]:
    """A passage that lost its claim to an error is listed once, with that error."""
    lost = [finding.passage for finding in of_claims if finding.claims[0].verdict == "error"]
    for one in statements:
        if one.status != "tied" and not any(passage.overlaps(one) for passage in lost):
            reason = one.reason or ("No claim quotes it." if one.status == "uncovered" else "")
            yield Finding(one.status, _passage(file, one), one.fails, reason)


def _passage(file: str, one: Statement) -> Passage:
    return Passage(file, one.line, one.end_line, one.text, start=one.start, end=one.end)
