"""From answers and enumeration to a verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from verify.kernel.steps import Demand, demands, hypotheses
from verify.kernel.termination import Totals
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.obligations import Answer, Ask, Obligation
from verify.language.tree import Expr, Function


@dataclass(frozen=True)
class Derivation:
    answers: tuple[tuple[Demand, Answer], ...]
    endless: tuple[Function, ...]  # notions of a game whose routine facts are not proved

    @property
    def complete(self) -> bool:
        return not self.endless and all(answer.valid for _, answer in self.answers)


def derive(claim: Claim, lemmas: Mapping[str, Claim], totals: Totals, ask: Ask) -> Derivation:
    """Ask for every obligation of a proof. The lemmas that it calls are assumed."""
    total, asked = totals.snapshot(), demands(claim, lemmas)
    answers = [(d, ask(Obligation(d.premises, d.goal, total, claim.free))) for d in asked]
    reached = walk.functions(*walk.parts_of(claim))
    endless = [f for f in reached if f.game and f not in total and walk.is_recursive(f)]
    return Derivation(tuple(answers), tuple(endless))


def coverage(claim: Claim, cases: Expr, totals: Totals) -> Obligation:
    """That `given` allows only `cases`, a list in the form of `check`."""
    case = claim.free[0] if len(claim.free) == 1 else build.tuple_of(claim.free)
    covered = build.test("in", case, cases)
    return Obligation(hypotheses(claim), covered, totals.snapshot(), claim.free)


@dataclass(frozen=True)
class Evidence:
    broken: bool = False  # ill-formed, vacuous, on a cycle of lemmas, or its game is broken
    refuted: bool = False  # by the interpreter
    flawed: bool = False  # a step is false on some case
    satisfied: bool = False  # some case is known to satisfy `given`
    cases: int = 0  # on which `show` is true
    enumerated: bool = False  # every case was decided
    covered: bool = False  # there is no free parameter, or `coverage` is proved
    derived: bool = False  # a `Derivation` is complete


def verdict(claim: Claim, evidence: Evidence, lemmas: Sequence[str]) -> str:
    """`lemmas` holds the verdicts of the claims that the proof calls."""
    if evidence.broken:
        return "error"
    if evidence.refuted:
        return "refuted"
    if evidence.flawed:
        return "flawed"
    checked = evidence.enumerated and evidence.cases > 0
    if checked and evidence.covered and not claim.proof:
        return "proved"
    if evidence.satisfied and evidence.derived and set(lemmas) <= {"proved"}:
        return "proved"
    founded = set(lemmas) <= {"proved", "cited"}
    if evidence.satisfied and founded and (evidence.derived or claim.cited):
        return "cited"
    return "checked" if checked else "unknown"


def is_contradiction(evidence: Evidence, lemmas: Sequence[str]) -> bool:
    """Whether the claim is both proved and false, which only a fault in `verify` can cause."""
    proved = evidence.derived and set(lemmas) <= {"proved"}
    return proved and not evidence.broken and (evidence.refuted or evidence.flawed)


def on_cycles(calls: Mapping[str, Sequence[str]]) -> set[str]:
    """The claims that rest, through their lemmas, on themselves."""
    # Whatever can be put in order is on no cycle; as a rule that leaves nothing to look at.
    waiting = {claim: set(lemmas) & calls.keys() for claim, lemmas in calls.items()}
    callers: dict[str, list[str]] = {claim: [] for claim in calls}
    for claim, lemmas in waiting.items():
        for lemma in lemmas:
            callers[lemma].append(claim)
    founded = [claim for claim, lemmas in waiting.items() if not lemmas]
    for lemma in founded:
        for claim in callers[lemma]:
            waiting[claim].remove(lemma)
            founded += [] if waiting[claim] else [claim]

    def reaches_itself(start: str) -> bool:
        seen, pending = set(), list(waiting[start])
        while pending:
            if (current := pending.pop()) not in seen:
                seen.add(current)
                pending += waiting[current]
        return start in seen

    return set(filter(reaches_itself, calls))
