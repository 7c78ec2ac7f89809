"""The words that every format shares, so that all of them say the same thing."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from verify.report.differences import differences
from verify.report.record import (
    Board,
    ClaimResult,
    Definition,
    Edit,
    Failure,
    OpenGoal,
    Passage,
    Problem,
    Report,
    StepResult,
)

# Worst first. A sign always stands beside its word, and only `proved` has a tick.
SIGNS = {
    "error": "!",
    "refuted": "✗",
    "flawed": "△",
    "unknown": "?",
    "example": "◇",
    "checked": "○",
    "cited": "§",
    "proved": "✓",
}
MEANINGS = {
    "error": "The claim could not be checked as written.",
    "refuted": "False: there is a counterexample.",
    "flawed": "A step of the proof is false.",
    "unknown": "Neither proved nor fully enumerated.",
    "example": "Wrong on purpose, and it fails as it should.",
    "checked": "True on the cases tried. Not proved.",
    "cited": "Proved except for a named outside theorem.",
    "proved": "True for all values.",
}
LEAN = {
    "confirmed": "confirmed by Lean",
    "open": "not confirmed by Lean",
    "unsupported": "cannot be put to Lean",
}
UNSETTLED = ("unknown", "checked", "cited")
UNJUDGED = "Only some of the claims were checked, so the lessons were not judged."
_MOST_DIFFERENCES = 3
_LONGEST_READ = 60
_MOST_GOALS = 3  # in a terminal; the reports have them all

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


def place(thing: ClaimResult | StepResult | Failure | Passage | Problem | Edit | Definition) -> str:
    if thing.line < 1:
        return thing.file
    column = f":{thing.column}" if isinstance(thing, Problem) and thing.column > 1 else ""
    return f"{thing.file}:{thing.line}{column}"


def title(claim: ClaimResult) -> str:
    return one_line(claim.title or claim.name)


def heading(claim: ClaimResult) -> str:
    """The wrong words, if they are known: a title may be true where the lesson is not."""
    passage = claim.failure.passage if claim.failure and claim.blamed else None
    return f'"{shorten(one_line(passage.text), 160)}"' if passage else title(claim)


def assignments(values: Mapping[str, str]) -> str:
    """A relation that was read from a lesson gets brackets, as in `rule = (b == a + 1)`."""
    return ", ".join(
        f"{name} = {f'({value})' if re.search('[=<>]', value) else value}"
        for name, value in values.items()
    )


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


def category(claim: ClaimResult) -> str:
    """Its verdict; but a claim that is meant to fail, and does, is an "example"."""
    return "example" if claim.ok and claim.verdict in ("refuted", "flawed") else claim.verdict


def tally(report: Report) -> dict[str, int]:
    """How many claims are in each category that occurs, best first."""
    counts = Counter(map(category, report.claims))
    return {name: counts[name] for name in reversed(SIGNS) if counts[name]}


def counted(number: int, name: str) -> str:
    if name == "example":
        return f"{count(number, 'example')} of a mistake"
    if name == "error":
        return count(number, name)
    return f"{number:,} {name}{' but not proved' if name == 'checked' else ''}"


def totals(report: Report) -> str:
    parts = [counted(number, name) for name, number in tally(report).items()]
    whole = f"{count(len(report.claims), 'claim')}: {', '.join(parts)}." if parts else ""
    return f"{whole} {lean_totals(report)}".strip()


def lean_totals(report: Report) -> str:
    """Empty if Lean was not asked."""
    asked = [claim.lean for claim in report.claims if claim.lean]
    return f"Lean confirmed {asked.count('confirmed'):,} of {len(asked):,}." if asked else ""


def caveat(claim: ClaimResult) -> str:
    """What must be read together with the verdict, in a few words; empty if nothing."""
    parts = []
    if claim.verdict == "checked":
        parts.append(f"{count(claim.cases, 'case')} only, not proved")
    if category(claim) == "example":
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


def boards(claim: ClaimResult) -> list[Board]:
    """Where the claim fails, then where its step does."""
    return list(dict.fromkeys(filter(None, [claim.board, *claim.step_boards])))


def rewording(quote: str, sentence: str) -> str:
    def quoted(text: str) -> str:
        return f'"{one_line(text)}"' if text else "nothing"

    found = differences(quote, sentence)
    if not 0 < len(found) <= _MOST_DIFFERENCES:
        return f"A claim quotes {quoted(quote)}, and this is the nearest sentence."
    changes = [f"{quoted(one.says)} where the claim quotes {quoted(one.quoted)}" for one in found]
    return f"It has {', and '.join(changes)}."


def goal_view(goal: OpenGoal) -> list[str]:
    """What is known and what is wanted, as lines to be set in type of one width."""
    known = [
        f"{'known:' if i == 0 else '':<8}{one_line(fact)}" for i, fact in enumerate(goal.known)
    ]
    return [*known, f"wanted: {one_line(goal.goal)}"]


def goal_advice(goal: OpenGoal) -> str:
    why = {
        "unsupported": "These facts do not give it: a step is missing.",
        "gave up": "The solver gave up: split the step, or raise `budget=`.",
    }
    calls = " or ".join(f"`{call}`" for call in goal.lemmas)
    imports = " and ".join(f"`{line}`" for line in goal.imports)
    closing = f"It is closed by {calls}{imports and f', with {imports}'}." if calls else ""
    return " ".join(filter(None, [closing or why[goal.reason], goal.advice]))


def open_goals(claim: ClaimResult) -> list[tuple[str, OpenGoal]]:
    """Each with a heading."""
    return [
        (f"Open at {place(step)}{goal.part and f', {goal.part}'}:", goal)
        for step in claim.steps
        for goal in step.goals
    ]


def failing_values(claim: ClaimResult) -> str:
    """Without a long value that was read from the lesson, such as a whole table."""
    read = {name for passage in claim.passages for name in passage.values}
    values = claim.failure.values.items() if claim.failure else ()
    return assignments({k: v for k, v in values if k not in read or len(v) <= _LONGEST_READ})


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
    if claim.verdict == "error" and claim.failure and claim.failure.passage:
        lines.append(rewording(claim.failure.text, claim.failure.passage.text))
    if (failure := claim.failure) and claim.verdict != "error":
        source = f"{one_line(failure.text)}      {failing_values(claim)}".strip()
        lines += [f"    {source}"] if source else []
        lines += [f"    at {place(failure)}"] if place(failure) != place(claim) else []
    for heading, goal in open_goals(claim)[:_MOST_GOALS]:
        lines += [heading, *(f"    {line}" for line in goal_view(goal)), f"  {goal_advice(goal)}"]
    lines += [line for note in claim.notes for line in note.split("\n")]
    return lines + [board.caption for board in boards(claim)[1:] if board.caption not in lines]
