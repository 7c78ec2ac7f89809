"""How each passage of a lesson is marked: once, quietly, and in red only where it is wrong."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup

from verify.report import advice, words
from verify.report.anchors import Anchors
from verify.report.differences import differences
from verify.report.findings import Finding
from verify.report.record import ClaimResult, Statement
from verify.report.review import Review
from verify.report.sheet import Highlight

_WEAKEST_FIRST = ("checked", "cited", "proved", "example")
_FAULT, _SENTENCE, _STATEMENT = range(3)  # ranks


def of_lesson(
    review: Review, claims: Mapping[str, ClaimResult], anchors: Anchors
) -> Iterator[Highlight]:
    file = review.lesson.file
    faults = [finding for finding in review.findings if finding.claims]
    for finding in faults:
        *painted, last = of_finding(finding, review.lesson.text) or [Highlight(0, 0, "")]
        label = _label(finding.kind, _said(finding), anchors.evidence(finding.claims[0]))
        yield from painted
        yield Highlight(last.start, last.end, last.tone, last.rank, anchors.finding(finding), label)
    gaps = {f.passage.start: f for f in review.findings if not f.claims}
    for one in review.statements:
        tone = label = ""
        if gap := gaps.get(one.start):
            said = f"waived: {gap.reason}" if gap.kind == "waived" and gap.reason else gap.label
            tied = [claims[id_] for id_ in one.claims if id_ in claims]
            link = anchors.evidence(tied[0], file, one) if tied else ""
            tone, label = gap.kind, _label(gap.kind, said, link, gap.reason)
        elif not any(finding.passage.overlaps(one) for finding in faults):
            tone, label = _verdict(one, file, claims, anchors)
        # Even a passage with no colour is outlined when a link leads to it.
        tone = tone if tone and one.kind != "table" else "plain"
        yield Highlight(one.start, one.end, tone, _STATEMENT, anchors.statement(file, one), label)


def of_finding(finding: Finding, text: str) -> list[Highlight]:
    """The words at fault in a lesson's `text`. A label belongs after the last of them."""
    start, end = finding.passage.start, finding.passage.end
    if finding.edits:
        first, *others = advice.alternatives(finding.edits)[0]
        here = [edit for edit in others if edit.file == first.file]
        return [Highlight(edit.start, edit.end, "wrong", _FAULT) for edit in (*here, first)]
    if start is None or end is None or not finding.claims:
        return []
    failure = finding.claims[0].failure if finding.kind == "reworded" else None
    changed = differences(failure.text, text[start:end]) if failure else []
    return [
        *(Highlight(start + d.start, start + d.end, "changed", _FAULT) for d in changed),
        Highlight(start, end, finding.kind, _SENTENCE),
    ]


def _said(finding: Finding) -> str:
    if finding.edits:
        is_open = len(advice.alternatives(finding.edits)) > 1
        return advice.correction(finding.edits[0]) + " (or another value is wrong)" * is_open
    if finding.kind in ("reworded", "missing"):
        return f"{finding.label}. {words.shorten(finding.reason, 200)}"
    return finding.label


def _verdict(
    one: Statement, file: str, claims: Mapping[str, ClaimResult], anchors: Anchors
) -> tuple[str, str]:
    tied = [claims[id_] for id_ in one.claims if id_ in claims]
    if not (claim := _foremost(tied)):
        return "unconfirmed", _label("unconfirmed", "not checked in this run")
    link = anchors.evidence(claim, file, one)
    if not claim.ok:
        return "", _label("pending", "not confirmed", link, f"Its claim is {claim.verdict}.")
    name = words.category(claim)
    said = {"proved": "", "checked": "not proved"}.get(name, name)
    hint = f"{name}: {words.title(claim)}"
    return name, _label(name, f"{words.SIGNS[name]} {said}".rstrip(), link, hint)


def _foremost(tied: Sequence[ClaimResult]) -> ClaimResult | None:
    """The claim that speaks for a passage where nothing is blamed.

    One that is false because of other words gives way to those that hold, and so does an example.
    """
    open_ = [claim for claim in tied if not claim.ok and claim.verdict != "refuted"]
    held = sorted((c for c in tied if c.ok), key=lambda c: _WEAKEST_FIRST.index(words.category(c)))
    examples = [claim for claim in held if words.category(claim) == "example"]
    false = [claim for claim in tied if not claim.ok]
    return next(iter([*open_, *held[: len(held) - len(examples)], *false, *examples]), None)


def _label(tone: str, said: str, link: str = "", hint: str = "") -> str:
    said, hint = words.one_line(said), words.one_line(hint)
    more = Markup(' title="{}"').format(hint) if hint else ""
    if len(said) == 1:  # a sign alone means nothing when it is read aloud
        more += Markup(' aria-label="{}"').format(hint)
    if link:
        return str(Markup('<a class="label {}" href="#{}"{}>{}</a>').format(tone, link, more, said))
    return str(Markup('<span class="label {}"{}>{}</span>').format(tone, more, said))
