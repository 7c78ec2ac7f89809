"""A value depends neither on where it is evaluated nor on what was evaluated before."""

from itertools import permutations

import pytest
import support

from verify.engines.evaluate.interpreter import Interpreter
from verify.language.values import BrokenGame

RULES = """
def size(p: int) -> int:
    return {bottom} if p == 0 else size(p - 1 if p > 0 else p) + 1
def takes(p: int) -> list[int]:
    return [p - 1] if p > 0 else []
game = Game(takes, measure=size)
def f(p: int, depth: int) -> int:
    return {asked} if depth <= 0 else f(p, depth - 1)
"""


def outcome(function, arguments, interpreter):
    try:
        return support.interpreted(function, arguments, interpreter)
    except BrokenGame:
        return "broken"


@pytest.mark.parametrize(
    ("bottom", "asked", "p", "expected"),
    [
        ("0", "len(game.moves(p))", -7, 0),
        ("0", "game.grundy(p)", -7, 0),
        ("0", "size(p)", -7, support.UNDEFINED),
        ("1 // 0", "len(game.moves(p))", 100, 1),
        ("1 // 0", "game.grundy(p)", 100, "broken"),
        ("size(0)", "len(game.options(p))", 100, "broken"),
    ],
)
def test_at_any_depth_and_in_any_order(bottom, asked, p, expected):
    function = support.entity(RULES.format(bottom=bottom, asked=asked), "f")
    for depths in permutations([0, 39, 100]):
        interpreter = Interpreter()
        assert [outcome(function, (p, depth), interpreter) for depth in depths] == [expected] * 3


RACE = """
def moves(p: tuple[int, int]) -> list[tuple[int, int]]:
    return [] if {end} else [(p[0] + 1, p[1])]
game = Game(moves)
def f(target: int) -> bool:
    return game.losing((0, target))
"""


@pytest.mark.parametrize("end", ["p[0] == p[1] * 2", "p[0] == 5 * 200", "p[0] >= p[1] * p[1]"])
def test_a_long_race_is_not_taken_for_an_endless_one(end):
    function = support.entity(RACE.format(end=end), "f")
    assert support.interpreted(function, (300,)) is True


def test_a_game_that_only_grows_is_stopped_early_and_names_its_move():
    function, interpreter = support.entity(RACE.format(end="p[0] < 0"), "f"), Interpreter()
    with pytest.raises(BrokenGame, match=r"the move \(128, 1\) .* still growing"):
        support.interpreted(function, (1,), interpreter)
    assert interpreter.meter.used < 10_000
