"""A win by the first move: it leads into a lost family, or any answer to it can be stolen."""

from collections.abc import Iterator

from verify.engines.evaluate.cases import Case
from verify.language import walk
from verify.language.tree import TRUE, Expr, Prim, Var
from verify.language.values import Value
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.positions import Family, only_family, solved_calls
from verify.search.steps import assert_, name, when
from verify.search.tactics.direct import by_lemmas
from verify.search.tactics.outcomes import Aim, Plan, by_outcomes
from verify.search.terms import and_, op


def by_stealing(goal: Goal) -> Iterator[Draft]:
    family, wins, cases = _claimed_wins(goal)

    def trials(case: Case) -> list[Value]:
        options = family.options(family.at(case))
        return [move for move, left in options if set(family.options(left)) <= set(options)]

    if trial := family.fit_move(goal.rows(dict(goal.survey(cases, trials)))):
        left, reply = Var(family.game.position, "left"), family.move("reply")
        beats = family.picked(reply, family.of("losing", family.after(reply, left)), left)
        stolen = assert_(op("eq", family.after(reply), family.after(reply, left)), "stolen")
        steps = [
            name(left, family.after(trial)),
            *when(family.of("winning", left), [beats, stolen]),
        ]
        words = f"strategy stealing: {family.in_words(trial)}, or else the reply that beats it"
        yield Draft(when(wins, steps), words)


def by_opening(goal: Goal) -> Iterator[Draft]:
    for family, wins, move in _openings(goal):
        stated = and_(goal.claim.given, wins), family.of("losing", family.after(move))
        title = "The opening move leaves a lost position."
        lemma = goal.lemma("leaves_a_loss", title, goal.params, *stated, goal.cases)
        words = f"{family.in_words(move)}; then, {lemma.proved(by_outcomes, by_lemmas).strategy}"
        yield Draft(when(wins, [lemma.use(goal.params)]), words)


def _openings(goal: Goal) -> Iterator[tuple[Family, Expr, Expr]]:
    """The move that the goal names; or one that wins on small cases."""
    for node in walk.nodes(goal.show):
        if isinstance(node, Prim) and node.op == "in" and [node.args[1]] == solved_calls(goal.show):
            yield only_family(goal), TRUE, node.args[0]
            return
    family, wins, cases = _claimed_wins(goal)
    seen = dict(goal.survey(cases, lambda case: family.solve("winning_moves", family.at(case))))
    if len(seen) > 2 and (move := family.fit_move(goal.rows(seen), 1)):
        yield family, wins, move


def _claimed_wins(goal: Goal) -> tuple[Family, Expr, list[Case]]:
    """For a goal that only ever says that a position is not lost: when it says so."""
    plan = Plan(only_family(goal))
    claimed = dict(goal.survey(goal.cases, plan.claimed))
    if any(1 not in values for values in claimed.values()):
        raise NoProof
    cases = [case for case, values in claimed.items() if -1 not in values]
    return plan.family, plan.demands(Aim(1, 0)), cases
