"""Claims about every move of a game, and proofs that take its moves one by one."""

from collections.abc import Sequence

from verify.frozen import frozen
from verify.language import build
from verify.language.claims import Assert, Cases, Claim, Each, Step, Use
from verify.language.source import NOWHERE
from verify.language.tree import (
    Expr,
    For,
    Game,
    Quantifier,
    Var,
)
from verify.language.types import BOOL


@frozen
class Move:
    """Any move from any valid position, under the names that the author's `play` gives them."""

    game: Game
    before: Var
    move: Var
    after: Expr

    @staticmethod
    def of(game: Game) -> "Move":
        move = Var(game.move, game.play.params[1].name)
        before = Var(game.position, game.moves.params[0].name)
        plays = game.play.body is not game.play.params[1]
        return Move(game, before, move, build.call(game.play, before, move) if plays else move)

    def claim(self, name: str, fact: Expr, steps: Sequence[Step]) -> Claim:
        """That `fact` holds of every move, by `steps` about one."""
        given, moves = (build.call(f, self.before) for f in (self.game.valid, self.game.moves))
        show = Quantifier(BOOL, True, (For(self.move, moves),), fact)
        each = Each(self.move, moves, (*steps, Assert((fact,), span=NOWHERE)), span=NOWHERE)
        return made_up(name, (self.before,), given, show, [each])


def made_up(
    name: str,
    params: Sequence[Var],
    given: Expr,
    show: Expr,
    proof: Sequence[Step] = (),
    measure: Expr | None = None,
) -> Claim:
    return Claim(f"::{name}", name, "", NOWHERE, "", tuple(params), given, show, measure, (*proof,))


def where_it_applies(lemma: Claim, *args: Expr) -> Step:
    applies = build.test("holds", build.at(lemma.params, args, lemma.given))
    return Cases(applies, (Use(lemma.id, args, span=NOWHERE),), (), span=NOWHERE)
