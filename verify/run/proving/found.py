"""Putting the proofs that the search proposes to the kernel."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import takewhile

from verify.engines.smt.attempts import Effort
from verify.frozen import frozen
from verify.kernel import proofs
from verify.kernel.fingerprints import fingerprint, statement_of
from verify.kernel.steps import Demand
from verify.kernel.theorems import Certificate
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.loader import Loader
from verify.language.obligations import Obligation, Promise, Total
from verify.language.tree import Expr, Function, Game, Var
from verify.run.proving.attempt import Attempt
from verify.search.context import Search
from verify.search.drafts import Proof
from verify.search.names import Names
from verify.search.termination import TerminationFact
from verify.search.waterfall import proposals

_EFFORT = Effort(rounds=4, work=600_000, unknowns=2, retries=1, terms=400_000)
_BUDGET = 3_000_000  # of an `Allowance`; a typical proof takes a tenth of it
_BRIEF = 150_000  # z3's resource count, and terms, for a question that only guides the search
_PER_TERM = 40
_REFUNDED = 0.7
_NOT_TO_PASTE = "# To read, not to paste: it names loops, and takes every collection as a list."
_LIBRARY = "verify/library/"


@frozen
class Derived:
    claim: Claim
    facts: list[TerminationFact]
    derivation: proofs.Derivation


class Judge:
    """Answers the search's questions, and keeps what the kernel derived, so as to ask only once."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._allowance = attempt, attempt.limit(_BUDGET)
        self._derived: dict[str, Derived] = {}
        self._total = attempt.termination.totals.snapshot()

    @property
    def left(self) -> float:
        return self._allowance.left

    def refund(self, left: float) -> None:
        self._allowance.left += (left - self.left) * _REFUNDED

    def may_go_on(self) -> bool:
        return self._allowance.left > 0 and not self._attempt.is_false

    def charge(self, terms: int) -> None:
        self._allowance.left -= _PER_TERM * terms

    def derive(
        self, claim: Claim, lemmas: Mapping[str, Claim], is_long: bool = False
    ) -> proofs.Derivation:
        return self.derived(claim, lemmas, is_long).derivation

    def derived(self, claim: Claim, lemmas: Mapping[str, Claim], is_long: bool) -> Derived:
        stated = statement_of(claim), *map(statement_of, lemmas.values())
        name = fingerprint((stated, claim.params, claim.measure, claim.proof))
        if name not in self._derived:
            self._totals(*walk.parts_of(claim), *((x.given, x.show) for x in lemmas.values()))
            effort = Effort() if is_long else _EFFORT
            with self._allowance.lifted() if is_long else nullcontext():
                facts, derivation = self._allowance.spending(
                    lambda: self._attempt.derive(claim, lemmas, effort, thorough=False),
                    lambda result: bool(result[1].certificate),
                )
            self._derived[name] = Derived(claim, facts, derivation)
        return self._derived[name]

    def follows(self, demand: Demand, rounds: int) -> bool:
        stated = [getattr(premise, "holds", premise) for premise in demand.premises]
        obligation = Obligation(demand.premises, demand.goal, self._totals(demand.goal, *stated))
        effort = (
            _EFFORT
            if rounds >= _EFFORT.rounds
            else replace(_EFFORT, rounds=rounds, work=_BRIEF, retries=0, terms=_BRIEF)
        )
        is_step = demand.step is not None or not walk.free_variables(demand.goal)
        ask = partial(self._attempt.engines.answer, obligation, effort, is_step)
        return self.may_go_on() and self._allowance.spending(ask, lambda x: x.valid).valid

    def is_hard_to_end(self, game: Game) -> bool:
        self._totals(build.call(game.notions["winning"], Var(game.position, "position")))
        return self._attempt.termination.needed_help(game)

    def domain(self, function: Function) -> Expr | None:
        known = self._totals(build.call(function, *function.params)).get(function)
        return known.domain if isinstance(known, Promise) else known

    def _totals(self, *roots: object) -> Total:
        """The engines keep what they have translated for as long as this is the same object."""
        self._attempt.termination.facts_for(*roots)
        if len(total := self._attempt.termination.totals.snapshot()) != len(self._total):
            self._total = total
        return self._total


def find_proof(attempt: Attempt, loader: Loader) -> None:
    judge, claim, findings = Judge(attempt), attempt.claim, attempt.findings
    search = Search(claim, loader, Names(claim, loader), judge, findings.notes)
    for proof in proposals(claim, list(findings.tally.outcomes), search):
        judge.refund(_BUDGET * claim.budget)
        if _accept(attempt, loader, proof, judge):
            return


def _accept(attempt: Attempt, loader: Loader, proof: Proof, judge: Judge) -> bool:
    """Record a proof in the findings, if the kernel derives all of it."""
    proposal = loader.propose(attempt.claim, proof.preamble, proof.steps)
    made = {claim.id: claim for claim in (proposal.claim, *proposal.lemmas)}
    calls = {id_: walk.lemmas_of(claim) for id_, claim in made.items()}
    borrowed = sorted({id_ for called in calls.values() for id_ in called} - set(made))
    if borrowed and (
        is_in_the_library(attempt.claim.id) or not all(map(is_in_the_library, borrowed))
    ):
        return False
    known = {**{id_: attempt.lookup(id_) for id_ in borrowed}, **made}
    derived = (judge.derived(made[i], {x: known[x] for x in calls[i]}, proof.is_long) for i in made)
    parts = list(takewhile(lambda part: part.derivation.certificate, derived))
    certificates = [certificate for part in parts if (certificate := part.derivation.certificate)]
    if len(certificates) < len(made):
        return False
    whole = _with_own_lemmas(*certificates)
    if not whole.assumes <= {statement_of(known[id_]) for id_ in borrowed}:
        return False  # its lemmas go round in a circle
    _record(attempt, proof, *parts)
    if not loader.can_be_pasted(attempt.claim, text := attempt.findings.proof or ""):
        attempt.findings.proof = f"{_NOT_TO_PASTE}\n{text}"
    attempt.findings.lemmas, attempt.findings.certificate = tuple(borrowed), whole
    return True


def _with_own_lemmas(certificate: Certificate, *lemmas: Certificate) -> Certificate:
    for lemma in lemmas * len(lemmas):  # in whatever order they call one another
        certificate = proofs.cut(certificate, lemma)
    return certificate


def is_in_the_library(claim: str) -> bool:
    """The library rests on nothing outside it, so it cannot lead back to a claim that is."""
    return claim.startswith(_LIBRARY)


def _record(attempt: Attempt, proof: Proof, main: Derived, *lemmas: Derived) -> None:
    findings, outline = attempt.findings, attempt.outline
    outline.clear()
    for lemma in lemmas:
        last = replace(lemma.derivation.answers[-1][1], queries=(), note="")
        outline.add(lemma.claim.span, f"lemma {lemma.claim.name}", [last])
        outline.add_proof(lemma.claim, lemma.derivation, depth=1)
    outline.add_proof(main.claim, main.derivation)
    for fact in {id(fact): fact for part in (main, *lemmas) for fact in part.facts}.values():
        outline.add(fact.span, fact.text, fact.answers)
    findings.method, findings.strategy, findings.open_part = "found proof", proof.strategy, None
    findings.proof = proof.source(attempt.claim)
