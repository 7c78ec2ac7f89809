"""Proving a claim that has no written proof."""

from verify.kernel import verdicts
from verify.language import build
from verify.language.loader import Loader
from verify.language.tree import Expr, Prim
from verify.language.types import ListType, TupleType, has_reals
from verify.pipeline.proving import QUICK, Attempt
from verify.smt.attempts import Effort


def prove_unaided(attempt: Attempt, loader: Loader) -> None:
    attempt.check_own_proof(QUICK)
    if not (attempt.findings.derived or attempt.is_false or _is_finite(attempt)):
        attempt.check_own_proof(Effort())


def _is_finite(attempt: Attempt) -> bool:
    """Try to prove that `given` allows only the cases that were enumerated."""
    claim, findings = attempt.claim, attempt.findings
    types = [param.type for param in claim.free]
    if not types or not findings.tally.complete or any(map(has_reals, types)):
        return False
    small = list(findings.tally.outcomes)[: findings.tally.small]
    single = len(types) == 1
    listed = ListType(types[0] if single else TupleType(tuple(types)))
    cases: Expr = build.literal([case[0] if single else case for case in small], listed)
    if claim.check is not None:
        cases = Prim(listed, "concat", (claim.check, cases))
    answer = attempt.engines.solve(verdicts.coverage(claim, cases, attempt.routine.totals), QUICK)
    if answer.valid:
        findings.covered, findings.method = True, "evaluation"
        attempt.outline.clear()
        attempt.outline.add(claim.span, "`given` allows only the enumerated cases", [answer])
    return answer.valid
