import pytest
import support
from projects import ROOT, check, python, write, write_claims

from verify.explain.hints import hints

GAME = """
def valid(n: int) -> bool:
    return n >= 0

def moves(n: int) -> list[int]:
    return [take for take in [1, 2] if take <= n]

def play(n: int, take: int) -> int:
    return n - take

def left(n: int) -> int:
    return n

def tie(n: int) -> int:
    return 0

def lost(n: int) -> bool:
    return pile.losing(n)

pile = Game(moves, play, valid=valid, measure=left, picture="heaps")
level = Game(moves, play, valid=valid, measure=left, result=tie)
"""


def text(params, given, show, options="", steps=""):
    return (
        f"@claim({options})\ndef c({params}):\n    given({given})\n    show({show})\n    {steps}\n"
    )


def result(*parts):
    write_claims("claims/a.py", GAME, text(*parts))
    ran = check()
    assert not ran.json["faults"]
    return ran.claims["c"]


def test_a_counterexample_shrinks_within_given():
    found = result("n: int", "n * n > 250000, n > 0, n % 2 == 0", "n % 7 != 3", "check=[987654]")
    assert found["counterexample"] == {"n": 514}
    assert found["message"] == "The claim is false at n = 514."


def test_a_solvers_model_shrinks():
    found = result("a: int, b: int", "a >= 0, b >= 0", "a + b < 5000 or a % 100 != 77")
    a, b = found["counterexample"].values()
    assert (a + b, a % 100) == (5000, 77) or (a, b) == (5077, 0)


def test_a_false_step_shrinks_and_shows_its_sides():
    found = result("n: int", "n >= 0", "n + 1 > n", "check=[987654]", "assert n * n < 10000 + n")
    assert (found["verdict"], found["counterexample"]) == ("flawed", {"n": 101})
    assert found["failure"]["values"] == {"n * n": "10201", "10000 + n": "10101"}


def test_a_false_step_about_a_game_names_the_move():
    found = result("", "True", "pile.winning(4)", "", "assert pile.losing(pile.play(4, 2))")
    assert found["verdict"] == "flawed"
    assert found["notes"] == [
        "From 4, the move 2, which leaves 2, loses: the reply is 2, which leaves 0."
    ]


@pytest.mark.parametrize(
    ("show", "values"),
    [
        ("n * n == n + n", {"n * n": "1", "n + n": "2"}),
        ("(n > 0) == (n > 1)", {"(n > 0)": "True", "(n > 1)": "False"}),
        ("all(i * n < 3 for i in range(9))", {"i": "3", "i * n": "3"}),
        ("not any(i + n == 4 for i in range(9))", {"i": "3", "i + n": "4"}),
        ("valid(n - 5)", {"n - 5": "-4"}),
        ("n + n + n + n + n + n + n + n + n + n + n + n == 0", {"left side": "12"}),
        ("1 // (n - 1) == 0", {}),
    ],
)
def test_the_values_at_a_failure(show, values):
    assert result("n: int", "n == 1", show)["failure"]["values"] == {"n": "1", **values}


@pytest.mark.parametrize(
    ("show", "shape"),
    [
        ("n > 0", "fails only at n = 0"),
        ("n in [1, 4]", "holds only at n = 1 and 4"),
        ("n < 0", "fails on all"),
        ("n >= 71", "fails exactly when n < 71"),
        ("n % 5 != 0", "fails exactly when n % 5 == 0"),
        ("n not in [2, 3, 9, 30, 70]", "fails exactly when n in [2, 3, 9, 30, 70]"),
        ("n > 70 or 3**n % 101 % 2 == 0", "fails on 31, and holds from n = 71 on"),
        ("isqrt(n) ** 2 != n", "fails on 15; the smallest are n = 0, 1 and 4"),
    ],
)
def test_the_shape_of_a_failure(show, shape):
    found = result("n: int", "0 <= n < 200", show)
    assert found["notes"] == [f"Of the 200 cases tried (n from 0 to 199), it {shape}."]


def test_a_pattern_must_fit_every_case_tried():
    (note,) = result("n: int", "n >= 0", "n % 5 != 0 or n == 2995", "check=range(3000)")["notes"]
    assert note.endswith("it fails on 599; the smallest are n = 0, 5 and 10.")


@pytest.mark.parametrize(
    ("params", "given", "show", "shape"),
    [
        ("a: int, b: int", "a >= 0, b >= 0", "a - b != 0", "it fails exactly when a == b."),
        ("xs: list[int]", "True", "len(xs) > 0", "it fails only at xs = []."),
        ("x: Real", "True", "x * x * x < 1000", "the smallest are x = 10, 11 and 12."),
    ],
)
def test_the_shape_in_other_parameters(params, given, show, shape):
    assert result(params, given, show)["notes"][-1].endswith(shape)


