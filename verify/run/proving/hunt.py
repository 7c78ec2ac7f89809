"""Hunting for a counterexample to a claim that has no proof.

The hunt looks at the statement alone, so no written step can weaken it. All that it can do to a
verdict is refute, or decide cases of the author's range that the interpreter could not.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from verify.engines.enumeration import SharedEnumerator
from verify.engines.evaluate.cases import Case, size
from verify.engines.evaluate.enumeration import Enumerator, Refutation
from verify.engines.portfolio import Portfolio
from verify.engines.smt.allowance import Allowance
from verify.engines.smt.attempts import Effort
from verify.explain.case_runner import source_of
from verify.kernel import steps
from verify.language.claims import Claim
from verify.language.obligations import Obligation
from verify.language.tree import Var
from verify.language.types import TupleType
from verify.language.values import BrokenGame, OutOfBudget, Value, brief_value, canonical
from verify.report.words import assignments
from verify.run.proving.attempt import QUICK, Attempt
from verify.search.counterexamples.deciding import DecidingInterpreter
from verify.search.counterexamples.lifting import lifted
from verify.search.counterexamples.suspects import Suspects

# `budget=` multiplies each of these.
_QUESTIONS = 120  # about unbounded quantifiers: for the small cases, and again for `check=`
_SUSPECTS = 8  # that one source may put forward in vain
_SOLVER_CHARACTERS = 1_000_000

_FOR_MODELS = Effort(rounds=2, work=300_000, terms=100_000)
_LARGE = 1_000  # the size of a counterexample for which a smaller one is worth looking for
_MOST_NOTES = 3


def hunt(attempt: Attempt) -> None:
    """A counterexample is recorded in the attempt's findings."""
    tally, attempt.findings.hunted = attempt.findings.tally, True
    if tally.refutation or tally.broken:
        return
    hunter, false_steps = _Hunt(attempt), set(tally.false_steps)
    try:
        hunter.run()
    except BrokenGame as error:
        tally.broken = str(error)
    attempt.findings.notes += hunter.notes
    if found := tally.refutation:
        tally.outcomes[found.case] = False
    if found and attempt.claim.proof and not attempt.findings.certificate:
        attempt.try_cases([found.case])  # to name the step that is false there
        if tally.false_steps.keys() != false_steps:
            attempt.check_own_proof(QUICK)


class _Hunt:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._tally = attempt, attempt.findings.tally
        self._statement = statement = replace(attempt.claim, proof=(), measure=None)
        self._target = lifted(statement)
        self._seen = set(self._tally.outcomes)
        attempt.termination.facts_for(statement.given, statement.show)
        allowance = Allowance(attempt.solver, _SOLVER_CHARACTERS, statement.budget)
        self._engines = Portfolio(allowance, statement.budget)
        self._interpreter = DecidingInterpreter(attempt.termination.totals, self._engines)
        self._found: Case | None = None  # of the target
        self.notes: list[str] = []

    def run(self) -> None:
        tally = self._tally
        if self._attempt.claim.proof and tally.stopped:
            self._finish_the_range()
        if tally.undecided and not (tally.stopped or tally.refutation):
            self._decide_the_range()
        if tally.refutation or not self._target.free:
            return
        suspects = Suspects(self._target, self._seen)
        if self._replay(suspects.near()):
            return
        if not self._replay(suspects.among(self._models())):
            self._replay(suspects.random())
        # A range of the author's that took native code is wider than the hunt would get.
        if tally.engine != "native" and (self._found is None or size(self._found)[0] > _LARGE):
            self._replay(suspects.wide())

    def _finish_the_range(self) -> None:
        """Replaying the proof on each case has used up the budget, which the statement may not."""
        alone = SharedEnumerator().enumerate(self._statement, {}, lambda _: None)
        if alone.refutation:
            self._record(alone.refutation)
            self.notes += alone.notes

    def _decide_the_range(self) -> None:
        tally, run = self._tally, self._enumerator(self._statement)
        again = run.tally
        run.run_small()
        if self._statement.free and not again.refutation:
            self._interpreter.questions = int(_QUESTIONS * self._statement.budget)
            run.run_cases(run.checked_cases())
            run.note_if_dropped()
        if again.refutation:
            self._enumerator(self._statement).try_case(again.refutation.case)
            self._record(again.refutation)
        elif again.complete and again.cases >= tally.cases:
            tally.undecided, tally.satisfied = None, tally.satisfied or again.satisfied
            tally.cases, tally.small, tally.left_out = again.cases, again.small, again.left_out
            tally.dropped = again.dropped
        self._seen.update(again.outcomes)

    def _models(self) -> list[Case]:
        """The solver's own, and the least of those that the search for a proof had no time for."""
        target, attempt = self._target, self._attempt
        models = attempt.models if target is self._statement else None
        if models is None:
            total = attempt.termination.totals.snapshot()
            obligation = Obligation(steps.hypotheses(target), target.show, total, target.free)
            models = self._engines.solve(obligation, _FOR_MODELS).candidates
        costly = attempt.too_costly if target is self._statement else []
        return sorted([*models, *sorted(costly, key=size)[:1]], key=size)

    def _replay(self, suspects: Iterable[Case]) -> bool:
        """Only here does a suspect become a counterexample. It may take the whole budget."""
        own = len(self._statement.free)
        type_ = TupleType(tuple(param.type for param in self._target.free))
        for suspect in islice(suspects, _SUSPECTS):
            case = canonical(suspect, type_)
            if self._found is not None and size(case) >= size(self._found):
                return False
            replay = self._enumerator(self._target)
            values = list(zip(self._target.free, case, strict=True))
            try:
                replay.try_case(case)
            except OutOfBudget:
                self.notes.append(
                    f"It seems to be false at {_written(values)}, which is too large for the "
                    "interpreter to confirm; `budget=` raises the limit."
                )
                return False
            if refutation := replay.tally.refutation:
                self._found = case
                self._record(replace(refutation, case=case[:own]))
                self.notes += [f"It fails at {_written(values[own:])}."] if values[own:] else []
                return True
        return False

    def _enumerator(self, claim: Claim) -> Enumerator:
        self._interpreter.relied_on.clear()
        self._interpreter.questions = int(_QUESTIONS * claim.budget)
        return Enumerator(claim, {}, self._interpreter)

    def _record(self, refutation: Refutation) -> None:
        self._tally.refutation, self._tally.satisfied = refutation, True
        self.notes = [
            f"The solver shows that `{source_of(node)}` is {str(truth).lower()}"
            + (f" at {_written(env)}." if env else ".")
            for (node, env), truth in list(self._interpreter.relied_on.items())[-_MOST_NOTES:]
        ]


def _written(values: Iterable[tuple[Var, Value]]) -> str:
    return assignments({var.name: brief_value(value, var.type) for var, value in values})
