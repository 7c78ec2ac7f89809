"""The word for a claim. It is `proved` only with a theorem; all else can only lower it."""

from collections.abc import Sequence
from dataclasses import dataclass

from verify.kernel.theorems import Theorem
from verify.language.claims import Claim


@dataclass(frozen=True)
class Evidence:
    broken: bool = False  # ill-formed or vacuous, or its game is broken
    refuted: bool = False  # by the interpreter
    flawed: bool = False  # a step is false on some case
    satisfied: bool = False  # some case is known to satisfy `given`
    cases: int = 0  # on which `show` is true
    enumerated: bool = False  # every case was decided, and `given` let some of `check` through
    derived: bool = False  # it follows from its lemmas


def verdict(
    claim: Claim, theorem: Theorem | None, evidence: Evidence, lemmas: Sequence[str]
) -> str:
    """`lemmas` holds the verdicts of the claims that the proof calls."""
    if evidence.broken:
        return "error"
    if evidence.refuted:
        return "refuted"
    if evidence.flawed:
        return "flawed"
    if isinstance(theorem, Theorem) and theorem.claim is claim:
        return "proved"
    founded = set(lemmas) <= {"proved", "cited"}
    if evidence.satisfied and founded and (claim.cited or (evidence.derived and "cited" in lemmas)):
        return "cited"
    return "checked" if evidence.enumerated and evidence.cases > 0 else "unknown"


def is_contradiction(theorem: Theorem | None, evidence: Evidence) -> bool:
    """Whether the claim is both proved and false, which only a fault in `verify` can cause."""
    return theorem is not None and not evidence.broken and (evidence.refuted or evidence.flawed)
