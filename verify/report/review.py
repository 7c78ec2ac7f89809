"""A run as an editor asks about it: is each lesson ready, and why not?"""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from verify.frozen import frozen
from verify.report import words
from verify.report.findings import GAPS, KINDS, Finding, Kind, findings_of, statements_of
from verify.report.record import ClaimResult, Lesson, Report, Statement

State = Literal["not ready", "partly checked", "ready"]

_STATES: tuple[State, ...] = ("not ready", "partly checked", "ready")


@frozen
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
        """Its first heading, unless that only begins one section of several."""
        headings = [node for node in self.lesson.blocks if node.kind == "heading"]
        if not headings or any(other.label <= headings[0].label for other in headings[1:]):
            return self.lesson.file
        return words.one_line(headings[0].plain) or self.lesson.file

    @property
    def summary(self) -> str:
        """Why it has its state, in a sentence."""
        kinds = Counter(finding.kind for finding in self.findings)
        faulty = [f.passage for f in self.findings if f.claims]
        tied = [one for one in self.statements if one.status == "tied"]
        failing = {claim.id for claim in self.claims if not claim.ok}
        good = sum(
            not set(one.claims) <= failing and not any(p.overlaps(one) for p in faulty)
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
    statements = statements_of(report)
    findings = findings_of(report, statements)
    claims = {claim.id: claim for claim in report.claims}
    done = []
    for lesson in report.lessons:
        own = statements[lesson.file]
        ids = dict.fromkeys(id_ for one in own for id_ in one.claims if id_ in claims)
        errors = len(report.faults) + sum(error.file == lesson.file for error in report.errors)
        tied = tuple(claims[id_] for id_ in ids)
        done.append(Review(lesson, own, findings[lesson.file], tied, errors))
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


def _unready(number: int, total: int) -> str:
    if number == total:
        few = {1: "The lesson is not ready.", 2: "Neither lesson is ready."}
        return few.get(total, f"None of the {total:,} lessons is ready.")
    return f"{number:,} of {total:,} lessons {'is' if number == 1 else 'are'} not ready."


def _passages_are(number: int) -> str:
    return f"{words.count(number, 'passage')} {'is' if number == 1 else 'are'}"
