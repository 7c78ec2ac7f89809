"""Putting one obligation to z3, with more facts each time, until it is closed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from verify.engines.smt import models
from verify.engines.smt import terms as t
from verify.engines.smt.grounding import Grounder, Round
from verify.engines.smt.printing import Script
from verify.engines.smt.solvers import Solver
from verify.engines.smt.splitting import split
from verify.engines.smt.terms import Term
from verify.engines.smt.translation import Translator
from verify.frozen import frozen
from verify.language.obligations import Answer, Obligation
from verify.language.values import Value

# Each round of gathering, and whether the solver then also gets the quantifiers themselves.
_ROUNDS = (
    (Round(depth=1, goal_only=True, pairs=False, work=30_000), False),
    (Round(depth=1), True),
    (Round(depth=1, reach=2, work=80_000), True),
    (Round(depth=2, reach=2), True),
    (Round(depth=12, passes=1), False),
)
_BRIEF, _TO_READ = 30_000, 2  # of z3's resource count: the least for a query, and for a character
_SMALL = 20_000  # characters
_WORK_PER_CHARACTER = 4  # a query that is longer than its work allows for is the last
_HEADER = "; The premises of one step, facts that are always true, and the negated goal.\n"


@frozen
class Effort:
    rounds: int = len(_ROUNDS)
    work: int = 3_000_000  # z3's resource count, for each query
    unknowns: int = 4  # after this many, still more facts only slow the solver further
    retries: int = 4  # of queries with products, which at first get only a tenth of the work
    terms: int = 2_000_000  # that are built, for the obligation and again for each part of it


def decide(
    obligation: Obligation, solver: Solver, effort: Effort, translator: Translator | None = None
) -> Answer:
    """The steps of one proof repeat one another's terms, so they may share a `translator`."""
    if translator is None or translator.total is not obligation.total:
        translator = Translator(obligation.total)
    translator.restart()
    t.tidy()
    try:
        with t.at_most(effort.terms):
            return _Decision(obligation, solver, effort, translator).answer()
    except t.Unsupported as error:
        return Answer(False, solver.name, str(error), gave_up=True)
    except RecursionError:
        return Answer(False, solver.name, "it is nested too deeply for the solver", gave_up=True)


class _Decision:
    def __init__(
        self, obligation: Obligation, solver: Solver, effort: Effort, translator: Translator
    ) -> None:
        self._solver, self._effort, self._translator = solver, effort, translator
        self._premises, env = self._translator.assume(obligation.premises, {})
        self._goal = self._translator.holds(obligation.goal, env)
        self._shown = [env[var] for var in obligation.shown]
        self._candidates: dict[tuple[Value, ...], None] = {}
        self._note, self._gave_up = "z3 found no proof", False

    def answer(self) -> Answer:
        if self._goal is t.TRUE:
            return Answer(True, "simplification")
        parts = split(self._goal, self._translator.constant)
        glance = replace(self._effort, rounds=1, retries=0)
        # Most goals fall at once, so splitting, which costs a query for each part, comes second.
        valid, query = self._close(self._goal, glance if len(parts) > 1 else self._effort)
        queries = [query]
        if not valid and len(parts) > 1:
            queries.clear()
            for part in parts:
                with t.at_most(self._effort.terms):
                    valid, query = self._close(part, self._effort)
                queries.append(query)
                if not valid:
                    break
        if valid:
            return Answer(True, self._solver.name, queries=tuple(queries))
        candidates = tuple(self._candidates)
        return Answer(False, self._solver.name, self._note, (query,), candidates, self._gave_up)

    def _close(self, goal: Term, effort: Effort) -> tuple[bool, str]:
        """Whether the goal follows, and the query that shows it (failing that, the smallest)."""
        script, first, patience = Script(), "", effort.unknowns
        terms = " ".join(map(script.text, models.wanted(self._shown)))
        grounder, postponed = Grounder(self._translator, self._premises, goal), list[str]()
        # More facts often close at once what z3 would labour over.
        queries = _queries(grounder, script, effort.rounds)
        for text, share, exact in chain(queries, ((text, 0, True) for text in postponed)):
            work = effort.work
            is_brief = share == 1 and not script.is_linear
            if is_brief or share > 1:
                work = min(work, max(work // 10, _BRIEF + _TO_READ * len(text)))
            values = f"(get-value ({terms}))" if terms and exact else ""
            reply = self._solver.check(text, work, values)
            query = f"{_HEADER}{text}(check-sat)\n"
            if reply.status == "unsat":
                return True, query
            if reply.status == "failed":
                raise t.Unsupported(reply.detail)
            if not exact:
                continue
            first, self._gave_up = first or query, reply.status == "unknown"
            if reply.status == "sat" and terms and (case := models.read(self._shown, reply.detail)):
                self._candidates[case] = None
            postponed += [text] if self._gave_up and is_brief else []
            del postponed[effort.retries :]
            patience -= self._gave_up and not is_brief and share <= 1
            if not patience or len(text) * _WORK_PER_CHARACTER > max(effort.work, Effort.work):
                break
        return False, first


def _queries(grounder: Grounder, script: Script, rounds: int) -> Iterator[tuple[str, int, bool]]:
    """Each query, by how much to divide the limit on work for it, and whether it is exact."""
    asked, blurred = set(), Script(opaque_products=True)

    def ground() -> Iterator[tuple[str, int, bool]]:
        script.assert_all(grounder.facts)
        if (False, len(grounder.facts)) not in asked:
            asked.add((False, len(grounder.facts)))
            if not script.is_linear:
                # z3 can lose itself in the products of a step that only substitutes equals.
                blurred.assert_all(grounder.facts)
                yield blurred.render(), 10, False
            yield script.render(), 1, True

    if grounder.goal_is_mentioned:
        yield from ground()
    for round_, with_quantifiers in _ROUNDS[:rounds]:
        grounder.extend(round_)
        yield from ground()
        if with_quantifiers and grounder.universals and (True, len(grounder.facts)) not in asked:
            asked.add((True, len(grounder.facts)))
            text = script.render(script.quantified(grounder.universals))
            # With both products and quantifiers z3 seldom answers, and can overrun its limit.
            if script.is_linear or len(text) <= _SMALL:
                yield text, 1 if script.is_linear else 10, True
