"""The words that every format shares, so that all of them say the same thing."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from verify.report.record import ClaimResult, Failure, Passage, Problem, Report, StepResult

# Worst first. A sign always stands beside its word, and only `proved` has a tick.
SIGNS = {
    "error": "!",
    "refuted": "✗",
    "flawed": "△",
    "unknown": "?",
    "checked": "○",
    "cited": "§",
    "proved": "✓",
}
MEANINGS = {
    "error": "The claim could not be checked as written.",
    "refuted": "False: there is a counterexample.",
    "flawed": "A step of the proof is false.",
    "unknown": "Neither proved nor fully enumerated.",
    "checked": "True on the cases tried. Not proved.",
    "cited": "Proved except for a named outside theorem.",
    "proved": "True for all values.",
}
UNSETTLED = ("unknown", "checked", "cited")

# Controls, overrides of the text's direction, and what neither UTF-8 nor XML can carry.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text with every control character but tab and line break spelt out, as `\\x1b`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: max(limit - 3, 0)] + "..."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def fault(error: Exception) -> str:
    """An exception that nothing expected, in one line, with the place that raised it."""
    import traceback

    last = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{os.path.basename(last.filename)}:{last.lineno}"
    return shorten(one_line(f"{type(error).__name__} at {where}: {error}"), 500)


def place(thing: ClaimResult | StepResult | Failure | Passage | Problem) -> str:
    if thing.line < 1:
        return thing.file
    column = f":{thing.column}" if isinstance(thing, Problem) and thing.column > 1 else ""
    return f"{thing.file}:{thing.line}{column}"


def title(claim: ClaimResult) -> str:
    return one_line(claim.title or claim.name)


def assignments(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def in_order(claims: Iterable[ClaimResult]) -> list[ClaimResult]:
    """By place, so that a report does not depend on which claim ended first."""
    return sorted(claims, key=lambda claim: (claim.file, claim.line, claim.id))


def failures(report: Report) -> list[ClaimResult]:
    """The claims whose verdict is not as expected, worst first."""
    ranks = list(SIGNS)
    unexpected = in_order(claim for claim in report.claims if not claim.ok)
    return sorted(unexpected, key=lambda claim: ranks.index(claim.verdict))


def unsettled(report: Report) -> list[ClaimResult]:
    """The claims that are neither proved outright nor shown wrong."""
    return in_order(claim for claim in report.claims if claim.verdict in UNSETTLED)


def problems(report: Report) -> list[Problem]:
    return sorted(report.errors, key=lambda p: (p.file, p.line, p.column, p.message))


def tally(report: Report) -> dict[str, int]:
    """How many claims have each verdict that occurs, best first."""
    counts = Counter(claim.verdict for claim in report.claims)
    return {verdict: counts[verdict] for verdict in reversed(SIGNS) if counts[verdict]}


def totals(report: Report) -> str:
    parts = [
        f"{number:,} {verdict}{' but not proved' if verdict == 'checked' else ''}"
        for verdict, number in tally(report).items()
    ]
    return f"{count(len(report.claims), 'claim')}: {', '.join(parts)}." if parts else ""


def headline(report: Report) -> str:
    """The outcome of the run. It is good news only when the exit status is 0."""
    sentences = []
    if report.faults:
        sentences.append("The checker itself failed: do not rely on this run.")
    if not report.claims:
        sentences.append(f"Nothing was checked{'' if report.errors else ': no claim found'}.")
    if unexpected := sum(not claim.ok for claim in report.claims):
        sentences.append(f"{count(unexpected, 'claim')} need{'s' * (unexpected == 1)} attention.")
    if report.errors:
        sentences.append(f"{count(len(report.errors), 'error')} outside the claims.")
    if sentences:
        return " ".join(sentences)
    if all(claim.verdict == "proved" for claim in report.claims):
        return "Every claim is proved."
    return "Every verdict is as expected."


def caveat(claim: ClaimResult) -> str:
    """What must be read together with the verdict, in a few words; empty if nothing."""
    parts = []
    if claim.verdict == "checked":
        parts.append(f"{count(claim.cases, 'case')} only, not proved")
    if claim.ok and claim.verdict in ("refuted", "flawed"):
        parts.append("as expected")
    # That a false claim was meant to be proved goes without saying.
    obvious = claim.expected == "proved" and claim.verdict not in UNSETTLED
    if not claim.ok and not obvious and claim.expected != claim.verdict:
        parts.append(f"expected {claim.expected}")
    return "; ".join(parts)


def enumeration(claim: ClaimResult) -> str:
    engine = {"native": " by native code", "interpreter": " by the interpreter"}
    return count(claim.cases, "case") + engine.get(claim.enumerated_by or "", "")


def standing(step: StepResult) -> str:
    """What closed a step, or that nothing did."""
    if step.status == "proved":
        return step.engine or "proved"
    return "fails" if step.status == "failed" else "not proved"


def agreement(claim: ClaimResult) -> str:
    """The other solvers that agreed, each with its share of the steps sent to a solver."""
    asked = sum(bool(step.queries or step.confirmed_by) for step in claim.steps)
    agreed = Counter(solver for step in claim.steps for solver in set(step.confirmed_by))
    return ", ".join(
        f"{solver} on {number} of {count(asked, 'solver step')}"
        for solver, number in sorted(agreed.items())
    )


def passages_at_fault(claim: ClaimResult) -> tuple[Passage, ...]:
    if claim.failure and claim.failure.passage:
        return (claim.failure.passage,)
    return claim.passages


def explanation(claim: ClaimResult) -> list[str]:
    """Why a claim has its verdict, as lines of plain text."""
    lines = [
        f'{place(passage)}   "{shorten(one_line(passage.text), 240)}"'
        for passage in passages_at_fault(claim)
    ]
    lines += claim.message.split("\n") if claim.message else []
    if failure := claim.failure:
        source = f"{one_line(failure.text)}      {assignments(failure.values)}".strip()
        lines += [f"    {source}"] if source else []
        lines += [f"    at {place(failure)}"] if place(failure) != place(claim) else []
    return lines + [line for note in claim.notes for line in note.split("\n")]
