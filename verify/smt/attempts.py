"""Putting one obligation to z3, with more facts each time, until it is closed."""

from collections.abc import Iterator
from dataclasses import dataclass

from verify.language.obligations import Answer, Obligation
from verify.language.values import Value
from verify.smt import models
from verify.smt import terms as t
from verify.smt.grounding import Grounder, Round
from verify.smt.printing import Script
from verify.smt.solvers import Solver
from verify.smt.translation import Translator

# Each round of gathering, and whether the solver then also gets the quantifiers themselves.
_ROUNDS = (
    (Round(depth=1, goal_only=True, pairs=False), False),
    (Round(depth=1), True),
    (Round(depth=1, wide=True), True),
    (Round(depth=2, wide=True), True),
    (Round(depth=3, wide=True, passes=1), False),
)
_HEADER = "; The premises of one step, facts that are always true, and the negated goal.\n"


@dataclass(frozen=True)
class Effort:
    rounds: int = len(_ROUNDS)
    work: int = 1_000_000  # z3's resource count, for each query


def decide(obligation: Obligation, solver: Solver, effort: Effort) -> Answer:
    candidates: dict[tuple[Value, ...], None] = {}
    query, note = "", "z3 found no proof"
    try:
        translator = Translator(obligation.total)
        premises, env = translator.assume(obligation.premises, {})
        goal = translator.holds(obligation.goal, env)
        shown = [env[var] for var in obligation.shown]
        if goal is t.TRUE:
            return Answer(True, "simplification")
        script = Script()
        terms = " ".join(map(script.text, models.wanted(shown)))
        for text in _queries(Grounder(translator, premises, goal), script, effort):
            reply = solver.check(text, effort.work, f"(get-value ({terms}))" if terms else "")
            if reply.status == "unsat" or not query:
                query = f"{_HEADER}{text}(check-sat)\n"
            if reply.status == "unsat":
                return Answer(True, solver.name, query=query)
            if reply.status == "failed":
                note = reply.detail
                break
            if reply.status == "sat" and terms and (case := models.read(shown, reply.detail)):
                candidates[case] = None
    except t.Unsupported as error:
        note = str(error)
    except RecursionError:
        note = "it is nested too deeply for the solver"
    return Answer(False, solver.name, note, query, tuple(candidates))


def _queries(grounder: Grounder, script: Script, effort: Effort) -> Iterator[str]:
    asked = set()
    for round_, with_quantifiers in _ROUNDS[: effort.rounds]:
        grounder.extend(round_)
        script.assert_all(grounder.facts)
        for quantified in (False, True)[: 1 + with_quantifiers]:
            state = len(grounder.facts), quantified and bool(grounder.universals)
            if state not in asked:
                asked.add(state)
                yield script.render(script.quantified(grounder.universals) if quantified else ())
