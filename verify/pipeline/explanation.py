"""Saying where and why a claim is false."""

from verify.evaluate.enumeration import Enumerator, budget_of
from verify.evaluate.interpreter import Interpreter
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import Const, Prim
from verify.language.values import BrokenGame, OutOfBudget, Undecided, brief_value
from verify.pipeline.findings import Findings
from verify.pipeline.tied import Tied
from verify.pipeline.ties import blame
from verify.report.record import Failure

_SHARE = 10  # of the claim's budget


def explain(tied: Tied, findings: Findings) -> None:
    claim, refutation = tied.claim, findings.tally.refutation
    if refutation is None:
        return
    interpreter = Interpreter()
    env = Enumerator(claim, {}, interpreter).env(refutation.case)
    interpreter.meter.restart(budget_of(claim) // _SHARE)

    def holds(variant: Claim) -> bool | None:
        try:
            fixed = dict(zip(variant.tied, map(interpreter.evaluate, variant.fixed), strict=True))
            return interpreter.failing_part(variant.show, {**env, **fixed}) is None
        except (Undecided, OutOfBudget, BrokenGame):
            return None

    passage, findings.blame = blame(tied, holds)
    part = build.conjuncts(claim.show)[refutation.part]
    span = claim.show.span if part.span.source.generated or not part.span.text else part.span
    values = {param.name: brief_value(env[param], param.type) for param in claim.params}
    findings.failure = Failure(span.source.name, span.line, span.text, values, passage)


def hints(claim: Claim) -> list[str]:
    """Likely slips in a claim that failed."""
    parts = walk.parts_of(claim)
    for node in walk.nodes(*parts, *(function.body for function in walk.functions(*parts))):
        if isinstance(node, Prim) and node.op == "xor" and _looks_like_a_power(node):
            return [f"`^` in `{node.span.text}` ({node.span}) is xor; a power is written `**`."]
    return []


def _looks_like_a_power(xor: Prim) -> bool:
    """`n ^ 2` or `2 ^ n`. `^` binds loosely, so the number may have gone into a larger operand."""
    left, right = xor.args
    while isinstance(left, Prim) and left.op in ("add", "sub", "mul", "xor"):
        left = left.args[-1]
    while isinstance(right, Prim) and right.op in ("add", "sub", "mul", "mod", "floordiv"):
        right = right.args[0]
    return any(isinstance(side, Const) and side.value >= 2 for side in (left, right))
