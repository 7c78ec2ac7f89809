"""Who wins, by induction: after one move or two, the claim itself settles the position.

One move gives a characterisation of the won and lost positions. Two give a family that a
replying strategy keeps to.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.interpreter import Env
from verify.language.tree import Expr, Var
from verify.language.values import Value
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, Lines, NoProof, all_of, block, tidy, when
from verify.search.positions import OUTCOMES, Family, families, solved_calls

_VALUES = {"losing": -1, "drawn": 0, "winning": 1}


@dataclass(frozen=True)
class Goal:
    """That the value of a position, times `sign`, is at least `bound`."""

    sign: int
    bound: int

    @property
    def opposite(self) -> "Goal":
        """What the next position must meet: after some move if `sign` is 1, else after all."""
        return Goal(-self.sign, self.bound)

    def admits(self, value: int) -> bool:
        return value * self.sign >= self.bound

    def text(self, game: str, position: str) -> str:
        notion = "winning" if (self.sign > 0) == (self.bound > 0) else "losing"
        return f"{'' if self.bound else 'not '}{game}.{notion}({position})"


@dataclass(frozen=True)
class _Row:
    case: Case
    env: Env  # the parameters, and the moves made so far
    position: Value


def by_outcomes(subject: Conjecture) -> Iterator[Draft]:
    found = families(subject)
    if len(found) != 1 or solved_calls(subject.given):
        return
    if any(call.function.name not in OUTCOMES for call in found[0].calls):
        return
    plan = Plan(found[0])
    plan.look_ahead()
    fitted = _Writer(plan, fits=True)
    yield fitted.draft()
    if fitted.strategies:
        yield _Writer(plan, fits=False).draft()


class Plan:
    """For each goal: the cases that claim it, and how many moves ahead the proof must look."""

    def __init__(self, family: Family) -> None:
        self.family, self.subject = family, family.subject
        self.values = (-1, 0, 1) if family.game.result else (-1, 1)
        self._tests = {v: self.subject.typed(self.allows(v)) for v in self.values}
        self.claimed = cache(self._claimed)
        self.cases: dict[Goal, list[Case]] = {}
        self.depth: dict[Goal, int] = {}
        self.exceptions: list[Case] = []

    def look_ahead(self) -> None:
        bounds = (1, 0) if self.family.game.result else (1,)
        for goal in (Goal(sign, bound) for bound in bounds for sign in (-1, 1)):
            self._look_ahead(goal)
        if not self.cases:
            raise NoProof

    def allows(self, value: int, args: Sequence[str] | None = None) -> str:
        """`show`, if the position has this value."""
        calls = self.family.calls
        truths: dict[Expr, str] = {c: str(_VALUES[c.function.name] == value) for c in calls}
        return self.subject.text(self.subject.show, args, truths)

    def demands(self, goal: Goal, args: Sequence[str] | None = None) -> str:
        """When `show` says that the goal is met."""
        return all_of(f"not {self.allows(v, args)}" for v in self.values if not goal.admits(v))

    def is_known(self, goal: Goal, position: Value, origin: Case) -> bool:
        case = self.family.member(position, origin)
        return case is not None and all(map(goal.admits, self.claimed(case)))

    def reaches(self, goal: Goal, position: Value, origin: Case, moves: int) -> bool:
        if not moves and self.is_known(goal, position, origin):
            return True
        options = self.family.options(position)
        if not options:
            ending = next(v for name, v in _VALUES.items() if self.family.notion(name, position))
            return goal.admits(ending)
        later = (self.reaches(goal.opposite, after, origin, moves - 1) for _, after in options)
        return moves > 0 and (any(later) if goal.sign > 0 else all(later))

    def _is_settled(self, goal: Goal, moves: int, case: Case) -> bool:
        return self.reaches(goal, self.family.at(case), case, moves)

    def _claimed(self, case: Case) -> list[int]:
        return [v for v, test in self._tests.items() if self.subject.value(test, case)]

    def _look_ahead(self, goal: Goal) -> None:
        subject = self.subject
        cases = [
            case
            for case, values in subject.survey(subject.cases, self.claimed)
            if min((v * goal.sign for v in values), default=-1) == goal.bound
        ]
        if not cases:
            return
        tries = []
        for moves in (1, 2):
            seen = self.family.survey(cases, partial(self._is_settled, goal, moves))
            tries.append(([case for case in seen if not seen[case]], moves, list(seen)))
            if not tries[-1][0]:
                break
        failing, self.depth[goal], self.cases[goal] = min(tries, key=lambda t: len(t[0]))
        self.exceptions += failing


@dataclass
class _Writer:
    plan: Plan
    fits: bool  # whether to name the good move, or leave the solver to find one
    strategies: list[str] = field(default_factory=list)
    descents: dict[tuple[Case, Case], None] = field(default_factory=dict)

    def draft(self) -> Draft:
        plan, family, subject = self.plan, self.plan.family, self.plan.subject
        ordinary = set(
            subject.beyond(plan.exceptions, [c for its in plan.cases.values() for c in its])
        )
        branches: dict[str, Lines] = {}
        for goal, cases in plan.cases.items():
            if rows := [_Row(c, subject.env(c), family.at(c)) for c in cases if c in ordinary]:
                body = self._steps(goal, family.start, rows, plan.depth[goal], ())
                if goal.bound:
                    branches[plan.demands(goal)] = body
                else:
                    branches.setdefault(plan.allows(0), []).extend(when(plan.demands(goal), body))
        # The branches exclude one another, and `elif` keeps the facts of each out of the others.
        steps: Lines = []
        for test, body in reversed(branches.items()):
            steps = (
                [*block(f"if {test}", body), *block("else", steps)] if steps else when(test, body)
            )
        measure = family.measure(self.descents)
        strategy = "; ".join(dict.fromkeys(self.strategies)) or f"induction on {tidy(measure)}"
        steps = subject.with_base_cases(plan.exceptions, steps)
        return Draft([subject.decreases(measure), *steps], strategy)

    def _steps(
        self, goal: Goal, position: str, rows: list[_Row], moves: int, names: tuple[str, ...]
    ) -> Lines:
        family = self.plan.family
        if moves:
            going = [row for row in rows if family.options(row.position)]
            step = self._some_move if goal.sign > 0 else self._every_move
            body = step(goal, position, going, moves, names) if going else []
        else:
            going = [row for row in rows if self.plan.is_known(goal, row.position, row.case)]
            members = ((row.case, family.member(row.position, row.case)) for row in going)
            self.descents.update({(old, new): None for old, new in members if new})
            body = family.hypothesis(position) if going else []
        if len(going) < len(rows) and (goal.sign > 0 or not moves):
            body = when(f"{family.name}.moves({position}) != []", body)
        return [*body, f"assert {goal.text(family.name, position)}"]

    def _every_move(
        self, goal: Goal, position: str, rows: list[_Row], moves: int, names: tuple[str, ...]
    ) -> Lines:
        family = self.plan.family
        move = family.move_variable("reply" if names else "move", names)
        later = [
            _Row(row.case, {**row.env, move: value}, after)
            for row in rows
            for value, after in family.options(row.position)
        ]
        body = self._after(goal, position, move, later, moves, names)
        return block(f"for {move.name} in {family.name}.moves({position})", body)

    def _some_move(
        self, goal: Goal, position: str, rows: list[_Row], moves: int, names: tuple[str, ...]
    ) -> Lines:
        plan, family = self.plan, self.plan.family
        move = family.move_variable("reply" if names else "best", names)
        good = [
            {
                value: after
                for value, after in family.options(row.position)
                if plan.reaches(goal.opposite, after, row.case, moves - 1)
            }
            for row in rows
        ]
        envs = [row.env for row in rows]
        table = list(zip(envs, good, strict=True))
        formula = family.fit_move(table) if self.fits else None
        if formula:
            answer = f"after any {names[0]}: " if names else ""
            hold = "" if goal.bound else " to hold the draw"
            self.strategies.append(f"{answer}{family.in_words(formula)}{hold}")
            spelt = f"{family.name}.play({family.start}, {names[0]})" if names else position
            formula = family.fit_choices(spelt, table) or formula
        elif moves == 1:
            formula = self._picked(goal.opposite, position, rows, (*names, move.name))
        else:
            raise NoProof
        later = [
            _Row(row.case, {**row.env, move: value}, after)
            for row, its in zip(rows, good, strict=True)
            for value, after in its.items()
        ]
        return [f"{move.name} = {formula}", *self._after(goal, position, move, later, moves, names)]

    def _picked(self, goal: Goal, position: str, rows: list[_Row], names: tuple[str, ...]) -> str:
        plan, family = self.plan, self.plan.family
        move = plan.subject.names.local("m", names)
        after = f"{family.name}.play({position}, {move})"
        options = [(row.case, q) for row in rows for _, q in family.options(row.position)]
        closed = all(family.member(q, case) for case, q in options)
        wanted = plan.demands(goal, family.arguments(after))
        if all(plan.is_known(goal, q, case) for case, q in options):
            wanted = "True"
        test = wanted if closed else all_of([family.membership(after), wanted])
        if not all(
            any(plan.is_known(goal, q, r.case) for _, q in family.options(r.position)) for r in rows
        ):
            ended = f"{family.name}.moves({after}) == [] and {goal.text(family.name, after)}"
            test = f"({test}) or ({ended})"
        pick = plan.subject.names.builtin("pick")
        filtered = "" if test == "True" else f" if {test}"
        return f"{pick}({move} for {move} in {family.name}.moves({position}){filtered})"

    def _after(
        self,
        goal: Goal,
        position: str,
        move: Var,
        rows: list[_Row],
        moves: int,
        names: tuple[str, ...],
    ) -> Lines:
        family = self.plan.family
        after = self.plan.subject.names.local(f"after_{move.name}", names)
        inner = self._steps(goal.opposite, after, rows, moves - 1, (*names, move.name, after))
        cases = list(dict.fromkeys(row.case for row in rows))
        effects = [] if names else family.effects(move, cases)
        return [f"{after} = {family.name}.play({position}, {move.name})", *effects, *inner]
