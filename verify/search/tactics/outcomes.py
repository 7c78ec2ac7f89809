"""Who wins, by induction: after one move or two, the goal itself settles the position.

One move gives a characterisation of the won and lost positions. Two give a family that a
replying strategy keeps to.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.interpreter import Env
from verify.frozen import frozen
from verify.language import build
from verify.language.tree import TRUE, Expr, Var
from verify.language.types import BOOL
from verify.language.values import Value
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.positions import Family, only_family
from verify.search.steps import Steps, assert_, each, name, when
from verify.search.tactics.induction import beyond, with_base_cases
from verify.search.terms import and_, not_, or_, substitute

_VALUES = {"losing": -1, "drawn": 0, "winning": 1}


@frozen
class Aim:
    """That the value of a position, times `sign`, is at least `bound`."""

    sign: int
    bound: int

    @property
    def opposite(self) -> "Aim":
        """What the next position must meet: after some move if `sign` is 1, else after all."""
        return Aim(-self.sign, self.bound)

    def admits(self, value: int) -> bool:
        return value * self.sign >= self.bound

    def met(self, family: Family, position: Expr) -> Expr:
        fact = family.of("winning" if (self.sign > 0) == (self.bound > 0) else "losing", position)
        return fact if self.bound else not_(fact)


@frozen
class _Row:
    case: Case
    env: Env  # the parameters, and the moves made so far
    position: Value


def by_outcomes(goal: Goal) -> Iterator[Draft]:
    plan = Plan(only_family(goal))
    plan.look_ahead()
    fitted = _Writer(plan, fits=True)
    yield fitted.draft()
    if fitted.strategies:
        yield _Writer(plan, fits=False).draft()


class Plan:
    """For each aim: the cases that claim it, and how many moves ahead the proof must look."""

    def __init__(self, family: Family) -> None:
        if not family.is_about_outcomes:
            raise NoProof
        self.family, self.goal = family, family.goal
        # `show`, for each value that the position could have.
        self.allows = {v: self._if(v) for v in ((-1, 0, 1) if family.game.result else (-1, 1))}
        self.claimed = cache(self._claimed)
        self.cases: dict[Aim, list[Case]] = {}
        self.depth: dict[Aim, int] = {}
        self.exceptions: list[Case] = []

    def look_ahead(self) -> None:
        bounds = (1, 0) if self.family.game.result else (1,)
        for aim in (Aim(sign, bound) for bound in bounds for sign in (-1, 1)):
            self._look_ahead(aim)
        if not self.cases:
            raise NoProof

    def demands(self, aim: Aim) -> Expr:
        """When `show` says that the aim is met."""
        return and_(*(not_(test) for v, test in self.allows.items() if not aim.admits(v)))

    def is_known(self, aim: Aim, position: Value, origin: Case) -> bool:
        case = self.family.member(position, origin)
        return case is not None and all(map(aim.admits, self.claimed(case)))

    def reaches(self, aim: Aim, position: Value, origin: Case, moves: int) -> bool:
        if not moves and self.is_known(aim, position, origin):
            return True
        options = self.family.options(position)
        if not options:
            return aim.admits(next(v for x, v in _VALUES.items() if self.family.solve(x, position)))
        later = (self.reaches(aim.opposite, after, origin, moves - 1) for _, after in options)
        return moves > 0 and (any(later) if aim.sign > 0 else all(later))

    def _if(self, value: int) -> Expr:
        truths = {c: _VALUES[c.function.name] == value for c in self.family.calls}
        return substitute(self.goal.show, {c: build.literal(x, BOOL) for c, x in truths.items()})

    def _is_settled(self, aim: Aim, moves: int, case: Case) -> bool:
        return self.reaches(aim, self.family.at(case), case, moves)

    def _claimed(self, case: Case) -> list[int]:
        return [v for v, test in self.allows.items() if self.goal.value(test, case)]

    def _look_ahead(self, aim: Aim) -> None:
        seen = self.goal.survey(self.goal.cases, self.claimed)
        cases = [c for c, its in seen if min((v * aim.sign for v in its), default=-1) == aim.bound]
        tries = []
        for moves in (1, 2) if cases else ():
            settled = self.family.survey(cases, partial(self._is_settled, aim, moves))
            tries.append(([case for case in settled if not settled[case]], moves, list(settled)))
            if not tries[-1][0]:
                break
        if tries:
            failing, self.depth[aim], self.cases[aim] = min(tries, key=lambda t: len(t[0]))
            self.exceptions += failing


@dataclass
class _Writer:
    plan: Plan
    fits: bool  # whether to name the good move, or leave the solver to find one
    strategies: list[str] = field(default_factory=list)
    descents: dict[tuple[Case, Case], None] = field(default_factory=dict)

    def draft(self) -> Draft:
        plan, family, goal = self.plan, self.plan.family, self.plan.goal
        ordinary = set(
            beyond(goal, plan.exceptions, [c for its in plan.cases.values() for c in its])
        )
        branches: dict[Expr, Steps] = {}
        for aim, cases in plan.cases.items():
            if rows := [_Row(c, goal.env(c), family.at(c)) for c in cases if c in ordinary]:
                body = self._steps(aim, family.start, rows, plan.depth[aim])
                if aim.bound:
                    branches[plan.demands(aim)] = body
                else:
                    branches.setdefault(plan.allows[0], []).extend(when(plan.demands(aim), body))
        # The branches exclude one another, and `elif` keeps the facts of each out of the others.
        steps: Steps = []
        for test, body in reversed(branches.items()):
            steps = when(test, body, steps)
        measure = family.measure(self.descents)
        strategy = "; ".join(dict.fromkeys(self.strategies))
        strategy = strategy or f"induction on {goal.search.words(measure)}"
        return Draft(with_base_cases(goal, plan.exceptions, steps), strategy, measure)

    def _steps(self, aim: Aim, position: Expr, rows: list[_Row], moves: int) -> Steps:
        family = self.plan.family
        if moves:
            going = [row for row in rows if family.options(row.position)]
            step = self._some_move if aim.sign > 0 else self._every_move
            body = step(aim, position, going, moves) if going else []
        else:
            going = [row for row in rows if self.plan.is_known(aim, row.position, row.case)]
            members = ((row.case, family.member(row.position, row.case)) for row in going)
            self.descents.update({(old, new): None for old, new in members if new})
            body = family.hypothesis(position) if going else []
        if len(going) < len(rows) and (aim.sign > 0 or not moves):
            body = when(family.can_move(position), body)
        return [*body, assert_(aim.met(family, position))]

    def _every_move(self, aim: Aim, position: Expr, rows: list[_Row], moves: int) -> Steps:
        family = self.plan.family
        move = family.move("move" if position is family.start else "reply")
        options = [dict(family.options(row.position)) for row in rows]
        body = self._after(aim, position, move, list(zip(rows, options, strict=True)), moves)
        return [each(move, family.of("moves", position), body)]

    def _some_move(self, aim: Aim, position: Expr, rows: list[_Row], moves: int) -> Steps:
        plan, family = self.plan, self.plan.family
        move = family.move("best" if position is family.start else "reply")

        def good(row: _Row) -> dict[Value, Value]:
            options = family.options(row.position)
            return {m: q for m, q in options if plan.reaches(aim.opposite, q, row.case, moves - 1)}

        table = [(row, good(row)) for row in rows]
        if self.fits and (formula := family.fit_move([(row.env, its) for row, its in table])):
            answer = "" if position is family.start else "after any move: "
            hold = "" if aim.bound else " to hold the draw"
            self.strategies.append(f"{answer}{family.in_words(formula)}{hold}")
            chosen = name(move, formula)
        elif moves == 1:
            test = self._is_good(aim.opposite, family.after(move, position), rows)
            chosen = family.picked(move, test, position)
        else:
            raise NoProof
        return [chosen, *self._after(aim, position, move, table, moves)]

    def _is_good(self, aim: Aim, after: Expr, rows: list[_Row]) -> Expr:
        plan, family = self.plan, self.plan.family
        options = [[(q, row.case) for _, q in family.options(row.position)] for row in rows]
        known = [[plan.is_known(aim, *option) for option in its] for its in options]
        test = TRUE if all(map(all, known)) else family.there(plan.demands(aim), after)
        if not all(family.member(*option) for its in options for option in its):
            test = and_(family.membership(after), test)
        if not all(map(any, known)):
            test = or_(test, and_(not_(family.can_move(after)), aim.met(family, after)))
        return test

    def _after(
        self,
        aim: Aim,
        position: Expr,
        move: Var,
        table: list[tuple[_Row, dict[Value, Value]]],
        moves: int,
    ) -> Steps:
        family = self.plan.family
        after = Var(family.game.position, f"after_{move.name}")
        rows = [_Row(r.case, {**r.env, move: m}, q) for r, its in table for m, q in its.items()]
        inner = self._steps(aim.opposite, after, rows, moves - 1)
        return [
            name(after, family.after(move, position)),
            *family.shortened(after, position),
            *inner,
        ]
