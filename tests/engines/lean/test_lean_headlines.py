"""Lean confirms the four Chomp headlines."""

import os

from projects import ROOT, command

HEADLINES = [
    "claims/chomp/two_rows.py::two_row_positions",
    "claims/chomp/equal_arms.py::equal_arms_lose",
    "claims/chomp/square_bars.py::square_is_won_at_one_one",
    "claims/chomp/stealing.py::rectangles_are_won",
]


def test_the_headlines_are_confirmed(cache):
    os.chdir(ROOT)
    ran = command("check", "--json", "--lean", "--cache", cache, *HEADLINES)
    answers = {claim["id"]: claim["lean"] for claim in ran.json["claims"]}
    assert ran.status == 0 and set(HEADLINES) <= set(answers)
    assert set(answers.values()) == {"confirmed"}, [claim["notes"] for claim in ran.json["claims"]]
