"""Each pitfall comes with the position and the move that break it, drawn as its game chooses."""

import shutil

import pytest
from projects import ROOT, check, command, write_claims

PITFALLS = {
    "pitfalls/draws.py::won_or_lost": [("[-1, 0, 0, 0, 0, 0, 0, 0, 0]", "5", True)],
    "pitfalls/empty_pile.py::at_most_four": [("(0, 4)", "0", False)],
    "pitfalls/last_pebble.py::whatever_the_ending": [("(20, 3)", "3", True)],
    "pitfalls/missing_case.py::top_row_or_both_rows": [("[2, 1]", "(1, 0)", True)],
    "pitfalls/no_move_left.py::stuck_with_edible_poison": [("[]", None, False)],
    "pitfalls/same_top_row.py::keep_the_top_row": [("[1, 1]", "(2, 0)", False)],
    "pitfalls/single_square.py::every_bar": [("[1]", "(0, 0)", False)],
    "chomp/stealing.py::stealing_needs_a_rectangle": [
        ("[4, 1, 1, 1]", "(0, 3)", True),
        ("[3, 1, 1, 1]", "(0, 3)", True),
    ],
}
GAME = """
def moves(n: int) -> list[int]:
    return [n - 1] if n > 0 else []

def twice(n: int) -> list[int]:
    return [n, 6 // n]

def unused(n: int) -> int:
    return n

game = Game(moves, picture="rows", {})
START = 1

@claim
def c():
    show(game.losing(START))
"""


def test_each_pitfall_shows_the_move_at_its_false_step():
    for folder in ("claims", "lessons"):
        shutil.copytree(ROOT / folder, folder)
    claims = check(*(f"claims/{id_}" for id_ in PITFALLS)).claims
    for id_, expected in PITFALLS.items():
        boards = claims[id_.partition("::")[2]]["step_boards"]
        assert [(b["position"]["text"], b["move"], bool(b["after"])) for b in boards] == expected
        assert all(board["style"] and board["caption"] for board in boards)
    lost_l = claims["stealing_needs_a_rectangle"]["board"]
    assert lost_l["position"]["symbols"] == [{"column": 0, "row": 0, "text": "P"}]
    assert (lost_l["square"], lost_l["reply"]["square"]) == ([1, 0], [0, 1])
    noughts = claims["won_or_lost"]["step_boards"][0]["after"]["symbols"]
    assert [tuple(symbol.values()) for symbol in noughts] == [(0, 2, "X"), (1, 1, "O")]


def test_a_view_chooses_the_numbers_and_where_it_has_no_value_there_is_no_picture():
    write_claims("claims/a.py", GAME.format('view=twice, marks={(5, 1): "*", (1, 0): "x"}'))
    claim = check().claims["c"]
    position, after = claim["board"]["position"], claim["board"]["after"]
    assert (position["numbers"], after["numbers"]) == ([1, 6], [])
    assert position["symbols"] == [{"column": 5, "row": 1, "text": "*"}]
    assert "# # # # # *" in command("solve", "claims/a.py::game", "1").out
    assert {one["name"] for one in claim["definitions"]} == {"game", "START", "moves"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("marks=[1]", "`marks` is written out"),
        ('marks={1: "long"}', "one or two printable characters"),
        ('marks={"a": "X"}', "a mark belongs to a square"),
        ("view=unused", "`view` must name a `def` of type (int) -> list[int]"),
    ],
)
def test_bad_options_for_a_picture_are_refused(options, cause):
    write_claims("claims/a.py", GAME.format(options))
    ran = check()
    assert ran.status == 2
    assert cause in ran.claims["c"]["message"]
