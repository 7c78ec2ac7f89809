"""A rule for a game, from two facts that speak of no game and go down the waterfall themselves.

Every move changes the value of the rule, and some move reaches each smaller value. For a rule that
says who wins, the values are lost and won.
"""

from collections.abc import Iterator

from verify.language import build
from verify.language.claims import Step
from verify.language.tree import TRUE, Expr, For, Quantifier, Var
from verify.language.types import BOOL, INT
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.positions import Family, only_family
from verify.search.steps import assert_, each, when
from verify.search.tactics.generalising import learn_signs
from verify.search.tactics.options import values_after
from verify.search.tactics.outcomes import Aim, Plan
from verify.search.terms import all_, and_, not_, op, opened, range_

_CASES = 64
_TARGETS = 8


def by_conditions(goal: Goal) -> Iterator[Draft]:
    family = only_family(goal)
    later = family.survey(goal.cases, family.members_after)
    if family.game.result or any(None in members for members in later.values()):
        return
    writer = _Writer(family)
    yield from learn_signs(goal)
    steps = writer.values(family.claimed_value) if family.claimed_value else writer.outcomes()
    measure = family.measure([(case, new) for case, its in later.items() for new in its])
    ways = "; ".join(dict.fromkeys(filter(None, writer.strategies)))
    words = "no move keeps the value of the rule, and some move reaches each smaller one"
    yield Draft(steps, f"{words}{ways and ': '}{ways}", measure)


class _Writer:
    def __init__(self, family: Family) -> None:
        self.family, self.goal, self.move = family, family.goal, family.move()
        self.after, game = family.after(self.move), family.game
        # The author's own definitions, in which the terms that lemmas look for can be seen.
        self.moves = opened(build.call(game.moves, family.start))
        self.left = opened(build.call(game.play, family.start, self.move))
        self.strategies: list[str] = []

    def outcomes(self) -> list[Step]:
        family, goal, move, after = self.family, self.goal, self.move, self.after
        plan = Plan(family)
        if any(len(values) != 1 for _, values in goal.survey(goal.cases, plan.claimed)):
            raise NoProof
        lost = plan.demands(Aim(-1, 1))
        going = family.can_move() if family.game.misere else TRUE
        reaches = self._some([], and_(not_(lost), going), family.there(lost, self.left))
        changes = self._every(lost, not_(family.there(lost, self.left)))
        every = [changes, *family.next_case(after), assert_(family.of("winning", after))]
        some = [reaches, family.picked(move, family.there(lost, after)), *family.next_case(after)]
        return when(
            lost,
            [each(move, family.of("moves"), every), assert_(family.of("losing"))],
            [
                *when(going, [*some, assert_(family.of("losing", after))]),
                assert_(family.of("winning")),
            ],
        )

    def values(self, value: Expr) -> list[Step]:
        family, goal, move, after = self.family, self.goal, self.move, self.after
        target, worth = Var(INT, "target"), family.of("grundy", after)
        below = and_(op("ge", target, 0), op("lt", target, value))
        reaches = self._some([target], below, op("eq", family.there(value, self.left), target))
        changes = self._every(TRUE, op("ne", family.there(value, self.left), value))
        every = [changes, *family.next_case(after), assert_(op("ne", worth, value))]
        some = [reaches, family.picked(move, op("eq", family.there(value, after), target))]
        some += [*family.next_case(after), assert_(op("eq", worth, target))]
        some += [assert_(op("in", target, values_after(family)))]
        # What a Grundy value is, apart from the rule, whose arithmetic would swamp the solver.
        lower = Var(INT, "lower")
        is_mex = and_(
            op("ge", target, 0),
            all_([For(move, family.of("moves"))], op("ne", worth, target)),
            all_([For(lower, range_(0, target))], op("in", lower, values_after(family))),
        )
        title = "The Grundy value is the least that no move reaches."
        stated = and_(goal.claim.given, is_mex), op("eq", family.of("grundy"), target)
        mex = goal.lemma("mex", title, [*goal.params, target], *stated)
        return [
            assert_(op("ge", value, 0)),
            each(move, family.of("moves"), every),
            each(target, range_(0, value), some),
            mex.proved_by([]).use([*goal.params, value]),
        ]

    def _every(self, assumed: Expr, fact: Expr) -> Step:
        goal, family = self.goal, self.family
        given = and_(goal.claim.given, assumed, op("in", self.move, self.moves))
        cases = [
            (*case, m) for case in goal.cases[:_CASES] for m, _ in family.options(family.at(case))
        ]
        params = [*goal.params, self.move]
        title = "Every move changes the value of the rule."
        return goal.lemma("changes", title, params, given, fact, cases).proved().use(params)

    def _some(self, more: list[Var], assumed: Expr, fact: Expr) -> Step:
        goal, params = self.goal, [*self.goal.params, *more]
        show = opened(Quantifier(BOOL, False, (For(self.move, self.moves),), fact))
        cases = [(*case, *[v] * len(more)) for case in goal.cases for v in range(_TARGETS)]
        title = "Some move reaches each smaller value of the rule."
        lemma = goal.lemma("reaches", title, params, and_(goal.claim.given, assumed), show, cases)
        self.strategies.append(lemma.proved().strategy)
        return lemma.use(params)
