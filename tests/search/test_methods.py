"""One small claim for each method of the search that the corpus does not reach."""

import pytest
from projects import check, project, write_claims  # noqa: F401

from verify.engines.smt import terms
from verify.language.types import INT

DEFINITIONS = """
from itertools import combinations
from math import comb

from verify import rational

def divisors(k: int) -> list[int]:
    return [k - x for x in range(1, k) if k % x == 0]

aliquot = Game(divisors, valid=lambda k: k >= 1)

def cuts(p: list[list[int]]) -> list[list[list[int]]]:
    return [p[:i] + [s[:j]] + p[i + 1 :] for i, s in enumerate(p) for j in range(len(s))]

bamboo = Game(cuts)
"""


def result(params, given, show):
    text = f"{DEFINITIONS}\n@claim\ndef c({params}):\n    given({given})\n    show({show})\n"
    return check(f"{write_claims('a.py', text)}::c").claims["c"]


@pytest.mark.parametrize(
    ("given", "show", "words"),
    [
        (
            "n >= 1",
            "sum(sum(range(i + 1)) for i in range(n + 1)) == n * (n + 1) * (n + 2) / 6",
            "row by row",
        ),
        ("n >= 0", "len(list(combinations(range(n), 2))) == comb(n, 2)", "pairs_are_chosen"),
        ("n >= 1", "sum(comb(n, k) for k in range(1, n + 1)) == 2**n - 1", "row_sum"),
        (
            "n >= 1",
            "all(q == 1 or len(aliquot.moves(q)) > 0 for q in aliquot.reachable(n))",
            "reachable_is_valid",
        ),
    ],
    ids=["a double sum", "a count", "a sum that starts late", "wherever play leads"],
)
def test_a_proof_is_found(given, show, words):
    found = result("n: int", given, show)
    assert found["verdict"] == "proved"
    assert words in f"{found['strategy']} {found['proof']}"


def test_a_game_on_lists_of_lists_ends():
    found = result("p: list[list[int]]", "True", "bamboo.winning(p) != bamboo.losing(p)")
    assert found["verdict"] == "proved"


def test_given_may_ask_for_related_irrational_numbers():
    given = "r > 1, not rational(r), not rational(s), 1 / r + 1 / s == 1"
    assert result("r: Real, s: Real", given, "s > 1")["verdict"] == "proved"


def test_a_limit_on_terms_ends_with_its_block():
    with pytest.raises(terms.Unsupported), terms.at_most(10):
        for _ in range(12):
            terms.variable(INT)
    assert terms.variable(INT).op == "var"
