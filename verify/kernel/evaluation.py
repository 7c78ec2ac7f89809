"""The rules of evaluation: a claim holds if it does on every case that `given` allows."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from verify.engines.enumeration import SharedEnumerator
from verify.engines.evaluate.cases import Case, fixed_values
from verify.engines.evaluate.enumeration import Tally
from verify.engines.evaluate.interpreter import Interpreter
from verify.kernel.fingerprints import fingerprint, statement_of
from verify.kernel.seal import Sealed, seal
from verify.kernel.steps import hypotheses
from verify.kernel.theorems import Certificate, Example
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.obligations import Answer, Obligation
from verify.language.tree import Expr, Prim
from verify.language.types import ListType, TupleType, has_reals
from verify.language.values import BrokenGame, OutOfBudget, Undecided

if TYPE_CHECKING:  # a claim that evaluation settles never pays for importing the solver
    from verify.engines.portfolio import Portfolio
    from verify.engines.smt.attempts import Effort
    from verify.kernel.termination import Totals


@dataclass(frozen=True, init=False)
class Exhausted(Sealed):
    """The statement holds on these small cases and on every case of this `check`."""

    statement: str
    check: str
    small: tuple[Case, ...]


@dataclass(frozen=True)
class Enumerated:
    tally: Tally
    example: Example | None = None
    exhausted: Exhausted | None = None


class Evaluator:
    """The claims that one evaluator runs share their solved positions."""

    def __init__(self) -> None:
        self._enumerator = SharedEnumerator()

    def run(
        self, claim: Claim, lemmas: Mapping[str, Claim], progress: Callable[[str], None]
    ) -> Enumerated:
        tally = self._enumerator.enumerate(claim, lemmas, progress)
        statement = statement_of(claim)
        met = seal(Example, statement=statement) if tally.satisfied else None
        if not tally.complete or tally.refutation:
            return Enumerated(tally, met)
        small, check = tuple(tally.outcomes)[: tally.small], fingerprint(claim.check)
        return Enumerated(
            tally, met, seal(Exhausted, statement=statement, check=check, small=small)
        )


def example(claim: Claim, case: Case, interpreter: Interpreter) -> Example | None:
    with suppress(Undecided, OutOfBudget, BrokenGame):
        env = fixed_values(claim, interpreter) | dict(zip(claim.free, case, strict=True))
        if not interpreter.failing_part(claim.given, env):
            return seal(Example, statement=statement_of(claim))
    return None


def by_one_case(claim: Claim, exhausted: Exhausted) -> Certificate | None:
    """For a claim with no free parameter."""
    return None if claim.free else _certified(claim, exhausted)


def by_coverage(
    claim: Claim, exhausted: Exhausted, totals: "Totals", engines: "Portfolio", effort: "Effort"
) -> tuple[Certificate | None, Answer]:
    """If `given` allows only the cases that were enumerated."""
    if not claim.free:
        return None, Answer(False, "kernel", "its cases cannot be listed")
    answer = engines.solve(coverage(claim, exhausted.small, totals), effort)
    return _certified(claim, exhausted) if answer.valid else None, answer


def coverage(claim: Claim, small: tuple[Case, ...], totals: "Totals") -> Obligation:
    """That `given` allows only the `small` cases and those of `check`."""
    types = tuple(param.type for param in claim.free)
    single = len(types) == 1
    small = () if any(map(has_reals, types)) else small  # an irrational number has no literal
    listed = ListType(types[0] if single else TupleType(types))
    cases: Expr = build.literal([case[0] if single else case for case in small], listed)
    if claim.check is not None:
        cases = Prim(listed, "concat", (claim.check, cases)) if small else claim.check
    covered = build.test("in", claim.free[0] if single else build.tuple_of(claim.free), cases)
    return Obligation(hypotheses(claim), covered, totals.snapshot(), claim.free)


def _certified(claim: Claim, exhausted: Exhausted) -> Certificate | None:
    if (exhausted.statement, exhausted.check) != (statement_of(claim), fingerprint(claim.check)):
        return None
    if walk.is_opaque(claim.given, claim.show):
        return None
    return seal(Certificate, statement=exhausted.statement, rule="evaluation", assumes=frozenset())
