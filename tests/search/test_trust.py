"""Whatever the search proposes, only what the kernel derives can make a claim `proved`."""

import textwrap

import pytest
from projects import check, project, write_claims  # noqa: F401

from verify.run.proving import finite, found
from verify.search.drafts import Proof

# False, but only far beyond what can be evaluated.
FALSE_FAR_OUT = """
    def steps(n: int) -> int:
        given(n >= 0)
        return 0 if n == 0 else steps(n - 1) + 1

    @claim(expect="checked")
    def assumed(n: int):
        given(n >= 0)
        show(steps(n) < 10**30)
        assert n >= 0

    @claim
    def goal(n: int):
        given(n >= 0)
        show(steps(n) < 10**30)
"""


def lemma(name, steps):
    head = f"@claim\ndef {name}(n: int):\n    given(n >= 0)\n    show(steps(n) < 10**30)\n"
    return head + textwrap.indent(steps, "    ") + "\n"


@pytest.mark.parametrize(
    ("preamble", "steps"),
    [
        pytest.param("", "assert n >= 0", id="an open step"),
        pytest.param("", "decreases(n)\ngoal(n)", id="no descent"),
        pytest.param("", "assumed(n)", id="a claim of the author"),
        pytest.param(lemma("one", "pass"), "one(n)", id="an open lemma"),
        pytest.param(lemma("one", "goal(n)"), "one(n)", id="a lemma that uses the claim"),
        pytest.param(lemma("one", "two(n)") + lemma("two", "one(n)"), "one(n)", id="a cycle"),
        pytest.param(lemma("one", "assumed(n)"), "one(n)", id="a lemma that uses the author's"),
    ],
)
def test_an_unsound_proposal_is_turned_down(preamble, steps, monkeypatch):
    monkeypatch.setattr(found, "proposals", lambda *_: [Proof(preamble, steps, "a trick")])
    result = check(f"{write_claims('a.py', FALSE_FAR_OUT)}::goal").claims["goal"]
    assert result["verdict"] == "checked"
    assert not result["proof"]


def test_a_sound_proposal_is_accepted(monkeypatch):
    counting = "@claim\ndef counts(n: int):\n    given(n >= 0)\n    show(steps(n) == n)\n"
    counting += "    decreases(n)\n    if n > 0:\n        counts(n - 1)\n"
    monkeypatch.setattr(found, "proposals", lambda *_: [Proof(counting, "counts(n)", "counting")])
    path = write_claims("a.py", FALSE_FAR_OUT.replace("< 10**30", "<= n"))
    result = check(f"{path}::goal").claims["goal"]
    assert (result["verdict"], result["strategy"]) == ("proved", "counting")
    assert "lemma counts" in [step["text"] for step in result["steps"]]


def test_a_box_that_misses_cases_proves_nothing(monkeypatch):
    monkeypatch.setattr(finite, "box", lambda claim, _: claim.check)
    text = FALSE_FAR_OUT.replace("@claim\n", "@claim(check=range(20))\n")
    assert check(f"{write_claims('a.py', text)}::goal").verdicts == {"goal": "checked"}
