"""Finding out that a game ends and keeps its positions valid, and that a recursion returns."""

from dataclasses import dataclass

from verify.engines.portfolio import Portfolio
from verify.engines.smt.attempts import Effort
from verify.engines.smt.solvers import Solver
from verify.kernel.termination import Descent, Totals
from verify.language import walk
from verify.language.obligations import Answer
from verify.language.source import Span
from verify.language.tree import TRUE, Function
from verify.search.measures import guesses

_GUESSED = Effort(rounds=2, work=300_000)


@dataclass(frozen=True)
class TerminationFact:
    span: Span
    text: str
    answers: tuple[Answer, ...]

    @property
    def valid(self) -> bool:
        return all(answer.valid for answer in self.answers)


class Termination:
    """Each fact is settled once, and in the same way whichever claim needs it first."""

    def __init__(self, solver: Solver) -> None:
        self.totals = Totals()
        self._engines = Portfolio(solver)
        self._settled: dict[Function, TerminationFact] = {}

    def facts_for(self, *roots: object) -> list[TerminationFact]:
        recursive = filter(walk.is_recursive, walk.functions(*roots))
        return list({id(fact): fact for fact in map(self._settle, recursive)}.values())

    def _settle(self, function: Function) -> TerminationFact:
        if function not in self._settled:
            group = sorted(walk.cycle_of(function), key=lambda f: (str(f.span), f.name))
            bodies = [part for f in group for part in (f.given, f.measure, f.body)]
            for callee in walk.functions(*bodies):
                if callee not in group and walk.is_recursive(callee):
                    self._settle(callee)
            self._settled.update(dict.fromkeys(group, self._establish(group)))
        return self._settled[function]

    def _establish(self, group: list[Function]) -> TerminationFact:
        first = group[0]
        effort = Effort() if all(function.measure for function in group) else _GUESSED
        failed: list[Answer] = []
        for guess in guesses(group):
            descents = {f: Descent(*guess[f]) for f in group}
            answers = self.totals.establish(descents, self._engines, effort)
            if all(answer.valid for answer in answers):
                everywhere = guess[first][1] is TRUE
                text = _statement(first) + (
                    "" if everywhere else " where its numbers are large enough"
                )
                return TerminationFact(first.span, text, tuple(answers))
            failed = failed or answers
        no_guess = [Answer(False, "kernel", "no measure was found")]
        return TerminationFact(first.span, _statement(first), tuple(failed or no_guess))


def _statement(function: Function) -> str:
    if function.game is None:
        return f"`{function.name}` returns"
    scored = ", its result is -1, 0 or 1," if function.name == "value" else ""
    return f"`{function.game.name}` ends{scored} and its moves keep positions valid"
