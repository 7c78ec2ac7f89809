"""Native code and the interpreter agree on generated games, however their positions are kept."""

from random import Random

import generators
import pytest
import support
from seeding import seeds

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.native.engine import Engine
from verify.engines.native.outcomes import Doubt
from verify.engines.native.positions import tables
from verify.engines.native.positions.survey import Sample
from verify.language.values import BrokenGame, Undefined

OUTCOME = "(game.winning(p), game.losing(p), game.drawn(p), game.winning_moves(p))"
OTHERS = [
    "game.longest(p)",
    "game.reachable(p)",
    "(game.options(p), [game.play(p, m) for m in game.moves(p)])",
]
pytestmark = pytest.mark.usefixtures("eager")


def question(text, made, notion):
    """The game, its listed positions, and an expression for the notion on each."""
    loaded = support.module(f"{text}\nALL = {made.positions}\nANSWER = [{notion} for p in ALL]")
    assert not list(loaded.errors())
    positions = Interpreter().evaluate(loaded.lookup("ALL"))
    return loaded.lookup("game"), positions, loaded.lookup("ANSWER")


def engine_for(random, game, positions):
    """With a table that holds all of the positions, a few of them, or none."""
    engine = Engine()
    sampled = random.choice([positions, positions, random.sample(positions, 2), []])
    engine.restart({game: Sample(list(sampled))}, print)
    return engine


@seeds(30)
def test_outcomes(seed):
    random = Random(seed)
    made = generators.game(random)
    game, positions, expr = question(made.text, made, OUTCOME)
    found = engine_for(random, game, positions).evaluate(expr, {}, 10**8)
    assert found == Interpreter().evaluate(expr), made.text


@seeds(20)
def test_other_notions(seed):
    random = Random(seed)
    made = generators.game(random)
    notion = random.choice(OTHERS + ["game.grundy(p)"] * 3 * (made.ending == "normal"))
    game, positions, expr = question(made.text, made, notion)
    found = engine_for(random, game, positions).evaluate(expr, {}, 10**8)
    assert found == Interpreter().evaluate(expr), made.text


@seeds(20)
def test_without_hints_a_fault_is_met_exactly_when_the_interpreter_meets_it(seed):
    random = Random(seed)
    made, k = generators.game(random), random.randint(1, 6)
    head, fault = random.choice(
        [
            ("def valid(p: Position) -> bool:", f"if measure(p) == {k}:\n        return False"),
            ("def measure(p: Position) -> int:", f"if p == ODD:\n        return {k - 2}"),
            ("def measure(p: Position) -> int:", "if p == ODD:\n        return 1 // 0"),
            ("def result(p: Position) -> int:", "if p == ODD:\n        return 2"),
        ]
    )
    odd = f"ODD = {made.positions}[{random.randrange(9)}]\n"
    text = odd + made.text.replace(head, f"{head}\n    {fault}")
    notion = random.choice(["game.winning(p)", "game.longest(p)", OTHERS[2]])
    game, positions, expr = question(text, made, f"game.valid(p) and [{notion}] != []")
    try:
        expected = Interpreter().evaluate(expr)
    except (BrokenGame, Undefined):
        expected = "fault"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tables, "_HINTED_MOVES", 10**9)
        try:
            found = engine_for(random, game, positions).evaluate(expr, {}, 10**8)
        except Doubt:
            found = "fault"
    assert found == expected, text
