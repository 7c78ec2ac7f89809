from pathlib import Path

import pytest
from projects import check, command, write_claims


@pytest.mark.parametrize(
    ("name", "words", "statement"),
    [
        ("subtract_134", [], "losing(n) == (n % 7 in [0, 2])"),
        ("subtract_134", ["--grundy"], "grundy(n) == [0, 1, 0, 1, 2, 3, 2][n % 7]"),
        ("take_up_to_misere", ["n,3"], "losing((n, 3)) == (n % 4 == 1)"),
        ("take_up_to_misere", [], "losing((n, k)) == (n % (k + 1) == 1)"),
        ("nim2", [], "losing((a, b)) == (a == b)"),
        ("chomp", ["two_rows(a, b)"], "losing(two_rows(a, b)) == (b == a + 1)"),
        ("row_ends", ["([a, b], 0)"], "drawn(([a, b], 0)) == (a == b)"),
    ],
)
def test_a_rule_is_found_and_proved(name, words, statement):
    ran = command("explore", f"games/{name}.py::{name}", *words)
    assert f"{name}.{statement})\n\nproved: " in ran.out
    assert ran.status == 0


def test_the_claim_can_be_pasted_and_the_file_is_left_alone():
    file = Path("games/subtract_134.py")
    before = file.read_text()
    out = command("explore", file).out
    assert file.read_text() == before
    assert "     L  W  L  W  W  W  W  L  W  L  W" in out
    file.write_text(before + out[out.index("from verify") : out.index("proved: ")])
    assert check(file).verdicts == {"subtract_134_outcomes": "proved"}
    assert "def subtract_134_outcomes2(" in command("explore", file).out


@pytest.mark.parametrize("name", ["subtract_square", "wythoff"])
def test_no_rule(name):
    ran = command("explore", f"games/{name}.py")
    assert (ran.status, "No good guess" in ran.out, "@claim" in ran.out) == (1, True, False)


def test_a_guess_is_dropped_if_it_fails_beyond_where_it_was_fitted():
    ran = command("explore", "games/subtraction.py", "(n, [1, 2, 3000])")
    assert (ran.status, "@claim" in ran.out) == (1, False)
    assert "(n % 3 == 0),\nbut that fails at n = 3000." in ran.out


def test_a_guess_that_fails_beyond_the_table_is_not_proved():
    ran = command("explore", "games/subtraction.py", "(n, [1, 2, 6000])")
    assert (ran.status, "@claim" in ran.out, "\nproved" in ran.out) == (1, True, False)


@pytest.mark.parametrize(
    ("ending", "words", "rule"),
    [
        (
            ", misere=True",
            [],
            "(b == 1 and a == 0)\n            or (b == 2 and a >= 1 and a % 2 == 0)",
        ),
        ("", ["--grundy"], "g.grundy((a, b)) == "),
    ],
)
def test_a_game_with_a_bounded_heap_is_solved_row_by_row(ending, words, rule):
    rules = """
def fits(p: tuple[int, int]) -> bool:
    return p[0] >= 0 and 0 <= p[1] <= 2

def moves(p: tuple[int, int]) -> list[tuple[int, int]]:
    a, b = p
    takes = [(k, 0) for k in range(1, a + 1) if k % 2 == 1] + [(0, 1), (1, 1)]
    return [(a - i, b - j) for i, j in takes if i <= a and j <= b]
"""
    write_claims("rows.py", rules, f"g = Game(moves, valid=fits{ending})")
    ran = command("explore", "rows.py", *words)
    assert (rule in ran.out, "\nproved: " in ran.out, ran.status) == (True, True, 0)


def test_a_position_of_three_numbers():
    rules = """
def fits(p: tuple[int, int, int]) -> bool:
    return p[0] >= 0 and p[1] >= 0 and 0 <= p[2] <= 1

def moves(p: tuple[int, int, int]) -> list[tuple[int, int, int]]:
    a, b, c = p
    return [q for q in [(a - 1, b, c), (a, b - 1, c), (a, b, c - 1)] if fits(q)]
"""
    write_claims("three.py", rules, "g = Game(moves, valid=fits)")
    out = command("explore", "three.py").out
    assert "  c = 1\n" in out
    assert "g.losing((a, b, c)) == ((a + b + c) % 2 == 0))\n\nproved" in out


def test_names_that_the_file_has_taken():
    rules = "n = 2\ndef moves(n: int) -> list[int]:\n    return [n - 1] if n > 0 else []\n"
    write_claims("my game.py", rules, "g = Game(moves)")
    assert "g.losing(n2) == (n2 % 2 == 0))\n\nproved" in command("explore", "my game.py").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["games/chomp.py"], "add an expression in up to three free names"),
        (["games/chomp.py", "[a, b, c, d]"], "two or three free names, and has 4 (a, b, c, d)"),
        (["games/nim2.py", "(3, 4)"], "and has none"),
        (["games/nim2.py", "(-1, n)"], "(-1, n) is never a position"),
        (["games/chomp.py", "bars(a, b)"], "did you mean `bar`?"),
        (["games/take_up_to_misere.py", "--grundy"], "Grundy values need normal play"),
        (["games/far_cycle.py"], "the game is broken"),
        (["games/nim2.py", "--budget", "1e-9"], "the limit on work was reached"),
    ],
)
def test_bad_questions(words, message):
    ran = command("explore", *words)
    assert (ran.status, message in ran.err) == (2, True)
