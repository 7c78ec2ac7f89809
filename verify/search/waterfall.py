"""The order of work: normalise a goal, split it, and pour each part through every tactic.

`goals.py` states the contract of a tactic. To add one, put it in a list below.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from verify.engines.evaluate.cases import Case, fixed_values
from verify.language import walk
from verify.language.claims import Claim
from verify.language.standard import standard_name
from verify.language.tree import Function
from verify.search.context import Search
from verify.search.drafts import Draft, Proof
from verify.search.goals import Goal, Tactic
from verify.search.lemmas.heads import heads_in
from verify.search.lemmas.index import is_in_the_library
from verify.search.positions import solves_a_game
from verify.search.splitting import by_parts, depth, parts_of
from verify.search.tactics.characterising import by_characterising
from verify.search.tactics.conditions import by_conditions
from verify.search.tactics.direct import by_lemmas, by_one_lemma, by_persistence, by_solver
from verify.search.tactics.generalising import (
    by_generalising,
    by_validity,
    by_weakening,
    learn_signs,
)
from verify.search.tactics.heaps import by_heaps
from verify.search.tactics.induction import by_induction
from verify.search.tactics.openings import by_opening, by_stealing
from verify.search.tactics.options import by_options
from verify.search.tactics.outcomes import by_outcomes
from verify.search.tactics.periods import by_period
from verify.search.tactics.replies import by_replies, has_long_rule
from verify.search.tactics.residues import by_residues
from verify.search.tactics.rows import by_rows
from verify.search.tactics.tables import by_filling
from verify.search.tactics.theorems import by_theorem
from verify.search.tactics.twins import by_twins
from verify.search.tactics.witnesses import by_witness
from verify.search.terms import recursive_calls

_STEPS = 4_000_000  # of the interpreter, for one whole search
_TWINS: list[Tactic] = [by_twins, Goal.repaired]
_FROM_THE_LIBRARY: list[Tactic] = [*_TWINS, by_lemmas]
_ON_STOCK_GAMES: list[Tactic] = [by_one_lemma, by_theorem, Goal.repaired, by_lemmas]
_ON_GAMES: list[Tactic] = [
    by_outcomes,
    by_replies,
    by_options,
    by_stealing,
    by_characterising,
    by_opening,
]
_ON_NUMBERS: list[Tactic] = [by_witness, by_period, by_rows, learn_signs, by_induction]
# Where a goal has one of these, the library is likelier to help than the solver.
_THEORIES = {
    "xor",
    "bitand",
    "bitor",
    "shr",
    "shl",
    "gcd",
    "isqrt",
    "rational",
    "floor",
    "distinct",
}


def goal_for(claim: Claim, seen: Iterable[Case], search: Search) -> Goal:
    """`seen` has values of the free parameters."""
    search.interpreter.meter.restart(int(_STEPS * claim.budget))
    fixed = fixed_values(claim, search.interpreter)
    envs = ({**fixed, **dict(zip(claim.free, case, strict=True))} for case in seen)
    return Goal(claim, search, [tuple(env[p] for p in claim.params) for env in envs], pour)


def proposals(claim: Claim, seen: Iterable[Case], search: Search) -> Iterator[Proof]:
    with search.trying():
        source = (goal := goal_for(claim, seen, search)).proved().source or "pass"
        yield Proof(search.preamble(source), source, goal.strategy, bool(search.postponed))


def pour(goal: Goal) -> Iterator[Draft]:
    yield from goal.drafts(by_solver) if goal.depth else ()
    yield from goal.drafts(by_replies) if has_long_rule(goal) else ()
    parts = []
    with goal.search.trying():
        parts = parts_of(goal)
    if parts:
        yield from goal.drafts(partial(by_parts, parts=parts))
    # Parts that are hard may need one another's induction hypotheses.
    if not parts or sum(depth(part.show) > 0 for part in parts) > 1:
        yield from goal.drafts(by_filling, by_validity, by_weakening, *_tactics(goal))


def _tactics(goal: Goal) -> list[Tactic]:
    reached = [call.function for call in recursive_calls(goal.show, goal.given)]
    heads = heads_in(goal.show, *(call.function.body for call in recursive_calls(goal.show)))
    if solves_a_game(goal.show, goal.given):
        is_known = any(map(is_in_the_library, walk.games(goal.show)))
        if is_known and (heads & _THEORIES or reached or goal.depth):
            return [*_TWINS, *_ON_STOCK_GAMES, by_conditions, *_ON_GAMES, by_induction]
        if heads & _THEORIES or reached:
            return [*_TWINS, by_heaps, by_conditions, by_lemmas, *_ON_GAMES, by_induction]
        return [by_heaps, *_ON_GAMES, by_twins, by_theorem, by_conditions, by_lemmas, by_induction]
    calls = any(isinstance(h, Function) and walk.is_recursive(h) for h in heads)
    repeats = calls or heads & {"sum", "pow", "rpow"}
    if not (repeats or heads & _THEORIES):
        return [by_residues, *_FROM_THE_LIBRARY, by_persistence, *_ON_NUMBERS, by_generalising]
    if heads & _THEORIES or any(map(standard_name, reached)):
        return [by_residues, by_period, *_FROM_THE_LIBRARY, *_ON_NUMBERS, by_generalising]
    return [*_ON_NUMBERS, by_generalising, *_FROM_THE_LIBRARY, by_persistence]
