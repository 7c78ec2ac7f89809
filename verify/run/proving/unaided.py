"""Proving a claim that has no written proof."""

from verify.engines.smt.attempts import Effort
from verify.language import walk
from verify.language.loader import Loader
from verify.language.types import has_lists
from verify.run.proving.attempt import Attempt
from verify.run.proving.finite import prove_finite

_AT_LAST = 1_000_000  # for the solver alone, once the search has failed
_IN_PASSING = 40
_GLANCE = Effort(rounds=1, work=300_000, terms=150_000)
# Lists bring quantifiers, whose instances come only in the second round.
_ON_LISTS = Effort(rounds=2, work=1_500_000, unknowns=1, retries=0, terms=300_000)
_IN_FULL = Effort(terms=300_000)
# A claim that solves a game nearly always needs induction, which more work cannot replace.
_ON_A_GAME = Effort(rounds=3, work=300_000, terms=150_000)


def prove_unaided(attempt: Attempt, loader: Loader) -> None:
    """The cheapest means first. Each may also come across a counterexample."""
    claim, findings = attempt.claim, attempt.findings

    def is_open() -> bool:
        return not (findings.certificate or attempt.is_false)

    # Most models are of a step that lacks a fact, and a large one is costly to replay.
    in_full = attempt.case_steps
    attempt.case_steps //= _IN_PASSING
    is_flat = not any(map(walk.is_recursive, walk.functions(claim.given, claim.show)))
    on_lists = is_flat and any(has_lists(param.type) for param in claim.free)
    attempt.check_own_proof(_ON_LISTS if on_lists else _GLANCE)
    if is_open():
        prove_finite(attempt)
    endings = attempt.termination.facts_for(*walk.parts_of(claim))
    if is_open() and not claim.cited and all(fact.valid for fact in endings):
        from verify.run.proving.found import find_proof

        find_proof(attempt, loader)
    if is_open():
        solves = any(f.game and walk.is_recursive(f) for f in walk.functions(claim.show))
        attempt.limit(_AT_LAST // 3 if solves else _AT_LAST)
        attempt.check_own_proof(_ON_A_GAME if solves else _IN_FULL)
    attempt.case_steps = in_full
