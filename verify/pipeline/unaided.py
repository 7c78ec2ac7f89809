"""Proving a claim that has no written proof."""

from dataclasses import replace

from verify.evaluate.cases import size
from verify.kernel import steps, verdicts
from verify.language import build, walk
from verify.language.loader import Loader
from verify.language.obligations import Obligation
from verify.language.tree import Expr, Prim
from verify.language.types import ListType, TupleType, has_reals
from verify.pipeline.engines import Engines
from verify.pipeline.enumeration import Lane
from verify.pipeline.proving import QUICK, Attempt
from verify.pipeline.ration import Ration
from verify.search.boxes import box
from verify.search.suspects import suspects
from verify.smt.attempts import Effort

_FOR_SEARCH = 2_500_000  # a typical proof takes a tenth of it
_IN_PASSING = 40
_GLANCE = Effort(rounds=1, work=300_000)
# A claim that solves a game nearly always needs induction, which more work cannot replace.
_ON_A_GAME = Effort(rounds=3, work=300_000)


def prove_unaided(attempt: Attempt, loader: Loader) -> None:
    """The cheapest means first. Each may also come across a counterexample."""
    claim, findings = attempt.claim, attempt.findings

    def is_open() -> bool:
        return not (
            findings.derived or (findings.covered and findings.tally.complete) or attempt.is_false
        )

    # Most models are of a step that lacks a fact, and a large one is costly to replay.
    seen, in_full = list(findings.tally.outcomes), attempt.case_steps
    attempt.case_steps //= _IN_PASSING
    attempt.check_own_proof(_GLANCE)
    if is_open():
        _try_finite(attempt)
    routine = attempt.routine.facts_for(*walk.parts_of(claim))
    if is_open() and not claim.cited and all(fact.valid for fact in routine):
        from verify.pipeline.found import find_proof

        find_proof(attempt, loader, _rationed(attempt, _FOR_SEARCH))
    if is_open():
        solves = any(f.game and walk.is_recursive(f) for f in walk.functions(claim.show))
        _rationed(attempt, _FOR_SEARCH // 5 if solves else _FOR_SEARCH)
        attempt.check_own_proof(_ON_A_GAME if solves else Effort())
    attempt.case_steps = in_full
    if is_open():
        attempt.try_cases(suspects(claim, seen))
    if is_open():
        attempt.try_cases(sorted(attempt.too_costly, key=size)[:1])


def _rationed(attempt: Attempt, allowance: int) -> Ration:
    ration = Ration(attempt.solver, allowance, attempt.claim.budget)
    attempt.engines = Engines(ration, attempt.claim.budget)
    return ration


def _try_finite(attempt: Attempt) -> None:
    """Prove that `given` allows only the enumerated cases, or only a box that can be enumerated."""
    claim, findings = attempt.claim, attempt.findings
    types = [param.type for param in claim.free]
    if not types or not findings.tally.complete or any(map(has_reals, types)):
        return
    small = list(findings.tally.outcomes)[: findings.tally.small]
    single = len(types) == 1
    listed = ListType(types[0] if single else TupleType(tuple(types)))
    cases: Expr = build.literal([case[0] if single else case for case in small], listed)
    if claim.check is not None:
        cases = Prim(listed, "concat", (claim.check, cases))
    answer = attempt.engines.solve(verdicts.coverage(claim, cases, attempt.routine.totals), QUICK)
    if not answer.valid and (wider := box(claim, lambda fact: _follows(attempt, fact))):
        answer = attempt.engines.solve(
            verdicts.coverage(claim, wider, attempt.routine.totals), QUICK
        )
        if not (answer.valid and _enumerate(attempt, wider)):
            return
    if answer.valid:
        findings.covered, findings.method = True, "evaluation"
        attempt.outline.clear()
        attempt.outline.add(claim.span, "`given` allows only the enumerated cases", [answer])


def _follows(attempt: Attempt, fact: Expr) -> bool:
    total = attempt.routine.totals.snapshot()
    obligation = Obligation(steps.hypotheses(attempt.claim), fact, total)
    return attempt.engines.solve(obligation, _GLANCE).valid


def _enumerate(attempt: Attempt, cases: Expr) -> bool:
    """Whether the claim holds on all of `cases`. If a limit is reached, nothing changes."""
    tally = Lane().enumerate(replace(attempt.claim, check=cases), {}, lambda activity: None)
    if tally.complete or tally.refutation or tally.broken:
        attempt.findings.tally = tally
        attempt.findings.notes.append("The range was widened to every case that `given` allows.")
    return tally.complete and not tally.refutation
