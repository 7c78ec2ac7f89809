"""Putting the proofs that the search proposes to the kernel."""

from collections.abc import Mapping
from dataclasses import replace

from verify.engines.smt.allowance import Allowance
from verify.engines.smt.attempts import Effort
from verify.kernel import proofs
from verify.kernel.fingerprints import statement_of
from verify.kernel.theorems import Certificate
from verify.language.claims import Claim
from verify.language.loader import Loader, Proposal
from verify.language.walk import lemmas_of
from verify.run.proving.attempt import Attempt
from verify.search.conjecture import Search
from verify.search.drafts import Proof
from verify.search.names import Names
from verify.search.proposals import proposals
from verify.search.termination import TerminationFact

_EFFORT = Effort(rounds=4, work=600_000)
_LIBRARY = "verify/library/"


def find_proof(attempt: Attempt, loader: Loader, allowance: Allowance) -> None:
    def may_go_on() -> bool:
        return allowance.left > 0 and not attempt.is_false

    def derives(claim: Claim, lemmas: Mapping[str, Claim]) -> bool:
        derivation = may_go_on() and attempt.derive(claim, lemmas, _EFFORT, thorough=False)[1]
        return bool(derivation and derivation.certificate)

    seen = list(attempt.findings.tally.outcomes)
    search = Search(
        loader, Names(attempt.claim, loader), derives, may_go_on, attempt.findings.notes
    )
    for proof in proposals(attempt.claim, seen, search):
        if _accept(attempt, loader, proof, allowance):
            return


def _accept(attempt: Attempt, loader: Loader, proof: Proof, allowance: Allowance) -> bool:
    """Record a proof in the findings, if the kernel derives all of it."""
    proposal = loader.propose(attempt.claim, proof.preamble, proof.steps)
    made = {claim.id: claim for claim in (proposal.claim, *proposal.lemmas)}
    calls = {id_: lemmas_of(claim) for id_, claim in made.items()}
    borrowed = sorted({id_ for called in calls.values() for id_ in called} - set(made))
    if not all(_may_borrow(attempt.claim, id_) for id_ in borrowed):
        return False
    known = {**{id_: attempt.lookup(id_) for id_ in borrowed}, **made}
    facts: list[TerminationFact] = []
    derivations, certificates = {}, []
    for id_, claim in made.items():
        lemmas = {called: known[called] for called in calls[id_]}
        endings, derivations[id_] = attempt.derive(claim, lemmas, _EFFORT, thorough=False)
        if not (certificate := derivations[id_].certificate):
            return False
        certificates.append(certificate)
        allowance.renew()  # the lemmas come last, and the search has paid for them once
        facts += [fact for fact in endings if fact not in facts]
    whole = _with_own_lemmas(*certificates)
    if not whole.assumes <= {statement_of(known[id_]) for id_ in borrowed}:
        return False  # its lemmas go round in a circle
    _record(attempt, proof, proposal, derivations, facts)
    attempt.findings.lemmas, attempt.findings.certificate = tuple(borrowed), whole
    return True


def _with_own_lemmas(certificate: Certificate, *lemmas: Certificate) -> Certificate:
    for lemma in lemmas * len(lemmas):  # in whatever order they call one another
        certificate = proofs.cut(certificate, lemma)
    return certificate


def _may_borrow(claim: Claim, lemma: str) -> bool:
    """The library rests on nothing outside it, so it cannot lead back to a claim that is."""
    return lemma.startswith(_LIBRARY) and not claim.id.startswith(_LIBRARY)


def _record(
    attempt: Attempt,
    proof: Proof,
    proposal: Proposal,
    derivations: Mapping[str, proofs.Derivation],
    facts: list[TerminationFact],
) -> None:
    findings, outline = attempt.findings, attempt.outline
    outline.clear()
    for lemma in proposal.lemmas:
        answers = [answer for _, answer in derivations[lemma.id].answers]
        outline.add(lemma.span, f"lemma {lemma.name}", [replace(answers[-1], queries=(), note="")])
        outline.add_proof(lemma, derivations[lemma.id], depth=1)
    outline.add_proof(proposal.claim, derivations[proposal.claim.id])
    for fact in facts:
        outline.add(fact.span, fact.text, fact.answers)
    findings.method, findings.strategy, findings.open_part = "found proof", proof.strategy, None
    findings.proof = proof.source(attempt.claim)
