"""That a game keeps its positions valid, and that it ends, proved one at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Protocol

from verify.engines.portfolio import Portfolio
from verify.engines.smt.attempts import Effort
from verify.frozen import frozen
from verify.kernel import proofs
from verify.kernel.steps import Demand
from verify.kernel.termination import Totals
from verify.kernel.theorems import Certificate
from verify.language import build
from verify.language.claims import Assert, Claim
from verify.language.obligations import Answer
from verify.language.source import NOWHERE
from verify.language.tree import TRUE, Expr, Function, Game
from verify.search.endings.list_measures import Hint, never_negative, reasons_to_fall
from verify.search.endings.moves import Move, where_it_applies

_EFFORT = Effort(rounds=4, work=600_000)
_MOST_HINTS = 4


@frozen
class Proved:
    """A claim whose certificate assumes nothing."""

    claim: Claim
    certificate: Certificate
    answers: tuple[Answer, ...]  # those of its lemmas too


@frozen
class Stuck:
    what: str  # completes "it is open that"
    demand: Demand | None
    answer: Answer
    advice: str = ""


class Lemmas(Protocol):
    def find(self, id_: str) -> Claim | None: ...
    def prove(self, claim: Claim) -> Proved | None: ...


class Rules:
    """Without a measure, only that it stays valid."""

    def __init__(
        self, game: Game, totals: Totals, engines: Portfolio, lemmas: Lemmas | None
    ) -> None:
        self._game, self._move = game, Move.of(game)
        self._totals, self._engines, self._lemmas = totals, engines, lemmas
        self._tried: dict[str, Proved | None] = {}
        self._known: list[Hint] = []
        self._unproved: list[str] = []  # of the author's claims
        self.proved: list[Proved] = []
        self.stuck: list[Stuck] = []
        self._read_proofs()
        valid = self._stays_valid()
        if game.measure:
            self._ends(game.measure, valid)
        else:  # what the author has proved may serve a measure that is guessed
            for (lemma,) in (hint.lemmas for hint in self._known):
                fails = build.test("not", build.test("holds", lemma.given))
                fact = build.test("or", fails, lemma.show)
                self._of_every_move(
                    lemma.name, build.at(lemma.params, self._arguments(lemma), fact), [[]]
                )

    def without_a_measure(self) -> Stuck:
        advice = "Give it a `measure=`: a natural number that every move lowers."
        return Stuck(self._ending, None, Answer(False, "kernel", "no measure was found"), advice)

    @property
    def _ending(self) -> str:
        return f"`{self._game.name}` ends"

    def _read_proofs(self) -> None:
        for id_ in self._game.proofs:
            lemma = self._lemmas and self._lemmas.find(id_)
            if lemma and self._lemma(lemma):
                step = where_it_applies(lemma, *self._arguments(lemma))
                self._known.append(Hint((lemma,), (step,)))
            else:
                self._unproved.append(id_.rpartition("::")[2])

    def _arguments(self, lemma: Claim) -> list[Expr]:
        return [self._move.before, self._move.move] if lemma.params[1:] else [self._move.before]

    def _stays_valid(self) -> list[Hint]:
        what = f"the moves of `{self._game.name}` keep positions valid"
        valid = build.call(self._game.valid, self._move.after)
        if not (proved := self._of_every_move(what, valid, [[]])):
            return []
        self._tried[proved.claim.id] = proved
        steps = where_it_applies(proved.claim, self._move.before), Assert((valid,), span=NOWHERE)
        return [Hint((proved.claim,), steps)]

    def _ends(self, measure: Function, valid: list[Hint]) -> None:
        """Each attempt gets only the facts that it needs, since every sum slows the solver."""
        move, lemmas = self._move, self._lemmas
        old, new = (build.call(measure, p) for p in (move.before, move.after))
        hints = reasons_to_fall(move, measure, lemmas.find) if lemmas and not self._known else ()
        ways = chain(
            ([hint] for hint in islice(hints, _MOST_HINTS)),
            [valid if self._known or measure.given is not TRUE else []],
        )
        if self._of_every_move(self._ending, build.test("lt", new, old), ways):
            bound = never_negative(move, measure)
            ways = chain([[*valid, bound]] if bound and not self._known else [], [valid])
            self._of_every_move(self._ending, build.test("le", build.integer(0), new), ways)

    def _of_every_move(self, what: str, fact: Expr, ways: Iterable[list[Hint]]) -> Proved | None:
        failures = []
        for hints in (way for way in ways if all(map(self._is_ready, way))):
            used = [*self._known, *hints]
            claim = self._move.claim(what, fact, [step for hint in used for step in hint.steps])
            outcome = self._derive(claim, [lemma for hint in used for lemma in hint.lemmas])
            if isinstance(outcome, Proved):
                self.proved.append(outcome)
                return outcome
            failures.append(outcome)
        self.stuck.append(replace(failures[-1], advice=self._advice()))
        return None

    def _advice(self) -> str:
        if self._unproved:
            return f"Its `proof=` cannot help until `{self._unproved[0]}` is proved."
        game, p, m = self._game, self._move.before.name, self._move.move.name
        return (
            f"Prove it in a claim with the parameters `{p}: {game.position}, {m}: {game.move}`, "
            f"and name that claim in `{game.name} = Game(..., proof=...)`."
        )

    def _is_ready(self, hint: Hint) -> bool:
        return all(self._lemma(lemma, hint.lemmas[:i]) for i, lemma in enumerate(hint.lemmas))

    def _lemma(self, lemma: Claim, earlier: Sequence[Claim] = ()) -> Proved | None:
        if lemma.id not in self._tried:
            if not lemma.statement:  # it was made up here
                found = self._derive(lemma, earlier)
                self._tried[lemma.id] = found if isinstance(found, Proved) else None
            else:
                self._tried[lemma.id] = self._lemmas.prove(lemma) if self._lemmas else None
        return self._tried[lemma.id]

    def _derive(self, claim: Claim, lemmas: Sequence[Claim]) -> Proved | Stuck:
        seen: list[Answer] = []

        def allowed() -> Effort | None:
            return _EFFORT if all(answer.valid for answer in seen) else None

        by_id = {lemma.id: lemma for lemma in lemmas}
        derivation = proofs.derive(claim, by_id, self._totals, self._engines, allowed, seen.append)
        if not (certificate := derivation.certificate):
            open_ = (pair for pair in derivation.answers if not pair[1].valid)
            return Stuck(claim.name, *next(open_, derivation.answers[-1]))
        for proved in filter(None, map(self._lemma, lemmas)):
            certificate = proofs.cut(certificate, proved.certificate)
            seen += proved.answers
        return Proved(claim, certificate, tuple(seen))
