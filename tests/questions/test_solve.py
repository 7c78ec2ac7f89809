import pytest
from projects import ROOT, STONES, check, command, write, write_claims

CHOMP = "games/chomp.py::chomp"


def test_a_lost_position_has_an_answer_to_every_move():
    ran = command("solve", CHOMP, "[2, 1]")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.split("\n") == [
        "The position [2, 1] is lost for the player to move.",
        "",
        "If your opponent starts, you have an answer to every move.",
        "",
        "Opponent's move  Leaves  Your answer  Leaves",
        "---------------  ------  -----------  ------",
        "(1, 0)           [1, 1]  (0, 1)       [1]",
        "(0, 1)           [2]     (1, 0)       [1]",
        "",
    ]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([CHOMP, "bar(3, 4)"], "The only winning move is (2, 1), which leaves [4, 2, 2]."),
        ([CHOMP, "[3,", "2]"], "The position [3, 2] is lost"),
        ([CHOMP, "[1]"], "lost for the player to move: the game is over."),
        ([CHOMP, "[5]"], "The move (1, 0) ends the game."),
        ([CHOMP, "bar(10, 10)"], "The only winning move is (1, 1)"),
        (["games/nim.py", "[1, 1, 1]"], "It has 3 winning moves:"),
        (["games/take_up_to_misere.py", "1, 3"], "leaves (0, 3), ends the game: you have won."),
        (["games/far_draw.py", "1002"], "leaves 1000, ends the game: it is a draw."),
    ],
)
def test_what_is_said(words, said):
    ran = command("solve", *words)
    assert (ran.status, said in ran.out) == (0, True)


def test_a_negative_position_and_a_game_in_a_lesson():
    rules = "def moves(n: int) -> list[int]:\n    return [n + 1] if n < 0 else []\nup = Game(moves)"
    write("lesson.md", f"Count up.\n\n```verify\nfrom verify import Game\n{rules}\n```\n")
    assert "The position -3 is won" in command("solve", "lesson.md::up", "-3").out


def test_the_picture_is_left_out_of_markdown():
    game = f"{ROOT}/claims/games/chomp.py::chomp"
    assert command("solve", game, "[3, 1]").out.startswith("  1 #\n  0 P # #\n    0 1 2\n")
    assert "#" not in command("solve", game, "[3, 1]", "--markdown").out


@pytest.mark.parametrize(
    ("name", "position", "move", "kind", "after"),
    [
        ("chomp", "bar(3, 4)", "tuple[int, int]", "list[int]", "[4, 2, 2]"),
        ("subtract_134", "1001", "int", "int", "1001"),
        ("take_up_to_misere", "(105, 103)", "int", "tuple[int, int]", "(105, 103)"),
        ("subtraction", "(6, [1, 2])", "int", "tuple[int, list[int]]", "(6, [1, 2])"),
        ("kayles", "[1, 1]", "tuple[int, int, int]", "list[int]", "[1, 1]"),
        ("tic_tac_toe", "EMPTY", "int", "list[int]", "[-1] + [0] * 8"),
    ],
)
def test_a_claim_reads_the_markdown_table_back(name, position, move, kind, after):
    lesson = command("solve", f"games/{name}.py", position, "--markdown").out
    drawn = name == "tic_tac_toe"
    write("lesson.md", lesson)
    write_claims(
        "claims/table.py",
        f"""
        from games.{name} import {name} as game

        @claim(source=table("../lesson.md", "Your answer", into="rows"))
        def answers(rows: list[tuple[{move}, {kind}, {move}, {kind}{", int" * drawn}]]):
            show(
                [row[0] for row in rows] == game.moves({after}),
                all(game.play({after}, row[0]) == row[1] for row in rows),
                all(game.play(row[1], row[2]) == row[3] for row in rows),
                all(game.losing(row[3]) == {"(row[4] == 1)" if drawn else True} for row in rows),
                not any(game.winning(row[3]) for row in rows),
            )
        """,
    )
    assert check().verdicts == {"answers": "proved"}


@pytest.mark.parametrize("name", ["solve", "play"])
@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["games/chomp.py::chmp", "[1]"], "no game named `chmp`; did you mean `chomp`?"),
        (["games/chomp.py::bar", "[1]"], "write `games/chomp.py::chomp`"),
        (["games/arith.py", "1"], "games/arith.py has no game"),
        (["games/none.py::none", "1"], "no such file"),
        ([CHOMP, "[1, 2]"], "[1, 2] is not a position of chomp: `valid` (games/chomp.py:"),
        ([CHOMP, "3"], "a position of chomp must be list[int], not int"),
        ([CHOMP, "[3,"], "cannot read the position `[3,`"),
        ([CHOMP, "x = [1]"], "write one expression"),
        ([CHOMP, "baar(1, 2)"], "did you mean `bar`?"),
        ([CHOMP, "[print(1)]"], "Python's `print` is not part of the language"),
        ([CHOMP, "[1 // 0]"], "has no value: division by zero"),
        ([CHOMP, "[\udcff\x1b]"], "cannot read the position"),
        ([CHOMP, "bar(9, 9)", "--budget", "0.001"], "`--budget` multiplies it"),
        ([CHOMP, "[2]", "--budget", "-1"], "expected a number above 0"),
        (["games/far_cycle.py", "1005"], "the game is broken: in far_cycle, the move 1 leads"),
    ],
)
def test_a_question_without_an_answer(name, words, message):
    ran = command(name, *words)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("n - take", "n - 1 // (n - 3) ** 2 - take", "cannot be evaluated: division by zero"),
        ("n - take", "n - tak", "stones.py:7:17: unknown name `tak`"),
        ("stones = ", "other = Game(moves)\n    stones = ", "stones.py has several games"),
    ],
)
def test_a_fault_in_the_file(old, new, message):
    write_claims("stones.py", STONES.replace(old, new))
    ran = command("solve", "stones.py", "3")
    assert (ran.status, message in ran.err) == (2, True)


PILE = """
def takes(n: int) -> list[int]:
    return [n - k for k in [1, 2] if k <= n]

def is_pile(n: int) -> bool:
    return n >= 0

pile = Game(takes, valid=is_pile)

@claim
def pile_value(n: int):
    given(n >= 0)
    show(pile.grundy(n) == {})
"""


def test_a_large_position_is_solved_by_a_proved_formula():
    write_claims("pile.py", PILE.format("n % 3"))
    ran = command("solve", "pile.py", "10**12", "--budget", "0.05")
    assert "The only winning move is 999999999999," in ran.out
    assert "This rests on `pile_value` (pile.py:" in ran.out
    assert "rests on" not in command("solve", "pile.py", "10").out


def test_a_formula_that_is_not_proved_is_not_used():
    write_claims("pile.py", PILE.format("(n % 3 if n != 10**12 else 0)"))
    ran = command("solve", "pile.py", "10**12", "--budget", "0.001")
    assert (ran.status, ran.out, "no answer" in ran.err) == (2, "", True)


def test_a_game_of_the_library_is_solved_by_its_theorem():
    ran = command("solve", "verify.library.games::nim", "[100, 200, 300, 77]", "--budget", "0.1")
    assert f"The only winning move is (2, {100 ^ 200 ^ 77})," in ran.out
    assert "There are 602: ask about" in ran.out
    assert "This rests on the library's theorem" in ran.out
