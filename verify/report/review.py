"""A run as an editor asks about it: is each lesson ready, and if not, which words are at fault?"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from verify.report import words
from verify.report.record import (
    ClaimResult,
    Edit,
    Lesson,
    Node,
    Passage,
    Report,
    Statement,
)

Kind = Literal[
    "wrong", "flawed", "reworded", "unconfirmed", "unread", "uncovered", "partly", "waived"
]
State = Literal["not ready", "partly checked", "ready"]

# Worst first: what a passage is called, and how several are counted.
KINDS: dict[Kind, tuple[str, str]] = {
    "wrong": ("wrong", "wrong"),
    "flawed": ("false step", "a false step"),
    "reworded": ("reworded", "no longer as quoted"),
    "unconfirmed": ("not confirmed", "not confirmed"),
    "unread": ("not read", "unreadable"),
    "uncovered": ("not checked", "not checked"),
    "partly": ("partly checked", "only partly checked"),
    "waived": ("waived", "waived"),
}
GAPS: tuple[Kind, ...] = ("unread", "uncovered", "partly")
_STATES: tuple[State, ...] = ("not ready", "partly checked", "ready")


@dataclass(frozen=True)
class Finding:
    """A passage that an editor should know about."""

    kind: Kind
    passage: Passage
    fails: bool  # whether the run fails for it
    reason: str = ""
    claims: tuple[ClaimResult, ...] = ()  # those that fail for it
    edits: tuple[Edit, ...] = ()  # any one value that they change repairs the first claim

    @property
    def label(self) -> str:
        return KINDS[self.kind][0]

    @property
    def line(self) -> int:
        return self.edits[0].line if self.edits else self.passage.line

    @property
    def place(self) -> str:
        return f"{self.passage.file}:{self.line}"

    @property
    def advice(self) -> str:
        """What to do about it, or else why it is listed."""
        return f"{words.advice(self.edits)} {self.reason}" if self.edits else self.reason


@dataclass(frozen=True)
class Review:
    lesson: Lesson
    statements: tuple[Statement, ...]
    findings: tuple[Finding, ...]  # worst first
    claims: tuple[ClaimResult, ...]  # those that are tied to it
    errors: int  # in the lesson's file, or of `verify` itself

    @property
    def state(self) -> State:
        if self.errors or any(finding.fails for finding in self.findings):
            return "not ready"
        return "partly checked" if self.of(*GAPS) else "ready"

    @property
    def title(self) -> str:
        heading = next((node for node in self.lesson.blocks if node.kind == "heading"), None)
        return (heading and words.one_line(_plain(heading))) or self.lesson.file

    @property
    def summary(self) -> str:
        """Why it has its state, in a sentence."""
        kinds = Counter(finding.kind for finding in self.findings)
        faulty = [f.passage for f in self.findings if f.claims]
        tied = [one for one in self.statements if one.status == "tied"]
        failing = {claim.id for claim in self.claims if not claim.ok}
        good = sum(
            not set(one.claims) <= failing and not any(overlaps(p, one) for p in faulty)
            for one in tied
        )
        counts = [(kinds[kind], said) for kind, (_, said) in KINDS.items() if kinds[kind]]
        if good:
            counts.insert(len(counts) - ("waived" in kinds), (good, "checked"))
        parts = [f"{number:,} {said}" for number, said in counts]
        if counts:
            number, said = counts[0]
            parts[0] = f"{_passages_are(number)} {said}"
        if self.errors:
            parts.insert(0, f"{words.count(self.errors, 'error')} stood in the way")
        return f"{', '.join(parts) or 'It states nothing that needs checking'}.{self._caveat()}"

    def of(self, *kinds: Kind) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind in kinds]

    def _caveat(self) -> str:
        verdicts = Counter(claim.verdict for claim in self.claims if claim.ok)
        said = {"checked": "tried on some cases", "cited": "resting on a cited theorem"}
        parts = [f"{words.count(verdicts[v], 'claim')} {said[v]}" for v in said if verdicts[v]]
        return f" Not proved in full: {' and '.join(parts)}." if parts else ""


def reviews(report: Report) -> list[Review]:
    """One for each lesson, those that need work first."""
    statements = {lesson.file: _statements(lesson) for lesson in report.lessons}
    findings: dict[str, list[Finding]] = defaultdict(list)
    for claim in sorted(words.failures(report), key=lambda claim: not claim.blamed):
        for finding in _of_claim(claim, statements):
            _add(findings[finding.passage.file], _located(finding, statements))
    claims = {claim.id: claim for claim in report.claims}
    done = []
    for lesson in report.lessons:
        own, of_claims = statements[lesson.file], findings[lesson.file]
        found = [*of_claims, *_of_statements(lesson.file, own, of_claims)]
        found.sort(key=lambda finding: (list(KINDS).index(finding.kind), finding.line))
        ids = dict.fromkeys(id_ for one in own for id_ in one.claims if id_ in claims)
        errors = len(report.faults) + sum(error.file == lesson.file for error in report.errors)
        done.append(Review(lesson, own, tuple(found), tuple(map(claims.__getitem__, ids)), errors))
    return sorted(done, key=lambda review: (_STATES.index(review.state), review.lesson.file))


def headline(report: Report, lessons: Sequence[Review]) -> str:
    """The outcome of the run. It is good news only when the exit status is 0."""
    sentences = []
    if report.faults:
        sentences.append("The checker itself failed: do not rely on this run.")
    if not report.claims:
        sentences.append(f"Nothing was checked{'' if report.errors else ': no claim found'}.")
    if unready := sum(review.state == "not ready" for review in lessons):
        sentences.append(_unready(unready, len(lessons)))
    if unexpected := sum(not claim.ok for claim in report.claims):
        sentences.append(
            f"{words.count(unexpected, 'claim')} need{'s' * (unexpected == 1)} attention."
        )
    if report.errors:
        sentences.append(f"{words.count(len(report.errors), 'error')} outside the claims.")
    if sentences:
        return " ".join(sentences)
    proved = all(claim.verdict == "proved" for claim in report.claims)
    good = "Every claim is proved" if proved else "Every verdict is as expected"
    if gaps := sum(len(review.of(*GAPS)) for review in lessons):
        how = "not fully" if any(review.of("partly") for review in lessons) else "not"
        return f"{good}, but {_passages_are(gaps)} {how} checked."
    if lessons and not report.unjudged:
        return {1: "The lesson is ready.", 2: "Both lessons are ready."}.get(
            len(lessons), f"All {len(lessons):,} lessons are ready."
        )
    return f"{good}."


def overlaps(passage: Passage, other: Passage | Statement) -> bool:
    """For two stretches of one file."""
    if passage.start is None or passage.end is None or other.start is None or other.end is None:
        return passage.line <= other.end_line and other.line <= passage.end_line
    return passage.start < other.end and other.start < passage.end


def _unready(number: int, total: int) -> str:
    if number == total:
        few = {1: "The lesson is not ready.", 2: "Neither lesson is ready."}
        return few.get(total, f"None of the {total:,} lessons is ready.")
    return f"{number:,} of {total:,} lessons {'is' if number == 1 else 'are'} not ready."


def _passages_are(number: int) -> str:
    return f"{words.count(number, 'passage')} {'is' if number == 1 else 'are'}"


def _plain(node: Node) -> str:
    return "".join(map(_plain, node.children)) or node.text


def _statements(lesson: Lesson) -> tuple[Statement, ...]:
    """A stored report may have only marks, which overlap where claims share words."""
    if lesson.statements:
        return lesson.statements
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
    return tuple(found)


def _of_claim(claim: ClaimResult, lessons: dict[str, tuple[Statement, ...]]) -> Iterator[Finding]:
    """The words at fault; in any other lesson that it is tied to, the first that it answers for."""
    passages = [*claim.passages, *(step.passage for step in claim.steps if step.passage)]
    seen = set()
    if claim.failure and (passage := claim.failure.passage) and claim.verdict != claim.expected:
        kinds: dict[str, Kind] = {"refuted": "wrong", "flawed": "flawed", "error": "reworded"}
        kind = kinds.get(claim.verdict, "unconfirmed")
        yield Finding(kind, passage, True, words.reason(claim), (claim,), claim.blamed)
        seen.add(passage.file)
    for passage in passages or ([] if seen else _named(claim, lessons)):
        if passage.file not in seen:
            is_false = claim.verdict == "refuted" != claim.expected and not seen
            seen.add(passage.file)
            yield Finding(
                "wrong" if is_false else "unconfirmed", passage, True, claim.message, (claim,)
            )


def _named(claim: ClaimResult, lessons: dict[str, tuple[Statement, ...]]) -> list[Passage]:
    """Where a claim that could not be tied went wrong, if that is in a lesson."""
    place = re.match(r"(.+?):(\d{1,9}):", claim.message)
    file, line = (place[1], int(place[2])) if place else ("", 0)
    for one in lessons.get(file, ()):
        if one.line <= line <= one.end_line:
            return [_passage(file, one)]
    if claim.file in lessons:
        return [Passage(claim.file, claim.line, claim.line, words.title(claim))]
    return []


def _located(finding: Finding, lessons: dict[str, tuple[Statement, ...]]) -> Finding:
    """In a report of the first release, a passage has only its lines."""
    passage = finding.passage
    for one in lessons.get(passage.file, ()) if passage.start is None else ():
        if finding.claims[0].id in one.claims and overlaps(passage, one):
            return replace(finding, passage=replace(passage, start=one.start, end=one.end))
    return finding


def _add(found: list[Finding], new: Finding) -> None:
    """Claims that fail for the same words make one finding."""
    for i, old in enumerate(found):
        if new.edits:
            same = bool(old.edits) and old.edits[0].start == new.edits[0].start
        else:
            same = old.kind == new.kind and overlaps(old.passage, new.passage)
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
        if one.status != "tied" and not any(overlaps(passage, one) for passage in lost):
            reason = one.reason or ("No claim quotes it." if one.status == "uncovered" else "")
            yield Finding(one.status, _passage(file, one), one.fails, reason)


def _passage(file: str, one: Statement) -> Passage:
    return Passage(file, one.line, one.end_line, one.text, start=one.start, end=one.end)
