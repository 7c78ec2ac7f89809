"""Each pattern finds a proof, and the proof passes when it is pasted in."""

import ast
from pathlib import Path

import pytest

import verify

FILES = sorted((Path(__file__).parent / "corpus").glob("*.py"))


def claims_of(text):
    nodes = ast.parse(text).body
    return [node for node in nodes if isinstance(node, ast.FunctionDef) and node.decorator_list]


NAMES = [node.name for file in FILES for node in claims_of(file.read_text())]


def results(*paths):
    report = verify.check([str(path) for path in paths], jobs=1)
    assert not report.errors
    assert not report.faults
    return {result.name: result for result in report.claims}


@pytest.fixture(scope="module")
def found():
    return results(*FILES)


@pytest.fixture(scope="module")
def pasted(found, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pasted")
    for file in FILES:
        lines = file.read_text().split("\n")
        for node in reversed(claims_of(file.read_text())):
            lines.insert(node.end_lineno, found[node.name].proof or "")
        (folder / file.name).write_text("\n".join(lines))
    return results(folder)


@pytest.mark.parametrize("name", NAMES)
def test_a_proof_is_found_and_can_be_pasted(name, found, pasted):
    assert (found[name].verdict, found[name].method) == ("proved", "found proof")
    assert not found[name].notes
    assert {step.status for step in found[name].steps} == {"proved"}
    assert (pasted[name].verdict, pasted[name].method) == ("proved", "written proof")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("multiples_lose", "take n % (k + 1)"),
        ("remainder_is_the_value", "take n % (k + 1) - value"),
        ("fives_lose", "after any move: take 5 - move"),
        ("late_period", "one window repeats"),
        ("lost_piles_are_even", "is lost exactly when n % 4 == 0"),
        ("inverse_squares", "<= 2 - 1 / n"),
    ],
)
def test_the_strategy_is_told(name, words, found):
    assert words in found[name].strategy


def test_library_lemmas_are_checked_and_reported(found):
    assert found["own_nim"].lemmas == ("verify/library/nim.py::bouton",)
    assert found["bouton"].verdict == "proved"


def test_routine_facts_are_among_the_steps(found):
    texts = [step.text for step in found["multiples_lose"].steps]
    assert "`normal` ends and its moves keep positions valid" in texts
