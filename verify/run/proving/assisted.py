"""Closing the open steps of a written proof with the routine laws of the library."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from verify.engines.smt.attempts import Effort
from verify.kernel.proofs import Derivation
from verify.kernel.steps import Demand
from verify.language import walk
from verify.language.claims import Claim, Step
from verify.language.loader import Loader
from verify.language.obligations import Answer
from verify.run.proving.attempt import Attempt
from verify.run.proving.found import Judge, is_in_the_library
from verify.search.context import Search
from verify.search.names import Names
from verify.search.steps import Steps, inserted, scope_at
from verify.search.waterfall import goal_for


def assist(attempt: Attempt, loader: Loader, derivation: Derivation) -> None:
    """Calls of lemmas are put before the open steps. Every step of the author's stays as it is."""
    claim, findings, engines = attempt.claim, attempt.findings, attempt.engines
    opened = [demand for demand, answer in derivation.answers if not answer.valid]
    if not opened or attempt.is_false or is_in_the_library(claim.id):
        return
    search, added = _search(attempt, loader), dict[Step | None, Steps]()
    for demand in opened:
        with search.trying():
            if source := _calls(attempt, search, demand, routine_only=True):
                read = search.read(claim, source, scope_at(claim, demand.step))
                added.setdefault(demand.step, []).extend(read.proof)
    attempt.engines, origins = engines, dict[Step, Step]()
    if added:
        whole = replace(claim, proof=inserted(claim.proof, added, origins))
        facts, derived = attempt.derive(whole, attempt.lemmas_of(whole), Effort())
        attempt.record(facts, _as_written(claim, derived, added, origins))
        findings.lemmas = tuple(dict.fromkeys([*findings.lemmas, *walk.lemmas_of(whole)]))


def _as_written(
    claim: Claim,
    derivation: Derivation,
    added: Mapping[Step | None, Steps],
    origins: Mapping[Step, Step],
) -> Derivation:
    """Each of the author's steps answers also for those that were put before it."""
    owner = {new: step for step, steps in added.items() for new in walk.all_steps(steps)}
    extra: dict[Step | None, list[Answer]] = {step: [] for step in added}
    answers: list[tuple[Demand, Answer]] = []
    for demand, answer in derivation.answers:
        step = demand.step and origins.get(demand.step, demand.step)
        if step and step in owner:
            extra[owner[step]].append(answer)
            continue
        if parts := extra.pop(step, None):
            ids = walk.lemmas_of(replace(claim, proof=tuple(added[step])))
            note = f"by the library's {', '.join(id_.rpartition('::')[2] for id_ in ids)}"
            queries = tuple(query for part in (*parts, answer) for query in part.queries)
            answer = next((x for x in parts if not x.valid), replace(answer, queries=queries))
            answer = replace(answer, note=note) if answer.valid else answer
        answers.append((replace(demand, step=step), answer))
    return replace(derivation, answers=tuple(answers))


def offer(attempt: Attempt, loader: Loader, demand: Demand) -> tuple[str, str] | None:
    """The imports and the calls of any of the library's lemmas that close an open step."""
    if is_in_the_library(attempt.claim.id):
        return None
    engines, search, source = attempt.engines, _search(attempt, loader), ""
    with search.trying():
        source = _calls(attempt, search, demand, routine_only=False)
    attempt.engines = engines
    return (search.preamble(source), source) if source else None


def _search(attempt: Attempt, loader: Loader) -> Search:
    return Search(
        attempt.claim, loader, Names(attempt.claim, loader), Judge(attempt), attempt.findings.notes
    )


def _calls(attempt: Attempt, search: Search, demand: Demand, routine_only: bool) -> str:
    cases = goal_for(attempt.claim, attempt.findings.tally.outcomes, search).some_cases
    goal = search.open_goal(attempt.claim, demand, cases)
    found = goal.closing(partial(search.lemmas_on, routine_only=routine_only))
    return search.source(goal.scope, goal.steps(found or []), None)
