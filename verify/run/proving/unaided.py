"""Proving a claim that has no written proof."""

from dataclasses import replace

from verify.engines.evaluate.cases import size
from verify.engines.portfolio import Portfolio
from verify.engines.smt.allowance import Allowance
from verify.engines.smt.attempts import Effort
from verify.kernel import evaluation, steps
from verify.language import walk
from verify.language.claims import Claim
from verify.language.loader import Loader
from verify.language.obligations import Obligation
from verify.language.tree import Expr
from verify.language.types import has_reals
from verify.run.proving.attempt import QUICK, Attempt
from verify.search.boxes import box
from verify.search.suspects import suspects

_FOR_SEARCH = 2_500_000  # a typical proof takes a tenth of it
_IN_PASSING = 40
_GLANCE = Effort(rounds=1, work=300_000)
# A claim that solves a game nearly always needs induction, which more work cannot replace.
_ON_A_GAME = Effort(rounds=3, work=300_000)


def prove_unaided(attempt: Attempt, loader: Loader) -> None:
    """The cheapest means first. Each may also come across a counterexample."""
    claim, findings = attempt.claim, attempt.findings

    def is_open() -> bool:
        return not (findings.certificate or attempt.is_false)

    # Most models are of a step that lacks a fact, and a large one is costly to replay.
    seen, in_full = list(findings.tally.outcomes), attempt.case_steps
    attempt.case_steps //= _IN_PASSING
    attempt.check_own_proof(_GLANCE)
    if is_open():
        _try_finite(attempt)
    endings = attempt.termination.facts_for(*walk.parts_of(claim))
    if is_open() and not claim.cited and all(fact.valid for fact in endings):
        from verify.run.proving.found import find_proof

        find_proof(attempt, loader, _limited(attempt, _FOR_SEARCH))
    if is_open():
        solves = any(f.game and walk.is_recursive(f) for f in walk.functions(claim.show))
        _limited(attempt, _FOR_SEARCH // 5 if solves else _FOR_SEARCH)
        attempt.check_own_proof(_ON_A_GAME if solves else Effort())
    attempt.case_steps = in_full
    if is_open():
        attempt.try_cases(suspects(claim, seen))
    if is_open():
        attempt.try_cases(sorted(attempt.too_costly, key=size)[:1])


def _limited(attempt: Attempt, characters: int) -> Allowance:
    allowance = Allowance(attempt.solver, characters, attempt.claim.budget)
    attempt.engines = Portfolio(allowance, attempt.claim.budget)
    return allowance


def _try_finite(attempt: Attempt) -> None:
    """Prove that `given` allows only the enumerated cases, or only a box that can be enumerated."""
    claim, findings = attempt.claim, attempt.findings
    exhausted, totals, engines = findings.exhausted, attempt.termination.totals, attempt.engines
    if not (claim.free and exhausted) or any(has_reals(param.type) for param in claim.free):
        return
    certificate, answer = evaluation.by_coverage(claim, exhausted, totals, engines, QUICK)
    if not certificate and (cases := box(claim, lambda fact: _follows(attempt, fact))):
        wider = replace(claim, check=cases)
        # Asking first saves enumerating a box that is not enough.
        enough = engines.solve(evaluation.coverage(wider, (), totals), QUICK).valid
        if enough and (exhausted := _enumerate(attempt, wider)):
            certificate, answer = evaluation.by_coverage(wider, exhausted, totals, engines, QUICK)
    if certificate:
        findings.certificate, findings.method = certificate, "evaluation"
        attempt.outline.clear()
        attempt.outline.add(claim.span, "`given` allows only the enumerated cases", [answer])


def _follows(attempt: Attempt, fact: Expr) -> bool:
    total = attempt.termination.totals.snapshot()
    obligation = Obligation(steps.hypotheses(attempt.claim), fact, total)
    return attempt.engines.solve(obligation, _GLANCE).valid


def _enumerate(attempt: Attempt, wider: Claim) -> evaluation.Exhausted | None:
    """If a limit is reached, nothing changes."""
    enumerated, findings = evaluation.Evaluator().run(wider, {}, lambda _: None), attempt.findings
    tally = enumerated.tally
    if tally.complete or tally.refutation or tally.broken:
        findings.tally, findings.example = tally, findings.example or enumerated.example
        findings.notes.append("The range was widened to every case that `given` allows.")
    return enumerated.exhausted
