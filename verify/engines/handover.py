"""An interpreter that turns to native code for the values of positions, once games grow large."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from verify.engines.evaluate.cases import fixed_values
from verify.engines.evaluate.games import GRUNDY, LONGEST, VALUE, GameSolver
from verify.engines.evaluate.interpreter import Env, Interpreter
from verify.engines.evaluate.meter import Meter
from verify.engines.native.outcomes import Doubt, Unsupported
from verify.engines.native.positions.survey import Survey
from verify.language import build
from verify.language.claims import Claim
from verify.language.tree import Expr, Game, IfElse, Var
from verify.language.types import INT, has_reals
from verify.language.values import BrokenGame, OutOfBudget, Undecided, Undefined, Value

if TYPE_CHECKING:
    from verify.engines.native.engine import Engine

HEAD_START = 50_000  # interpreter steps, which take about as long as compiling does
NATIVE_STEPS = 500  # that a budget allows for each step of the interpreter
OVERFLOW = "a number outgrew 64 bits"

_QUESTION_STEPS = 30  # of the interpreter, for each position that it asks about
_SURVEY_STEPS, _ONE_SURVEY_STEP = 12_000, 4_000
_DOUBTS = 100  # after so many in one search, the interpreter stops asking
_SLOTS = {"outcome": VALUE, "grundy": GRUNDY, "longest": LONGEST}


class Assistant:
    """A native engine that lasts from claim to claim, and an interpreter that does not.

    So the choice between them, and what a report says of it, rests on the claim alone.
    """

    def __init__(self) -> None:
        self.interpreter = _AssistedInterpreter(self)
        self._engine: Engine | None = None

    def begin(self, claim: Claim, progress: Callable[[str], None]) -> None:
        self._claim, self._progress = claim, progress
        self.interpreter = _AssistedInterpreter(self)
        self._beyond: dict[Game, str] = {}  # games that native code cannot solve, and why
        if self._engine and self._engine.crowded:
            self._engine = None
        self._survey: Survey | None = None
        self._allowance: int | None = None
        self._started = False
        self.answered = False  # whether the tally rests on native code
        self.fallbacks: list[str] = []
        self.interpreter.meter.on_progress = lambda steps: progress(f"{steps:,} steps")

    def allow(self, head_start: int) -> None:
        """Use native code, once the interpreter has spent so many steps on solving games."""
        self._allowance = head_start

    def rely(self) -> None:
        """Record that an answer of native code has been used."""
        self.answered = True

    @property
    def used(self) -> int:
        """Native steps spent on this claim."""
        return self._engine.used if self._engine and self._started else 0

    def fall_back(self, cause: str) -> None:
        if cause not in self.fallbacks:
            self.fallbacks.append(cause)

    def survey(self) -> Survey:
        if self._survey is None:
            scout = Interpreter(Meter(_SURVEY_STEPS))

            def evaluate(expr: Expr, env: Env) -> Value | None:
                failures = Undefined, Undecided, OutOfBudget, BrokenGame, KeyError
                with suppress(*failures), scout.meter.at_most(_ONE_SURVEY_STEP):
                    return None if has_reals(expr.type) else scout.evaluate(expr, env)
                return None

            fixed = fixed_values(self._claim, self.interpreter)
            self._survey = Survey(self._claim, fixed, evaluate)
        return self._survey

    def engine(self, *asked: tuple[Game, Value]) -> "Engine":
        if self._engine is None:
            from verify.engines.native.engine import Engine  # a small claim never pays for this

            self._engine = Engine()
        if not self._started:
            self._started, progress = True, self._progress
            samples = self.survey().samples(asked)
            self._engine.restart(samples, lambda steps: progress(f"{steps:,} native steps"))
        return self._engine

    def solve(self, game: Game, position: Value, slot: int, by_hand: Callable[[], Value]) -> Value:
        meter = self.interpreter.meter
        if self._allowance is None:
            return by_hand()
        if self._allowance > 0:
            before = meter.used
            try:
                with suppress(OutOfBudget), meter.at_most(self._allowance):
                    return by_hand()
            finally:
                self._allowance -= meter.used - before
            self._allowance = 0
        if game not in self._beyond:
            try:
                return self._ask(game, position, slot)
            except Unsupported as error:
                self._beyond[game] = str(error)
            except Doubt as doubt:
                self.examine(doubt)
        if game in self._beyond:
            self.fall_back(self._beyond[game])
        return by_hand()

    def examine(self, doubt: Doubt) -> None:
        """Look where a solver gave up, which may be far beyond the interpreter's own reach.

        It raises `BrokenGame` if that is the cause.
        """
        if doubt.overflow:
            self.fall_back(OVERFLOW)
        if doubt.culprit is None:
            return
        game, kind, position = doubt.culprit
        doubts = 0

        def advice(child: Value) -> Value | None:
            nonlocal doubts
            try:
                return self._ask(game, child, _SLOTS[kind]) if doubts < _DOUBTS else None
            except (Doubt, Unsupported):
                doubts += 1
                return None

        if doubt.overflow:
            self._beyond[game] = OVERFLOW
        else:
            with suppress(Undefined):  # the interpreter will come to it in its own time
                GameSolver.solve(self.interpreter.solver(game), position, _SLOTS[kind], advice)

    def _ask(self, game: Game, position: Value, slot: int) -> Value:
        meter = self.interpreter.meter
        meter.spend(_QUESTION_STEPS)
        engine, (p, question) = self.engine((game, position)), _question(game, slot)
        before = engine.used
        answer = engine.evaluate(question, {p: position}, (meter.limit - meter.used) * NATIVE_STEPS)
        meter.spend((engine.used - before) // NATIVE_STEPS)
        self.rely()
        return answer


@cache
def _question(game: Game, slot: int) -> tuple[Var, Expr]:
    p = Var(game.position, "p")

    def notion(name: str) -> Expr:
        return build.call(game.notions[name], p)

    if slot != VALUE:
        return p, notion("grundy" if slot == GRUNDY else "longest")
    lesser = IfElse(INT, notion("losing"), build.integer(-1), build.integer(0))
    return p, IfElse(INT, notion("winning"), build.integer(1), lesser)


class _AssistedSolver(GameSolver):
    def __init__(self, game: Game, assistant: Assistant) -> None:
        super().__init__(game, assistant.interpreter.function, assistant.interpreter.meter)
        self._assistant = assistant

    def solve(self, root: Value, slot: int, advice: Callable[..., Value] | None = None) -> Value:
        by_hand = super().solve
        return self._assistant.solve(self._game, root, slot, lambda: by_hand(root, slot, advice))


class _AssistedInterpreter(Interpreter):
    def __init__(self, assistant: Assistant) -> None:
        super().__init__()
        self._assistant = assistant

    def solver(self, game: Game) -> GameSolver:
        if game not in self._solvers:
            self._solvers[game] = _AssistedSolver(game, self._assistant)
        return self._solvers[game]
