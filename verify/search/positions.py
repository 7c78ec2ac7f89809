"""The positions that a goal speaks of, and the way back from a position to its parameters."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.interpreter import Env
from verify.language import build, walk
from verify.language.claims import Step
from verify.language.tree import TRUE, Call, Display, Expr, Filter, For, Game, Var
from verify.language.types import TupleType, has_lists
from verify.language.values import Undefined, Value
from verify.search import guessing
from verify.search.drafts import NoProof
from verify.search.forms import solved_for
from verify.search.goals import Goal
from verify.search.keys import key
from verify.search.measures import sizes
from verify.search.steps import Steps, assert_, pick
from verify.search.terms import and_, at, item, op, substitute, variables

OUTCOMES = ("winning", "losing", "drawn")
SOLVED = (*OUTCOMES, "grundy", "winning_moves", "longest")
_FEW_MOVES = 8  # the solver can try so many by itself


def solved_calls(*roots: object) -> list[Call]:
    """The places where a game must be solved."""
    calls = (node for node in walk.nodes(*roots) if isinstance(node, Call))
    return [call for call in calls if call.function.game and call.function.name in SOLVED]


def solves_a_game(*roots: object) -> bool:
    return any(f.game and f.name in SOLVED for f in walk.functions(*roots))


def notion(game: Game, name: str, *args: Expr) -> Expr:
    return build.call(game.notions[name], *args)


def families(goal: Goal) -> list["Family"]:
    """One for each position that `show` solves, if all are expressions of the parameters."""
    found: dict[tuple[Game, Hashable], Family] = {}
    for call in solved_calls(goal.show):
        game, position = call.function.game, call.args[0]
        if game is None or not variables(position) <= set(goal.params):
            return []
        found.setdefault((game, key(position)), Family(goal, game, position)).calls.append(call)
    return list(found.values())


def only_family(goal: Goal) -> "Family":
    found = families(goal)
    if len(found) != 1 or solved_calls(goal.given):
        raise NoProof
    return found[0]


class Family:
    def __init__(self, goal: Goal, game: Game, start: Expr) -> None:
        self.goal, self.game, self.start = goal, game, start
        self.calls: list[Call] = []
        self._other = Var(game.position, "position")
        self._options: dict[Value, list[tuple[Value, Value]]] = {}
        self._members: dict[Value, Case | None] = {}

    def of(self, name: str, position: Expr | None = None) -> Expr:
        """A notion of the game, at the start unless another position is named."""
        return notion(self.game, name, position or self.start)

    def after(self, move: Expr, position: Expr | None = None) -> Expr:
        return notion(self.game, "play", position or self.start, move)

    def can_move(self, position: Expr | None = None) -> Expr:
        moves = self.of("moves", position)
        return op("ne", moves, Display(moves.type, ()))

    def move(self, name: str = "move") -> Var:
        return Var(self.game.move, name)

    def picked(self, move: Var, test: Expr, position: Expr | None = None) -> Step:
        return pick(For(move, self.of("moves", position)), *([Filter(test)] * (test is not TRUE)))

    @property
    def is_about_outcomes(self) -> bool:
        return all(call.function.name in OUTCOMES for call in self.calls)

    @cached_property
    def claimed_value(self) -> Expr | None:
        """What `show` says that the Grundy value is."""
        if [call.function.name for call in self.calls] != ["grundy"]:
            return None
        relation, value = solved_for(self.goal.show, self.calls[0]) or ("", None)
        return value if relation == "eq" and not solved_calls(value) else None

    def solve(self, name: str, position: Value) -> Value:
        return self.goal.search.interpreter.function(self.game.notions[name])(position)

    def at(self, case: Case) -> Value:
        return self.goal.value(self.start, case)

    def options(self, position: Value) -> list[tuple[Value, Value]]:
        """Each move, with the position after it."""
        if position not in self._options:
            moves, after = self.solve("moves", position), self.solve("options", position)
            self._options[position] = list(zip(moves, after, strict=True))
        return self._options[position]

    @cached_property
    def has_few_moves(self) -> bool:
        seen = self.goal.survey(self.goal.cases, lambda case: self.options(self.at(case)))
        return all(len(options) <= _FEW_MOVES for _, options in seen)

    def survey(self, cases: Sequence[Case], look: Callable[[Case], Value]) -> dict[Case, Value]:
        """As for the goal, where `look` asks for members. Fitting their inverse comes first."""
        seen = dict(self.goal.survey(cases, look)) if self._inverse else {}
        if not seen:
            raise NoProof
        return seen

    def member(self, position: Value, origin: Case) -> Case | None:
        """The case of the goal that has this position, if there is one."""
        name = position, tuple(origin[i] for i in self._idle)
        if name not in self._members:
            self._members[name] = None
            env = {**self.goal.env(origin), self._other: position}
            with suppress(Undefined):
                case = self.goal.search.interpreter.evaluate(self._inverse, env)
                if self.goal.allows(case) and self.at(case) == position:
                    self._members[name] = case
        return self._members[name]

    def members_after(self, case: Case) -> list[Case | None]:
        return [self.member(after, case) for _, after in self.options(self.at(case))]

    def arguments(self, position: Expr) -> list[Expr]:
        """What `member` finds."""
        found = substitute(self._inverse, {self._other: position})
        return [item(found, i) for i in range(len(self.goal.params))]

    def there(self, expr: Expr, position: Expr) -> Expr:
        """An expression in the parameters, for the case that has this position."""
        return self.goal.at(expr, self.arguments(position))

    def membership(self, position: Expr) -> Expr:
        given = self.there(self.goal.claim.given, position)
        return and_(given, op("eq", position, self.there(self.start, position)))

    def hypothesis(self, position: Expr) -> Steps:
        """The steps that apply the goal itself to a later position."""
        same = assert_(op("eq", position, self.there(self.start, position)))
        parts = (node for node in walk.nodes(self.start) if not isinstance(node, Var | Display))
        is_plain = not any(isinstance(part, Expr) and variables(part) for part in parts)
        return [*([] if is_plain else [same]), self.goal.use(self.arguments(position))]

    def shortened(self, after: Expr, position: Expr | None = None) -> Steps:
        """That a move brings the end nearer, where that was too hard to show twice."""
        if not self._is_hard_to_end:
            return []
        lemma = "reachability.move_shortens_play"
        return [self.goal.search.call(lemma, self.game, position or self.start, after)]

    def next_case(self, after: Expr) -> Steps:
        """The goal itself, one move on."""
        return [*self.shortened(after), *self.hypothesis(after)]

    @cached_property
    def _is_hard_to_end(self) -> bool:
        return has_lists(self.game.position) and self.goal.search.judge.is_hard_to_end(self.game)

    def measure(self, descents: Collection[tuple[Case, Case]]) -> Expr:
        """Something that falls from the first case of each pair to the second."""
        if self._is_hard_to_end:
            return self.of("longest")
        own, guesses = self.game.measure, list(sizes(self.goal.claim.free))
        if own and own.body and not walk.is_recursive(own):
            stated = at(own.params, [self.start], own.body)
            guesses.insert(len(guesses) if has_lists(self.game.position) else 0, stated)
        return guessing.falling(self.goal, descents, guesses) or self.of("longest")

    def fit_move(
        self, rows: Sequence[tuple[Env, Collection[Value]]], branches: int = 5
    ) -> Expr | None:
        """A formula for one of the good moves of each row."""
        most = min(2, branches) if self.has_few_moves else branches
        return guessing.formula(self.goal, rows, self.game.move, most)

    def in_words(self, move: Expr) -> str:
        """A move, after the author's own word for one: `take n % 4`."""
        word = self.game.play.params[1].name
        if self.game.play.body is self.game.play.params[1]:
            word = "move to"
        return f"{word if len(word) > 2 else 'play'} {self.goal.search.words(move)}"

    @cached_property
    def _idle(self) -> list[int]:
        """The parameters that the position does not determine, which stay as they are."""
        used = variables(self.start) - set(self.goal.claim.tied)
        return [i for i, param in enumerate(self.goal.params) if param not in used]

    @cached_property
    def _inverse(self) -> Expr:
        goal, found = self.goal, dict(_projections(self.start, self._other))
        found.update({goal.params[i]: goal.params[i] for i in self._idle})
        if unknown := [i for i, param in enumerate(goal.params) if param not in found]:
            sources: dict[Value, list[Case]] = {}
            for case, position in goal.column(self.start).items():
                sources.setdefault(position, []).append(tuple(case[i] for i in unknown))
            rows = [({self._other: position}, its) for position, its in sources.items()]
            type_ = TupleType(tuple(goal.params[i].type for i in unknown))
            if not (fitted := guessing.formula(goal, rows, type_, 3)):
                raise NoProof
            found.update({goal.params[i]: item(fitted, k) for k, i in enumerate(unknown)})
        return build.tuple_of([found[param] for param in goal.params])


def _projections(position: Expr, whole: Expr) -> Iterator[tuple[Var, Expr]]:
    if isinstance(position, Var):
        yield position, whole
    elif isinstance(position, Display):
        for i, part in enumerate(position.items):
            yield from _projections(part, item(whole, i))
