"""Who wins a position, and how: the text that `verify solve` prints."""

from verify.cli.theorems import ByFormula
from verify.engines.evaluate.strategy import DRAWN, LOST, WON, Option, Strategy
from verify.explain.boards import OUTCOMES
from verify.explain.text_pictures import sketch, table
from verify.language.values import Value, show_value

_HEADER = ["Opponent's move", "Leaves", "Your answer", "Leaves"]
_LISTED = 12  # moves, and five times as many replies, where a formula has made a large game easy


def solution(strategy: Strategy, position: Value, markdown: bool) -> str:
    paragraphs = _Writer(strategy, markdown).paragraphs(position)
    if isinstance(strategy, ByFormula):
        paragraphs.append([strategy.basis])
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


class _Writer:
    def __init__(self, strategy: Strategy, markdown: bool) -> None:
        self._strategy, self._game, self._markdown = strategy, strategy.game, markdown
        self._is_brief = isinstance(strategy, ByFormula)

    def paragraphs(self, position: Value) -> list[list[str]]:
        value, best = self._strategy.value(position), self._strategy.best_options(position)
        verdict = f"The position {self._position(position)} is {OUTCOMES[value]}"
        verdict += " with best play" if value == DRAWN else " for the player to move"
        picture = [] if self._markdown else [f"  {line}" for line in sketch(self._game, position)]
        if not best:
            return [picture, [f"{verdict}: the game is over."]]
        if value == LOST:
            lead = "If your opponent starts, you have an answer to every move."
            return [picture, [f"{verdict}."], [lead], *self._answers(position, value)]
        kind, first = "winning" if value == WON else "drawing", best[0]
        if len(best) == 1:
            moves = [f"{verdict}. The only {kind} move is {self._option(first)}."]
        else:
            moves = [f"{verdict}. It has {len(best):,} {kind} moves:", ""]
            listed = best[:_LISTED] if self._is_brief else best
            moves += [f"- {self._option(option)}" for option in listed]
            moves += [f"- and {len(best) - len(listed):,} more"] if best[len(listed) :] else []
        if not self._strategy.options(first.leaves):
            return [picture, moves, [f"The move {self._move(first.move)} ends the game."]]
        lead = f"After {self._move(first.move)}, you have an answer to every reply."
        return [picture, moves, [lead], *self._answers(first.leaves, value)]

    def _answers(self, position: Value, value: int) -> list[list[str]]:
        """The opponent is to move. Only in a drawn game can the rows differ in their result."""
        rows, endings, replies = [], [], self._strategy.options(position)
        if self._is_brief and len(replies) > 5 * _LISTED:
            return [[f"There are {len(replies):,}: ask about the position that one leaves."]]
        for reply in replies:
            answer, result = self._strategy.best(reply.leaves), self._strategy.value(reply.leaves)
            if answer is None:
                # It stays out of the table, where every cell must be a value.
                ending = "you have won" if result == WON else "it is a draw"
                endings.append(f"The move {self._option(reply)}, ends the game: {ending}.")
            else:
                cells = [*self._cells(reply), *self._cells(answer)]
                rows.append([*cells, OUTCOMES[result]] if value == DRAWN else cells)
        header = [*_HEADER, "For you"] if value == DRAWN else _HEADER
        return [table(header, rows, self._markdown) if rows else [], endings]

    def _cells(self, option: Option) -> list[str]:
        return [self._move(option.move), self._position(option.leaves)]

    def _option(self, option: Option) -> str:
        return ", which leaves ".join(self._cells(option))

    def _position(self, position: Value) -> str:
        return show_value(position, self._game.position)

    def _move(self, move: Value) -> str:
        return show_value(move, self._game.move)
