"""Lemmas of the library are found by what they say, and a run rests only on those that it needs."""

import pytest
from projects import check, project, write_claims  # noqa: F401

from verify.language.claims import Claim
from verify.language.loader import Loader
from verify.search.lemmas.index import Index, _entries

TRANSITIVE = """
    @claim
    def goal(a: int, b: int, c: int):
        given(a > 0, b > 0, b % a == 0, c % b == 0)
        show(c % a == 0)
"""
IRRATIONAL = """
    from verify import rational, sqrt

    @claim
    def goal(x: int):
        show(not rational(x + sqrt(2)))
        assert not rational(sqrt(2))
"""
IN_A_LOOP = """
    @claim
    def goal(a: int, xs: list[int]):
        given(a >= 0, all(x >= 0 for x in xs))
        show(all(a ^ x ^ x == a for x in xs))
        for x in xs:
            if x > 0:
                assert a ^ x ^ x == a
            assert a ^ x ^ x == a
"""


def result(text):
    return check(f"{write_claims('a.py', text)}::goal").claims["goal"]


def test_a_found_proof_rests_on_one_lemma_where_one_is_enough():
    found = result(TRANSITIVE)
    assert (found["verdict"], found["method"]) == ("proved", "found proof")
    (lemma,) = found["lemmas"]
    assert f"{lemma.rpartition('::')[2]}(" in found["proof"]


@pytest.mark.parametrize(
    ("text", "steps"),
    [(f"{TRANSITIVE}        assert c % a == 0\n", 2), (IN_A_LOOP, 5)],
    ids=["divisibility", "in a loop"],
)
def test_a_written_proof_gets_routine_laws_and_the_report_lists_them(text, steps):
    found = result(text)
    assert (found["verdict"], found["method"]) == ("proved", "written proof")
    assert len(found["steps"]) == steps
    notes = " ".join(step["note"] for step in found["steps"])
    assert found["lemmas"]
    assert all(lemma.rpartition("::")[2] in notes for lemma in found["lemmas"])


def test_a_written_proof_gets_no_theorem_for_free():
    found = result(IRRATIONAL)
    assert (found["verdict"], found["lemmas"]) == ("checked", [])


def test_routine_laws_do_not_excuse_a_step_that_does_not_follow():
    step = "        assert c % a == 0\n        assert a != 10**30 + 57\n"
    assert result(TRANSITIVE + step)["verdict"] != "proved"


def test_only_relevant_lemmas_are_read():
    loader = Loader()
    found = Index.of(loader).lemmas_on(["xor"])
    assert found
    assert all(isinstance(lemma.claim, Claim) and "xor" in lemma.heads for lemma in found)
    assert len(loader.modules()) < len({entry.path for entry in _entries()}) / 2
