"""The four theorems on Chomp, with their written proofs deleted."""

from dataclasses import replace

import pytest
from projects import ROOT

from verify.run.discovery import discover
from verify.run.schedule import check_project


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("two_rows.py::two_row_positions", "(a + 1, 0)"),
        ("equal_arms.py::equal_arms_lose", "(move[1], move[0])"),
        ("square_bars.py::square_is_won_at_one_one", "(1, 1); then"),
        ("stealing.py::rectangles_are_won", "strategy stealing"),
    ],
)
def test_a_headline_claim_is_proved_without_its_proof(name, words):
    project = discover([str(ROOT / "claims" / "chomp" / name)])
    (claim,) = (claim for id_, claim in project.claims.items() if id_.endswith(name))
    project.claims = {claim.id: replace(claim, proof=(), measure=None)}
    (result,) = check_project(project, jobs=1, audit=True).report.claims
    assert (result.verdict, result.method) == ("proved", "found proof")
    assert words in result.strategy
    assert {step.confirmed_by for step in result.steps if step.queries} == {("cvc5",)}
