"""The rules for a whole proof, written or found."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from verify.engines.portfolio import Portfolio
from verify.engines.smt.attempts import Effort
from verify.kernel.fingerprints import statement_of
from verify.kernel.seal import seal
from verify.kernel.steps import Demand, demands
from verify.kernel.termination import Totals
from verify.kernel.theorems import Certificate
from verify.language import walk
from verify.language.claims import Claim
from verify.language.obligations import Answer, Obligation


@dataclass(frozen=True)
class Derivation:
    answers: tuple[tuple[Demand, Answer], ...]
    certificate: Certificate | None  # if every obligation is met and every game ends


def derive(
    claim: Claim,
    lemmas: Mapping[str, Claim],
    totals: Totals,
    engines: Portfolio,
    effort: Callable[[], Effort | None],
    observe: Callable[[Answer], None],
) -> Derivation:
    """Ask for every obligation of a proof. The lemmas that it calls are assumed.

    The caller says how hard to try each, or None for not at all, and sees each answer.
    """
    total, answers = totals.snapshot(), []
    for demand in demands(claim, lemmas):
        answer = Answer(False, "kernel", "not tried")
        if allowed := effort():
            obligation = Obligation(demand.premises, demand.goal, total, claim.free)
            # Evaluating `show` itself would let a finite claim pass whatever its proof says.
            answer = engines.answer(obligation, allowed, evaluate=demand.goal is not claim.show)
            observe(answer)
        answers.append((demand, answer))
    reached = walk.functions(*walk.parts_of(claim))
    endless = any(f.game and f not in total and walk.is_recursive(f) for f in reached)
    if endless or not all(answer.valid for _, answer in answers):
        return Derivation(tuple(answers), None)
    assumes = frozenset(statement_of(lemmas[id_]) for id_ in walk.lemmas_of(claim))
    certificate = seal(Certificate, statement=statement_of(claim), rule="proof", assumes=assumes)
    return Derivation(tuple(answers), certificate)


def cut(certificate: Certificate, lemma: Certificate) -> Certificate:
    """In place of a lemma, assume what that lemma assumes."""
    if lemma.statement not in certificate.assumes:
        return certificate
    assumes = certificate.assumes - {lemma.statement} | lemma.assumes
    return seal(
        Certificate, statement=certificate.statement, rule=certificate.rule, assumes=assumes
    )
