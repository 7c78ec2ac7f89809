"""Telling early that a line of play only grows, as it does after a `+` for a `-` in `play`.

It is a guess, made only for a game with no measure. It can stop a search, but gives no value.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from verify.engines.evaluate.meter import Meter
from verify.language import walk
from verify.language.tree import Expr, Function, Game
from verify.language.types import INT
from verify.language.values import OutOfBudget, Undecided, Undefined, Value

LONG_PLAY = 128  # moves, after which the line is looked at, and again each time that it doubles
_STRIDE = 60  # moves; a multiple of the periods that turns and small remainders have
_AHEAD = (10**3, 10**6, 10**12)  # strides
_STEPS = 2_000


def cause(moves: int) -> str:
    return (
        f"and after {moves:,} moves the positions are still growing, with no end in sight; "
        "look for a wrong sign in its rules or, if play does end, give the game a `measure`"
    )


def keeps_growing(
    game: Game,
    line: list[Value],
    goes_on: Callable[[Value], bool],
    callee: Callable[[Function], Callable[..., Value]],
    meter: Meter,
) -> bool:
    """It is past every number in the rules and the start, and far ahead there are still moves."""
    earlier, before, last = line[-1 - 2 * _STRIDE :: _STRIDE]
    if not _largest(earlier) < _largest(before) < _largest(last):
        return False
    with suppress(Undefined, Undecided, OutOfBudget, ValueError):
        if _largest(last) > 2 * _largest((line[0], *_numbers_in(game, callee, meter))):
            return all(_may_go_on(_ahead(before, last, n), goes_on, meter) for n in _AHEAD)
    return False


def _may_go_on(position: Value, goes_on: Callable[[Value], bool], meter: Meter) -> bool:
    with suppress(OutOfBudget), meter.at_most(_STEPS):
        return goes_on(position)
    return True  # it has too many moves to list


def _largest(value: Value) -> int:
    return max(map(_largest, value), default=0) if isinstance(value, tuple) else abs(value)


def _ahead(before: Value, last: Value, strides: int) -> Value:
    if isinstance(last, tuple):
        return tuple(_ahead(a, b, strides) for a, b in zip(before, last, strict=True))
    return last if isinstance(last, bool) else last + strides * (last - before)


def _numbers_in(
    game: Game, callee: Callable[[Function], Callable[..., Value]], meter: Meter
) -> Iterator[int]:
    rules = [game.moves.body, game.play.body, game.valid.body]
    for node in walk.nodes(*rules, *(function.body for function in walk.functions(*rules))):
        if isinstance(node, Expr) and node.type == INT and not walk.free_variables(node):
            with suppress(Undefined), meter.at_most(_STEPS):
                yield callee(Function("number", (), INT, game.span, body=node))()
