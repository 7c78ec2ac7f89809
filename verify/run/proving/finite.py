"""Proving a claim whose `given` allows only cases that can all be evaluated."""

from collections.abc import Iterator
from dataclasses import replace

from verify.engines.smt.attempts import Effort
from verify.kernel import evaluation, steps
from verify.language.claims import Claim
from verify.language.obligations import Obligation
from verify.language.tree import Expr
from verify.language.types import ListType, TupleType, has_reals
from verify.run.proving.attempt import QUICK, Attempt
from verify.search.boxes import box, pinned
from verify.search.literals import expression_of

_GLANCE = Effort(rounds=1, work=300_000)
_FOR_SMALL_CASES = Effort(rounds=2, work=150_000)
_MOST_SOLUTIONS = 4  # of equations over the reals


def prove_finite(attempt: Attempt) -> None:
    """Show that `given` allows only the enumerated cases, or only a list that can be enumerated."""
    claim, findings = attempt.claim, attempt.findings
    exhausted, totals, engines = findings.exhausted, attempt.termination.totals, attempt.engines
    if not (claim.free and exhausted):
        return
    # The small cases alone are seldom all, and a long list of them is slow to rule out.
    effort = QUICK if claim.check else _FOR_SMALL_CASES
    certificate, answer = evaluation.by_coverage(claim, exhausted, totals, engines, effort)
    for cases in () if certificate else filter(None, _ranges(attempt)):
        wider = replace(claim, check=cases)
        # Asking first saves enumerating a range that is not enough.
        if engines.solve(evaluation.coverage(wider, (), totals), QUICK).valid:
            if exhausted := _enumerate(attempt, wider):
                certificate, answer = evaluation.by_coverage(
                    wider, exhausted, totals, engines, QUICK
                )
            break
    if certificate:
        findings.certificate, findings.method = certificate, "evaluation"
        attempt.outline.clear()
        attempt.outline.add(claim.span, "`given` allows only the enumerated cases", [answer])


def _ranges(attempt: Attempt) -> Iterator[Expr | None]:
    yield pinned(attempt.claim)
    if any(has_reals(param.type) for param in attempt.claim.free):
        yield _solutions(attempt)
    else:
        yield box(attempt.claim, lambda fact: _follows(attempt, fact))


def _solutions(attempt: Attempt) -> Expr | None:
    """The solver's models of `given`, one by one, if there are only a few."""
    claim, found = attempt.claim, list(attempt.findings.tally.outcomes)
    types = tuple(param.type for param in claim.free)
    while len(found) <= _MOST_SOLUTIONS:
        if len(types) == 1:
            cases = expression_of([case[0] for case in found], ListType(types[0]))
        else:
            cases = expression_of(found, ListType(TupleType(types)))
        others = evaluation.coverage(replace(claim, check=cases), (), attempt.termination.totals)
        answer = attempt.engines.solve(others, _GLANCE)
        if answer.valid or not answer.candidates:
            return cases if answer.valid else None
        found.append(answer.candidates[-1])
    return None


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
