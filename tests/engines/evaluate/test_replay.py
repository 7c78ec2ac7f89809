"""Each kind of step is replayed on every case."""

import pytest
import support

from verify.engines.evaluate.enumeration import Enumerator
from verify.engines.evaluate.interpreter import Interpreter

TEXT = """
@claim
def lemma(k: int):
    given(k < 7)
    show(k < 8)

@argument
def halve(k: int):
    given(k < 9)
    assert k // 2 < 4

@claim(check=range(12))
def c(n: int):
    given(n >= 0)
    show(any(k > n for k in range(20) if k != 15))
"""
UNDECIDABLE = "all(k != 1000 for k in integers)"


def replay(steps):
    claims = support.claims(TEXT + "".join(f"    {line}\n" for line in steps.splitlines()))
    return Enumerator(claims["sample.py::c"], claims, Interpreter()).run()


@pytest.mark.parametrize(
    ("steps", "step", "where", "cause"),
    [
        ("assert n < 8", 0, {"n": "8"}, ""),
        ("assert 1 // (n - 3) < 9", 0, {"n": "3"}, "undefined: division by zero"),
        ("x = [1, 2][n]", 0, {"n": "2"}, "undefined"),
        ("x, y = [0] * (n + 2)", 0, {"n": "1"}, "unpacked into 2"),
        ("if n % 2:\n    assert n < 6\nelse:\n    assert n < 12", 1, {"n": "7"}, ""),
        ("if n < 4:\n    x = 0\nelse:\n    x = n\nassert x < 3", 3, {"n": "4"}, ""),
        ("if 1 // n:\n    pass", 0, {"n": "0"}, "undefined"),
        ("for k in range(n):\n    assert k != 5", 1, {"n": "6", "k": "5"}, ""),
        ("k = pick(j for j in range(n, 9))", 0, {"n": "9"}, "nothing to pick"),
        ("k = pick([0, n])\nassert k < 4", 1, {"n": "4", "k": "4"}, ""),
        ("k = pick(j for j in integers if j > n)\nassert k < 50", 1, {"n": "0", "k": "50"}, ""),
        ("witness(n)", 0, {"n": "0"}, "no witness"),
        ("witness(n + 5)", 0, {"n": "10"}, "no witness"),
        ("witness(n + 16)", 0, {"n": "4"}, "no witness"),
        ("lemma(n)", 0, {"n": "7"}, "the `given` of lemma"),
        ("decreases(n)\nc(n - 1)", 0, {"n": "0"}, "the `given` of c"),
        ("decreases(n)\nc(n // 2)", 0, {"n": "0"}, "does not fall"),
        ("decreases(n - 3)\nif n > 0:\n    c(n - 1)", 1, {"n": "1"}, "below 0"),
        ("halve(n + 9)", 0, {"n": "0"}, "the `given` of halve"),
        ("halve(n % 9)", 1, {"n": "8"}, ""),
    ],
)
def test_a_false_step_is_found_at_its_smallest_case(steps, step, where, cause):
    tally = replay(steps)
    ((_, false),) = tally.false_steps.values()
    assert (false.step, false.where, false.certain) == (step, where, True)
    assert cause in false.cause and bool(cause) == bool(false.cause)
    assert tally.refutation is None


def test_a_sound_proof_has_no_false_step_and_counts_its_cases():
    tally = replay("decreases(n)\nif n > 8:\n    c(n - 1)\nlemma(n % 7)\nwitness(n + 1)")
    assert tally.false_steps == {}
    assert tally.reached == {0: 12, 1: 3, 2: 12, 3: 12}


def test_the_false_link_of_a_chain_is_named_with_its_values():
    _, false = replay("m = n + 1\nassert n < m < 5 < 6").false_steps[1]
    assert (false.text, false.values) == ("assert m < 5", {"m": "5"})


def test_an_undecided_condition_is_followed_both_ways():
    tally = replay(f"if {UNDECIDABLE}:\n    assert n < 3\nelse:\n    assert n < 5\nassert n < 9")
    found = {step: (case, false.certain) for step, (case, false) in tally.false_steps.items()}
    assert found == {1: ((3,), False), 2: ((5,), False), 3: ((9,), True)}


@pytest.mark.parametrize(
    "steps", [f"assert {UNDECIDABLE}", "k = pick(j for j in integers if j > 1000)\nassert k < 0"]
)
def test_what_cannot_be_decided_is_not_called_false(steps):
    assert replay(steps).false_steps == {}
