"""That a game ends and stays valid: with hints, with its author's proof, and when it does not."""

import pytest
from projects import check, project, write_claims  # noqa: F401

GAME = """
def moves(p: list[int]) -> list[{move}]:
    return {moves}

def play(p: list[int], m: {move}) -> list[int]:
    return {play}

def valid(p: list[int]) -> bool:
    return all(h >= {least} for h in p)

def size(p: list[int]) -> int:
    return {measure}

game = Game(moves, play, valid=valid, measure=size)

@claim
def c(p: list[int]):
    given(valid(p))
    show(game.losing(p) != game.winning(p))
    assert valid(p)
"""
SPLITTING = {
    "move": "tuple[int, int]",
    "moves": "[(i, a) for i in range(len(p)) for a in range(1, p[i])]",
    "play": "p[: m[0]] + [m[1], p[m[0]] - m[1]] + p[m[0] + 1 :]",
    "least": 1,
}
FILTERING = {"move": "int", "moves": "p", "play": "[x for x in p if x != m]", "least": 0}
STAIRCASE = {
    "move": "tuple[int, int]",
    "moves": "[(i, t) for i in range(1, len(p)) for t in range(1, p[i] + 1)]",
    "play": "p[: m[0] - 1] + [p[m[0] - 1] + m[1], p[m[0]] - m[1]] + p[m[0] + 1 :]",
    "least": 0,
}


@pytest.mark.parametrize(
    ("rules", "measure"),
    [
        (SPLITTING, "sum(p) - len(p)"),
        (FILTERING, "len(p)"),
        (STAIRCASE, "sum(i * x for i, x in enumerate(p))"),
        (STAIRCASE, "0 if not p else sum(p) + size(p[1:])"),
    ],
    ids=["splitting", "filtering", "weighted", "recursive"],
)
def test_a_game_on_a_list_ends_given_its_measure(rules, measure):
    found = check(write_claims("a.py", GAME.format(measure=measure, **rules))).claims["c"]
    assert found["verdict"] == "proved"


SHRINKING = """
def shrunk(n: int) -> int:
    given(n >= 0)
    return 0 if n <= 1 else 1 + shrunk(n - 2)

def moves(n: int) -> list[int]:
    return [] if n == 0 else [{child}]

def valid(n: int) -> bool:
    return n >= 0

def size(n: int) -> int:
    return n

@claim
def halves(n: int):
    given(n >= 1)
    show({lemma})
    decreases(n)
    {proof}

game = Game(moves, valid=valid{options})

@claim(budget=0.2)
def c(n: int):
    given(n >= 0)
    show(game.losing(n) != game.winning(n))
    assert valid(n)
"""


def shrinking(options, child="shrunk(n)", lemma="0 <= shrunk(n) < n", proof=None):
    proof = proof or "if n >= 3:\n        halves(n - 2)"
    text = SHRINKING.format(options=options, child=child, lemma=lemma, proof=proof)
    return check(write_claims("a.py", text))


def goals(ran):
    return [goal for step in ran.claims["c"]["steps"] for goal in step["goals"]]


def test_both_parts_are_named_when_both_are_open():
    ran = shrinking(", measure=size")
    assert "the moves of `game` keep positions valid and that `game` ends" in ran.out
    valid, ends = goals(ran)[-2:]
    assert (valid["goal"], ends["goal"]) == ("valid(move)", "size(move) < size(n)")
    assert ends["known"] == ["valid(n)", "move in moves(n)"]
    assert "proof=" in ends["advice"]


@pytest.mark.parametrize("options", [", measure=size, proof=halves", ", proof=[halves]"])
def test_the_authors_proof_is_used(options):
    assert shrinking(options).verdicts == {"halves": "proved", "c": "proved"}


def test_only_the_part_that_is_left_is_named():
    ran = shrinking(", measure=size, proof=halves", lemma="0 <= shrunk(n)")
    assert "it is open that `game` ends (" in ran.claims["c"]["message"]


def test_a_proof_that_is_open_proves_nothing():
    ran = shrinking(", measure=size, proof=halves", proof="assert n >= 1")
    assert ran.verdicts == {"halves": "checked", "c": "checked"}
    assert "until `halves` is proved" in goals(ran)[-1]["advice"]


def test_a_proof_may_not_rest_on_the_game():
    ran = shrinking(
        ", measure=size, proof=halves",
        lemma="0 <= shrunk(n) < n, game.longest(n) >= 0",
        proof="assert game.winning(n) or game.losing(n)",
    )
    assert "proved" not in ran.verdicts.values()


def test_a_proof_must_be_about_a_position():
    ran = shrinking(", proof=size")
    assert ran.status == 2 and "`proof` must name claims whose parameters are (int)" in ran.out
