"""The lemmas about a game's rules. They are proved on the spot, since every claim needs them."""

from collections.abc import Callable

from verify.engines.evaluate.enumeration import Tally
from verify.explain.findings import Findings
from verify.kernel import proofs
from verify.kernel.evaluation import Evaluator
from verify.language.claims import Claim
from verify.language.loader import Loader
from verify.language.obligations import Answer
from verify.language.walk import lemmas_of
from verify.lessons.tied_claim import Tied
from verify.search.endings.rules import Proved


class RuleLemmas:
    def __init__(self, loader: Loader, look_for_proof: Callable[[Tied, Findings], object]) -> None:
        self._loader, self._look_for_proof = loader, look_for_proof
        self._proved: dict[str, Proved | None] = {}

    def find(self, id_: str) -> Claim | None:
        """None for one that is in error, or that waits for values from a lesson."""
        claim = self._loader.claim(id_)
        return claim if isinstance(claim, Claim) and not claim.tied else None

    def prove(self, claim: Claim) -> Proved | None:
        if claim.id not in self._proved:
            self._proved[claim.id] = None  # while it is being proved, nothing can rest on it
            self._proved[claim.id] = self._prove(claim)
        return self._proved[claim.id]

    def _prove(self, claim: Claim) -> Proved | None:
        if not all(map(self.find, lemmas_of(claim))):
            return None
        findings = Findings(Tally(satisfied=True), tuple(lemmas_of(claim)))
        if not claim.proof:  # the search learns from cases
            cases = Evaluator().run(claim, {}, lambda _: None)
            findings = Findings(cases.tally, exhausted=cases.exhausted)
        self._look_for_proof(Tied(claim), findings)
        if not (certificate := findings.certificate):
            return None
        answers = [Answer(True, "z3", f"by `{claim.name}`", tuple(findings.queries.values()))]
        for lemma in map(self.find, findings.lemmas):
            if not (proved := lemma and self.prove(lemma)):
                return None
            certificate = proofs.cut(certificate, proved.certificate)
            answers += proved.answers
        return Proved(claim, certificate, tuple(answers))
