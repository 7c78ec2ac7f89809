"""A goal that needs no argument of its own: the solver closes it, alone or with some lemmas."""

from collections.abc import Iterator

from verify.kernel.steps import Demand, hypotheses
from verify.search.drafts import Draft
from verify.search.goals import Goal


def by_solver(goal: Goal) -> Iterator[Draft]:
    if goal.search.judge.follows(_demand(goal), 2):
        yield Draft([], "")


def by_lemmas(goal: Goal) -> Iterator[Draft]:
    search = goal.search
    wanted = search.open_goal(goal.claim, _demand(goal), goal.some_cases)
    if found := wanted.closing(search.lemmas_on):
        names = dict.fromkeys(instance.lemma.claim.name for instance in found)
        yield Draft(wanted.steps(found), f"by {', '.join(names)}")


def _demand(goal: Goal) -> Demand:
    return Demand(None, hypotheses(goal.claim), goal.claim.show)
