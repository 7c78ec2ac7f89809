"""A goal that needs no argument of its own: the solver closes it, alone or with some lemmas."""

from collections.abc import Iterator

from verify.kernel.steps import Demand, hypotheses
from verify.search.drafts import Draft
from verify.search.goals import Goal


def by_solver(goal: Goal) -> Iterator[Draft]:
    if goal.search.judge.follows(_demand(goal), 2):
        yield Draft([], "")


def by_persistence(goal: Goal) -> Iterator[Draft]:
    """The solver with all its rounds. The claim itself gets them once the search is over."""
    if goal.depth:
        yield Draft([], "")


def by_one_lemma(goal: Goal) -> Iterator[Draft]:
    """The library may have the goal itself, in other words."""
    return by_lemmas(goal, just_one=True)


def by_lemmas(goal: Goal, just_one: bool = False) -> Iterator[Draft]:
    search = goal.search
    wanted = search.open_goal(goal.claim, _demand(goal), goal.some_cases)
    if found := wanted.closing(search.lemmas_on, just_one):
        names = dict.fromkeys(instance.lemma.claim.name for instance in found)
        yield Draft(wanted.steps(found), f"by {', '.join(names)}")


def _demand(goal: Goal) -> Demand:
    return Demand(None, hypotheses(goal.claim), goal.claim.show)