@pytest.mark.parametrize(
    ("show", "words", "move"),
    [
        ("pile.losing(5)", "5 is won for the player to move: the move 2, which leaves 3", "2"),
        ("lost(5)", "the move 2, which leaves 3, wins", "2"),
        ("all(pile.losing(n) for n in [3, 4])", "the move 1, which leaves 3, wins", "1"),
        ("pile.winning(6)", "every move has an answer (1 is met by 2, 2 is met by 1)", "1"),
        ("pile.winning(0)", "0 is lost for the player to move, who has no move", None),
        ("1 in pile.winning_moves(5)", "leaves 4, loses: the reply is 1, which leaves 3", "1"),
        ("pile.winning_moves(5) == [1]", "the move 1, which leaves 4, loses", "1"),
        ("pile.winning_moves(5) == []", "the move 2, which leaves 3, wins", "2"),
        ("7 in pile.winning_moves(5)", "the move 7 is not legal", "7"),
        ("pile.grundy(5) == 0", "Grundy value 2: its moves reach the values [0, 1]", None),
        ("level.winning(2)", "2 is drawn for the player to move", "1"),
    ],
)
def test_the_move_that_beats_a_claim(show, words, move):
    found = result("", "True", show)
    assert words in found["notes"][0]
    assert found["board"]["move"] == move


def test_a_board_has_the_games_picture():
    board = result("", "True", "pile.losing(5)")["board"]
    assert board["style"] == "heaps"
    assert board["position"] == {"text": "5", "numbers": [5], "outcome": "won", "symbols": []}
    assert board["after"] == {"text": "3", "numbers": [3], "outcome": "lost", "symbols": []}


@pytest.mark.parametrize("lost", ["pile.losing(n)", "lost(n)"])
def test_a_true_claim_has_a_map(lost):
    drawn = result("n: int", "n >= 1", f"{lost} == (n % 3 == 0)")["outcome_map"]
    assert (drawn["subject"], drawn["x"], drawn["x_start"], drawn["y"]) == ("n", "n", 1, None)
    assert (drawn["rows"], drawn["failing"]) == (["WWL" * 20], [])


def test_a_map_in_two_variables_marks_the_failures():
    drawn = result("a: int, b: int", "0 <= a <= b, 1 <= b <= 3", "pile.winning(a + b)")[
        "outcome_map"
    ]
    assert (drawn["subject"], drawn["x_start"], drawn["y_start"]) == ("a + b", 0, 1)
    assert drawn["rows"] == ["WW..", "WLW.", "LWWL"]
    assert drawn["failing"] == [[0, 2], [1, 1], [3, 2]]


def test_a_map_moves_to_a_far_counterexample():
    drawn = result("n: int", "n >= 0", "lost(n) == (n % 3 == 0 or n == 500)", "check=range(600)")
    ((column, _),) = drawn["outcome_map"]["failing"]
    assert drawn["outcome_map"]["x_start"] + column == 500


def test_a_claim_that_is_about_no_position_has_no_map():
    assert result("n: int", "n >= 0", "n < 3 or pile.winning(3)")["outcome_map"] is None


def test_a_game_too_large_for_the_interpreter_is_explained_in_part():
    write("claims/chomp.py", (ROOT / "tests/corpus/games/chomp.py").read_text())
    imports = "from chomp import chomp, bar\n"
    write_claims("claims/a.py", imports, text("", "True", "chomp.losing(bar(9, 10))"))
    found = check().claims["c"]
    assert (found["verdict"], found["board"]) == ("refuted", None)
    assert found["failure"]["text"] == "chomp.losing(bar(9, 10))"


def test_explaining_imports_nothing_about_lessons():
    write_claims("claims/a.py", text("n: int", "True", "n > 0"))
    code = "import sys, verify.cli; verify.cli.main(['check', '--jobs', '1']); print(*sys.modules)"
    modules = python("-c", code).out.split()
    assert "verify.explain.explanation" in modules
    assert "verify.lessons.ties" not in modules


@pytest.mark.parametrize(
    ("show", "is_hinted"),
    [
        ("a^2 >= 0", True),
        ("2 ^ a > a", True),
        ("a^b >= a", True),
        ("a ^ (b + b) == a ^ b * a ^ b", True),
        ("(a + b)^2 == a^2 + 2*a*b + b^2", True),
        ("pile.losing(2^a)", True),
        ("a ^ b == a + b", False),
        ("a ^ 1 == a + 1", False),
        ("a ^ b == a + b - 2 * (a | b)", False),
        ("pile.grundy(a) == a ^ 2", False),
        ("pile.losing(a) == (a^b == 0)", False),
        ("pile.losing(a) == (a ^ 3 ^ b == 0)", False),
        ("a ** 2 < 0", False),
    ],
)
def test_only_a_caret_that_looks_like_a_power_gets_a_hint(show, is_hinted):
    assert bool(hints(support.claim(GAME + text("a: int, b: int", "True", show)))) == is_hinted


def test_a_claim_that_speaks_of_xor_gets_no_hint():
    assert not hints(support.claim("@claim\ndef xor_two(n: int):\n    show(n^2 > n)"))


def test_the_hint_reaches_the_report():
    assert result("n: int", "True", "n^2 >= n")["notes"][-1].endswith("a power is written `**`.")


@pytest.mark.parametrize(
    ("last", "verdict", "notes"),
    [
        ("pass", "checked", 1),
        ("if m >= 0: assert lost(m) == (m % 3 == 0)", "checked", 1),
        ("assert lost(m) == (m % 3 == 0)", "proved", 0),
    ],
)
def test_a_loop_that_leaves_no_fact_is_pointed_out(last, verdict, notes):
    steps = f"decreases(n)\n    for m in pile.options(n):\n        c(m)\n        {last}"
    found = result("n: int", "n >= 0", "lost(n) == (n % 3 == 0)", "", steps)
    assert found["verdict"] == verdict
    assert sum("leaves nothing behind" in note for note in found["notes"]) == notes
