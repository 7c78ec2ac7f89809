"""The game solver, against plain minimax under CPython and against the notions' definitions."""

from functools import cache
from itertools import count
from random import Random

import generators
import pytest
import support

from verify.engines.evaluate.games import GameSolver
from verify.engines.evaluate.interpreter import Interpreter
from verify.language.values import BrokenGame


def minimax(python, type_, ending):
    """The notions, from the rules as CPython runs them."""
    play = python.get("play", lambda p, move: move)

    def replies(p):
        p = support.thaw(p, type_)
        return [(support.freeze(m), support.freeze(play(p, m))) for m in python["moves"](p)]

    def options(p):
        return tuple(q for _, q in replies(p))

    @cache
    def value(p):
        if options(p):
            return max(-value(q) for q in options(p))
        if ending == "result":
            return python["result"](support.thaw(p, type_))
        return 1 if ending == "misere" else -1

    @cache
    def grundy(p):
        return next(n for n in count() if n not in map(grundy, options(p)))

    @cache
    def longest(p):
        return max((1 + longest(q) for q in options(p)), default=0)

    @cache
    def reachable(p):
        return tuple(sorted({p}.union(*map(reachable, options(p)))))

    return {
        **{"options": options, "longest": longest, "reachable": reachable},
        **({"grundy": grundy} if ending == "normal" else {}),
        "moves": lambda p: tuple(m for m, _ in replies(p)),
        "winning": lambda p: value(p) > 0,
        "losing": lambda p: value(p) < 0,
        "drawn": lambda p: value(p) == 0,
        "winning_moves": lambda p: tuple(m for m, q in replies(p) if value(q) < 0),
    }


@pytest.mark.parametrize("by_definition", [False, True])
@pytest.mark.parametrize("ending", ["normal", "misere", "result"])
@pytest.mark.parametrize("shape", ["int", "tuple", "list"])
def test_generated_games(shape, ending, by_definition, monkeypatch):
    if by_definition:
        monkeypatch.setattr(GameSolver, "notion", lambda self, name: None)
    for seed in range(8):
        random = Random(f"{shape} {ending} {seed}")
        sample = generators.game(random, shape, ending)
        python = support.cpython(f"{sample.text}POSITIONS = {sample.positions}")
        game, interpreter = support.entity(sample.text, "game"), Interpreter()
        positions = support.freeze(python["POSITIONS"])
        for name, notion in minimax(python, sample.position, ending).items():
            for p in random.sample(positions, min(len(positions), 12)):
                found = support.interpreted(game.notions[name], [p], interpreter)
                assert found == notion(p), (sample.text, name, p)


RULES = """
def moves(n: int) -> list[int]:
    return {}
def valid(n: int) -> bool:
    return n >= 0
def measure(n: int) -> int:
    return n
def result(n: int) -> int:
    return 2
game = Game(moves, valid=valid, {})
"""


def notion(name, *arguments, moves="[n - k for k in (1, 2) if k <= n]", options=""):
    game = support.entity(RULES.format(moves, options), "game")
    return support.interpreted(game.notions[name], arguments)


def test_a_long_game_needs_no_recursion():
    assert notion("losing", 30_000) is True
    assert notion("longest", 30_000) == 30_000


@pytest.mark.parametrize("name", ["moves", "options", "losing", "drawn", "grundy", "reachable"])
def test_notions_are_undefined_on_an_invalid_position(name):
    assert notion(name, -1) == support.UNDEFINED


def test_play_is_undefined_on_an_illegal_move():
    assert (notion("play", 5, 3), notion("play", 5, 2)) == (3, support.UNDEFINED)


@pytest.mark.parametrize(
    ("name", "moves", "options", "cause"),
    [
        ("losing", "[n - 2]", "", "from 1 to -1, which is not valid"),
        ("losing", "[(n + 1) % 4]", "", "repeats"),
        ("reachable", "[(n + 1) % 4]", "", "repeats"),
        ("grundy", "[n]", "measure=measure", "the measure goes from 3 to 3"),
        ("losing", "[n + 10**5000]", "measure=measure", "the measure goes from 3 to 0x"),
        ("drawn", "[]", "result=result", "not -1, 0 or 1"),
    ],
)
def test_a_game_that_breaks_its_own_rules(name, moves, options, cause):
    with pytest.raises(BrokenGame, match=cause):
        notion(name, 3, moves=moves, options=options)


def test_rules_that_ask_about_their_own_game_never_return():
    assert notion("losing", 3, moves="[0] if game.losing(n) else []") == support.UNDEFINED
