import io
import subprocess
import sys
from dataclasses import replace

import pytest
from projects import PATIENCE, command

from verify.cli.questions import find_game
from verify.explain.text_pictures import sketch


@pytest.fixture
def play(monkeypatch):
    def run(typed, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        ran = command("play", *words)
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    return run


def test_a_whole_game(play):
    assert play("1 0\n", "games/chomp.py", "[2, 2]").split("\n") == [
        "This position is won for the player to move. verify starts.",
        "",
        "Position: [2, 2]",
        "verify plays (1, 1).",
        "",
        "Position: [2, 1]",
        "Legal moves: (1, 0)  (0, 1)",
        "Your move: 1 0",
        "",
        "Position: [1, 1]",
        "verify plays (0, 1).",
        "",
        "Position: [1]",
        "You have no move. You lose.",
        "",
    ]


@pytest.mark.parametrize("game", ["games/take_up_to.py", "games/take_up_to_misere.py"])
@pytest.mark.parametrize("pile", range(8, 12))
def test_the_strategy_wins_from_either_side(play, game, pile):
    assert play("2\n3\n1\n" * pile, game, f"({pile}, 3)").endswith("You lose.\n")


def test_the_reader_can_win_by_starting(play):
    assert play("1\n3\n", "games/take_up_to.py", "(5, 3)", "--first").endswith("You win.\n")


def test_a_drawn_game(play):
    assert play("1\n", "games/far_draw.py", "1002").endswith("It is a draw.\n")


def test_bad_input_is_asked_for_again(play):
    out = play("(5, 5)\nleft\n\n7\n(1,\n1 // 0, 1\n(1, 0)\n", "games/chomp.py", "[2, 1]")
    assert (out.count("Your move:"), out.count("Try again")) == (7, 5)
    assert "(5, 5) is not a legal move here." in out
    assert out.endswith("You lose.\n")


class Interrupted(io.StringIO):
    def readline(self):
        raise KeyboardInterrupt


@pytest.mark.parametrize("typed", ["", "quit\n(1, 0)\n", " Q ", Interrupted(), None])
def test_leaving(play, typed):
    assert play(typed, "games/chomp.py", "[2, 1]").endswith("The game is left unfinished.\n")


def test_a_pipe_with_bytes_that_are_not_text():
    words = [sys.executable, "-m", "verify", "play", "games/chomp.py", "[2, 1]"]
    done = subprocess.run(words, input=b"\xff\x00\n0 1\r\n", capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.endswith(b"You lose.\n")


@pytest.mark.parametrize(
    ("picture", "position", "lines"),
    [
        ("rows", (2, 1), ["1 #", "0 # #", "  0 1"]),
        ("heaps", (3, 0), [" 3 | o o o", " 0 |"]),
        ("heaps", 2, [" 2 | o o"]),
        ("grid", (2, 1), ["1 . . o", "0 . . .", "  0 1 2"]),
        ("grid", (1, 0, 0, -1), [" 1  .", " . -1"]),
        ("grid", (1, 0, 0), []),
        ("heaps", (10**9,), []),
        ("rows", (-1,), []),
        ("rows", (), []),
        (None, (2, 1), []),
    ],
)
def test_pictures(picture, position, lines):
    assert sketch(replace(find_game("games/nim.py").game, picture=picture), position) == lines
