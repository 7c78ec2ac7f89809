"""Putting in the report what is open in each open step. No verdict depends on it."""

import re
from dataclasses import replace
from textwrap import dedent

from verify.engines.portfolio import Portfolio
from verify.engines.smt.allowance import Allowance
from verify.engines.smt.attempts import Effort
from verify.explain.goals.view import parts_of, shown
from verify.kernel.steps import Demand
from verify.language import walk
from verify.language.loader import Loader
from verify.language.obligations import Answer, Obligation, Premise
from verify.language.tree import Expr
from verify.report.record import OpenGoal
from verify.run.proving.assisted import offer
from verify.run.proving.attempt import Attempt

# For all the open steps of one claim. After that, a step is shown whole.
_QUESTIONS = 16
_CHARACTERS = 500_000
_EFFORT = Effort(work=300_000)
_OFFERS = 2  # steps for which the library is searched
_MOST_GOALS = 4  # of one step


def show_open_goals(attempt: Attempt, loader: Loader) -> None:
    findings, claim, asker = attempt.findings, attempt.claim, _Asker(attempt)
    endings = [f for f in attempt.termination.facts_for(*walk.parts_of(claim)) if not f.valid]
    offers = _OFFERS
    for i, row in enumerate(findings.steps):
        goals: list[OpenGoal] = []
        for demand, answer in attempt.outline.open.get(i, ()) if row.status == "open" else ():
            waits = [f for f in attempt.termination.facts_for(demand.goal) if not f.valid]
            advice = f"This waits for the proof that {waits[0].text}." if waits else ""
            # Without a written proof, the search has already tried the parts and the library.
            asks = bool(claim.proof) and not waits
            first, *others = (replace(g, advice=advice) for g in asker.goals(demand, answer, asks))
            if asks and offers:
                first, offers = _with_lemmas(first, offer(attempt, loader, demand)), offers - 1
            goals += [first, *others]
        for stuck in (part for fact in endings if fact.text == row.text for part in fact.stuck):
            found = asker.goals(stuck.demand, stuck.answer, True) if stuck.demand else []
            for goal in found or [OpenGoal(stuck.what)]:
                part = ", ".join(filter(None, [f"that {stuck.what}", goal.part]))
                goals.append(replace(goal, part=part, advice=stuck.advice))
        findings.steps[i] = replace(row, goals=tuple(goals[:_MOST_GOALS]))


def _with_lemmas(goal: OpenGoal, offered: tuple[str, str] | None) -> OpenGoal:
    if not offered:
        return goal
    imports, calls = (dedent(text).strip() for text in offered)
    steps = re.split(r"\n(?=\S)", calls)  # a loop or an `if` keeps its body
    return replace(goal, lemmas=tuple(steps), imports=tuple(imports.splitlines()))


class _Asker:
    def __init__(self, attempt: Attempt) -> None:
        self._allowance = Allowance(attempt.solver, _CHARACTERS, attempt.claim.budget)
        self._engines = Portfolio(self._allowance, attempt.claim.budget)
        self._total, self._questions = attempt.termination.totals.snapshot(), _QUESTIONS

    def goals(self, demand: Demand, answer: Answer, asks: bool) -> list[OpenGoal]:
        return list(map(shown, parts_of(demand, answer, self._ask if asks else lambda *_: None)))

    def _ask(self, premises: tuple[Premise, ...], goal: Expr) -> Answer | None:
        self._questions -= 1
        if self._questions < 0 or self._allowance.left <= 0:
            return None
        answer = self._engines.answer(Obligation(premises, goal, self._total), _EFFORT, False)
        return answer if answer.valid or self._allowance.left > 0 else None
