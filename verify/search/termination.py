"""Finding out that a game ends and keeps its positions valid, and that a recursion returns."""

from collections.abc import Sequence

from verify.engines.portfolio import Portfolio
from verify.engines.smt.attempts import Effort
from verify.engines.smt.solvers import Solver
from verify.frozen import frozen
from verify.kernel.termination import Descent, Totals
from verify.language import walk
from verify.language.loops import loop_of
from verify.language.obligations import Answer
from verify.language.source import Span
from verify.language.tree import TRUE, Function, Game
from verify.language.types import has_lists
from verify.search import invariants
from verify.search.endings.rules import Lemmas, Proved, Rules, Stuck
from verify.search.measures import guesses

_GUESSED = Effort(rounds=2, work=300_000)
_OF_A_LOOP = Effort(rounds=4, work=400_000)
_WITH_LEMMAS = Effort(work=800_000)
_AT_A_GLANCE = Effort(rounds=2, work=1_000_000, unknowns=1)


@frozen
class TerminationFact:
    span: Span
    text: str
    answers: tuple[Answer, ...]
    stuck: tuple[Stuck, ...] = ()  # what is open, of a game

    @property
    def valid(self) -> bool:
        return all(answer.valid for answer in self.answers)


class Termination:
    """Each fact is settled once, and in the same way whichever claim needs it first."""

    def __init__(self, solver: Solver, lemmas: Lemmas | None = None) -> None:
        self.totals = Totals()
        self._engines, self._lemmas = Portfolio(solver), lemmas
        self.descents: dict[Function, Descent] = {}  # those that were accepted
        self._rules: dict[Game, Rules | None] = {}
        self._reached: list[Function] = []
        self._settled: dict[Function, TerminationFact] = {}

    def facts_for(self, *roots: object) -> list[TerminationFact]:
        self._reached = walk.functions(*roots)
        recursive = filter(walk.is_recursive, self._reached)
        return list({id(fact): fact for fact in map(self._settle, recursive)}.values())

    def needed_help(self, game: Game) -> bool:
        return game in self._rules

    def _settle(self, function: Function) -> TerminationFact:
        if function not in self._settled:
            group = sorted(walk.cycle_of(function), key=lambda f: (f.span.source.name, f.name))
            bodies = [part for f in group for part in (f.given, f.measure, f.body)]
            for callee in walk.functions(*bodies):
                if callee not in group and walk.is_recursive(callee):
                    self._settle(callee)
            game = group[0].game
            if game:
                fact = self._of_game(game, group)
            else:
                is_loop = group == [function] and loop_of(function)
                fact = self._of_loop(function) if is_loop else self._establish(group)
            self._settled.update(dict.fromkeys(group, fact))
        return self._settled[function]

    def _of_loop(self, loop: Function) -> TerminationFact:
        failed: list[Answer] = []
        in_full = 2 if invariants.has_asserts(loop) else 0  # an author's invariant is no mere guess
        for i, descent in enumerate(invariants.descents(loop, self._reached)):
            effort = Effort() if i < in_full else _OF_A_LOOP
            answers = self.totals.establish({loop: descent}, self._engines, effort)
            if all(answer.valid for answer in answers):
                self.descents[loop] = descent
                return TerminationFact(loop.span, _statement(loop), tuple(answers))
            failed = failed or answers
        no_guess = [Answer(False, "kernel", "no measure was found")]
        return TerminationFact(loop.span, _statement(loop), tuple(failed or no_guess))

    def _of_game(self, game: Game, group: list[Function]) -> TerminationFact:
        """In one go if that is easy; or else that it stays valid and that it ends, one by one."""
        if game not in self._rules:
            may_need_help = has_lists(game.position) or game.proofs
            if (whole := self._establish(group, _AT_A_GLANCE if may_need_help else None)).valid:
                return whole
            self._rules[game] = None
            self._rules[game] = Rules(game, self.totals, self._engines, self._lemmas)
        if not (rules := self._rules[game]):
            circular = Answer(False, "kernel", "its `proof` uses the game itself")
            return TerminationFact(game.span, _statement(group[0]), (circular,))
        if game.measure or (game.proofs and not rules.stuck):
            lemmas = [] if rules.stuck else rules.proved
            # More facts close at once what z3 would labour over in the first round.
            fact = self._establish(group, _WITH_LEMMAS, lemmas)
            if not fact.valid and game.measure:
                fact = self._establish(group, lemmas=lemmas)
            if fact.valid or (game.measure and not rules.stuck):
                return fact
        stuck = rules.stuck or [rules.without_a_measure()]
        text = " and that ".join(part.what for part in stuck)
        return TerminationFact(game.span, text, tuple(p.answer for p in stuck), tuple(stuck))

    def _establish(
        self, group: list[Function], effort: Effort | None = None, lemmas: Sequence[Proved] = ()
    ) -> TerminationFact:
        first, known = group[0], [(lemma.claim, lemma.certificate) for lemma in lemmas]
        effort = effort or Effort() if all(function.measure for function in group) else _GUESSED
        failed: list[Answer] = []
        for guess in guesses(group):
            descents = {f: Descent(*guess[f]) for f in group}
            answers = self.totals.establish(descents, self._engines, effort, known)
            if all(answer.valid for answer in answers):
                self.descents.update(descents)
                everywhere = guess[first][1] is TRUE
                text = _statement(first) + (
                    "" if everywhere else " where its numbers are large enough"
                )
                answers += dict.fromkeys(answer for lemma in lemmas for answer in lemma.answers)
                return TerminationFact(first.span, text, tuple(answers))
            failed = failed or answers
        no_guess = [Answer(False, "kernel", "no measure was found")]
        return TerminationFact(first.span, _statement(first), tuple(failed or no_guess))


def _statement(function: Function) -> str:
    if loop_of(function):
        return f"`{' '.join(function.span.text.split())}` ends, with no error and no false `assert`"
    if function.game is None:
        return f"`{function.name}` returns"
    scored = ", its result is -1, 0 or 1," if function.name == "value" else ""
    return f"`{function.game.name}` ends{scored} and its moves keep positions valid"
