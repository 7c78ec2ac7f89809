import pytest

import verify

GAME = """
from verify import Game, claim, given, show

Position = {type}

def valid(p: Position) -> bool:
    return {valid}

def moves(p: Position) -> list[Position]:
    return {moves}

game = Game(moves, valid=valid)

@claim
def ends(p: Position):
    given(valid(p))
    show(game.losing(p) != game.winning(p))
    assert valid(p)
"""
PAIR = "tuple[int, int]"
FILL = "[[{mark} if j == i else c for j, c in enumerate(p)] for i in range(len(p)) if {free}]"


@pytest.mark.parametrize(
    ("type_", "valid", "moves", "verdict"),
    [
        ("int", "p >= 0", "[p + k for k in [1, 2, 3] if p + k <= 21]", "proved"),
        (
            PAIR,
            "min(p) >= 0",
            "[(p[0] - k, p[1]) for k in range(1, p[0] + 1)]"
            " + [(p[0] + k, p[1] - k) for k in range(1, p[1] + 1)]",
            "proved",
        ),
        ("list[bool]", "True", FILL.format(mark="True", free="not p[i]"), "proved"),
        ("list[int]", "True", FILL.format(mark="1", free="p[i] == 0"), "proved"),
        ("int", "p >= 0", "[p + 1] if p * 3 > 2962962 else []", "checked"),
    ],
    ids=["race", "staircase", "flags", "cells", "endless"],
)
def test_a_measure_is_guessed_only_for_a_game_that_ends(tmp_path, type_, valid, moves, verdict):
    (tmp_path / "a.py").write_text(GAME.format(type=type_, valid=valid, moves=moves))
    (ends,) = verify.check([str(tmp_path / "a.py")], jobs=1).claims
    assert ends.verdict == verdict
