"""The solvers of one process, and the order in which a claim's proof is looked for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from verify.engines.smt.attempts import Effort
from verify.engines.smt.solvers import PATIENCE_SECONDS, Solver
from verify.explain.findings import Findings
from verify.language import walk
from verify.language.claims import Claim
from verify.language.loader import Loader
from verify.lessons.tied_claim import Tied
from verify.run.proving.attempt import Attempt
from verify.run.proving.audit import audit
from verify.run.proving.rule_lemmas import RuleLemmas
from verify.search.termination import Termination


class Prover:
    def __init__(self, loader: Loader, lookup: Callable[[str], Claim], audited: bool) -> None:
        self._loader, self._lookup = loader, lookup
        self._solver, self._auditor = Solver("z3"), Solver("cvc5") if audited else None
        self._termination = self._afresh()
        self._solver.start()

    def prove(self, tied: Tied, findings: Findings) -> None:
        with self._solving(tied.claim, findings):
            attempt = self._look_for_proof(tied, findings)
            if not (findings.certificate or findings.vacuous):
                from verify.run.proving.goals import show_open_goals
                from verify.run.proving.hunt import hunt

                hunt(attempt)
                if not attempt.is_false:
                    show_open_goals(attempt, self._loader)
        if self._auditor:
            audit(findings, self._auditor)
            findings.disturbed |= bool(self._auditor.failures)
            self._auditor.failures.clear()

    def hunt(self, tied: Tied, findings: Findings) -> None:
        """For a claim whose proof is whole, but calls a lemma that is not proved."""
        from verify.run.proving.hunt import hunt

        with self._solving(tied.claim, findings):
            hunt(Attempt(tied, findings, self._lookup, self._solver, self._termination))

    @contextmanager
    def _solving(self, claim: Claim, findings: Findings) -> Iterator[None]:
        self._solver.patience = PATIENCE_SECONDS * min(max(claim.budget, 1), 20)
        # The cache does not know the claims that a game names as its `proof`.
        findings.disturbed |= any(game.proofs for game in walk.games(*walk.parts_of(claim)))
        yield
        if self._solver.failures:
            findings.notes += [f"{failure}." for failure in dict.fromkeys(self._solver.failures)]
            findings.disturbed = True
            self._solver.failures.clear()
            self._termination = self._afresh()  # the next claim must not inherit this

    def _look_for_proof(self, tied: Tied, findings: Findings) -> Attempt:
        attempt = Attempt(tied, findings, self._lookup, self._solver, self._termination)
        if not findings.tally.satisfied:
            attempt.find_a_case()
        if tied.claim.proof and not findings.vacuous:
            derivation = attempt.check_own_proof(Effort())
            if not derivation.certificate:
                from verify.run.proving.assisted import assist

                assist(attempt, self._loader, derivation)
        elif not (findings.vacuous or attempt.is_false):
            from verify.run.proving.unaided import prove_unaided

            prove_unaided(attempt, self._loader)
        return attempt

    def _afresh(self) -> Termination:
        return Termination(self._solver, RuleLemmas(self._loader, self._look_for_proof))

    def close(self) -> None:
        for solver in (self._solver, self._auditor):
            if solver:
                solver.close()
