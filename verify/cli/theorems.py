"""Answering questions about a game from a proved formula, such as the xor of its parts."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import permutations

from verify.cli.questions import NamedGame, strategy_from
from verify.engines.evaluate.meter import DEFAULT_STEPS
from verify.engines.evaluate.strategy import LOST, WON, Strategy
from verify.engines.handover import NATIVE_STEPS, Assistant
from verify.engines.native.outcomes import Doubt, Unsupported
from verify.frozen import frozen
from verify.language import build, catalogue, walk
from verify.language.claims import Claim
from verify.language.tree import Call, Display, Expr, Game, Prim, Var
from verify.language.types import TupleType
from verify.language.values import OutOfBudget, Value
from verify.run.discovery import Project

_FIRST_TRY = 100  # the share of the budget for playing a game out before a formula is checked


@frozen
class Formula:
    """A claim that gives the Grundy value, or who loses, with no game to solve."""

    claim: Claim
    call: Call  # of `grundy` or `losing`, at the claim's parameter or a tuple of them all
    value: Expr

    @property
    def parts(self) -> tuple[Expr, ...]:
        position = self.call.args[0]
        is_tuple = isinstance(position, Display) and isinstance(position.type, TupleType)
        return tuple(walk.children(position)) if is_tuple else (position,)

    def env(self, position: Value) -> dict[Var, Value]:
        values = (position,) if isinstance(self.call.args[0], Var) else position
        return {param: values[self.parts.index(param)] for param in self.claim.params}


def formulas_for(named: NamedGame) -> Iterator[Formula]:
    """Those in the game's file and, for a game of the library, in the library. None is checked."""
    game, modules = named.game, [named.module]
    if game.span.source.path.parent == catalogue.FOLDER:
        for path in catalogue.modules().values():
            text = path.read_text(encoding="utf-8")
            if f"{game.name}.grundy(" in text or f"{game.name}.losing(" in text:
                modules.append(named.loader.load(path))
    for module in dict.fromkeys(modules) if not game.result else ():
        for claim in map(module.claim, module.claim_names()):
            if isinstance(claim, Claim) and not claim.tied and not claim.cited:
                is_hidden = is_in_the_library(claim) and claim.name.startswith("_")
                yield from () if is_hidden else _formulas_in(claim, game)


def is_in_the_library(claim: Claim) -> bool:
    return claim.span.source.path.parent == catalogue.FOLDER


def _formulas_in(claim: Claim, game: Game) -> Iterator[Formula]:
    notions = [game.notions.get(name) for name in ("grundy", "losing")]
    for fact in build.conjuncts(claim.show):
        sides = fact.args if isinstance(fact, Prim) and fact.op == "eq" else ()
        for call, value in permutations(sides, 2):
            if isinstance(call, Call) and call.function in notions:
                found = Formula(claim, call, value)
                is_general = Counter(found.parts) == Counter(claim.params)
                reached = walk.functions(value, claim.given)
                if is_general and not any(f.game and walk.is_recursive(f) for f in reached):
                    yield found


class ByFormula(Strategy):
    """Positions of which the formula does not speak are played out."""

    def __init__(
        self, game: Game, formula: Formula, budget: float, progress: Callable[[str], None]
    ) -> None:
        self.formula, self._assistant, self._is_native = formula, Assistant(), True
        self._assistant.begin(formula.claim, progress)
        self._assistant.interpreter.meter.restart(int(DEFAULT_STEPS * budget))
        super().__init__(game, self._assistant.interpreter)

    @property
    def basis(self) -> str:
        claim = self.formula.claim
        if is_in_the_library(claim):
            return f"This rests on the library's theorem `{claim.name}`."
        return f"This rests on `{claim.name}` ({claim.span}), which was proved just now."

    def covers(self, position: Value) -> bool:
        interpreter, formula = self._assistant.interpreter, self.formula
        return not interpreter.failing_part(formula.claim.given, formula.env(position))

    def value(self, position: Value) -> int:
        if not self.covers(position):
            return super().value(position)
        found = self.evaluated(position)
        is_lost = found == 0 if self.formula.call.function.name == "grundy" else found
        return LOST if is_lost else WON

    def evaluated(self, position: Value) -> Value:
        expr, env = self.formula.value, self.formula.env(position)
        meter = self._assistant.interpreter.meter
        if self._is_native:
            engine = self._assistant.engine((self.game, position))
            before = engine.used
            with suppress(Doubt, Unsupported):
                found = engine.evaluate(expr, env, (meter.limit - meter.used) * NATIVE_STEPS)
                meter.spend((engine.used - before) // NATIVE_STEPS)
                return found
            self._is_native = False
        return self._assistant.interpreter.evaluate(expr, env)


def best_strategy(
    named: NamedGame, position: Value, budget: float, progress: Callable[[str], None]
) -> Strategy:
    """A position that is quickly played out needs no formula, whose proof would take longer."""
    game = named.game
    found = (ByFormula(game, formula, budget, progress) for formula in formulas_for(named))
    if fitting := [strategy for strategy in found if strategy.covers(position)]:
        try:
            strategy_from(game, position, budget / _FIRST_TRY, progress).best_options(position)
        except OutOfBudget:
            for strategy in fitting:
                if is_proved(named, strategy.formula.claim, progress):
                    return strategy
    return strategy_from(game, position, budget, progress)


def is_proved(named: NamedGame, claim: Claim, progress: Callable[[str], None]) -> bool:
    """The library's own claims are proved before it is released, and take long to prove again."""
    if is_in_the_library(claim):
        return True
    from verify.run.schedule import Listener, check_project  # most questions check no claim

    project = Project(named.loader)
    project.add(claim.id)
    listener = Listener(progress=lambda done, total, activity: progress(activity))
    report = check_project(project, listener=listener).report
    return any(result.id == claim.id and result.verdict == "proved" for result in report.claims)
