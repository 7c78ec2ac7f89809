"""Finite claims and counterexamples beyond the enumerated range, and searches that fail."""

import pytest
from projects import check, project, write_claims  # noqa: F401

from verify.engines.smt.solvers import Solver


def result(text):
    return check(write_claims("a.py", text)).claims["c"]


def stated(params, given, show, options=""):
    return f"@claim{options}\ndef c({params}):\n    given({given})\n    show({show})\n"


PRIME = "def prime(n: int) -> bool:\n    return n > 1 and all(n % d != 0 for d in range(2, n))\n"


@pytest.mark.parametrize(
    ("params", "given", "show", "cases"),
    [
        ("n: int", "-20 <= n < 40", "prime(n * n + n + 41)", 60),
        ("a: int, b: int", "a >= 0, b >= 0, a + b < 20", "prime((a + b) * (a + b + 1) + 41)", 210),
        ("p: tuple[int, bool]", "0 <= p[0] < 30", "prime(p[0] * (p[0] + 1) + 41)", 60),
        (
            "xs: list[int]",
            "len(xs) == 4, all(0 <= x < 5 for x in xs)",
            "prime(sum(xs) * (sum(xs) + 1) + 41)",
            625,
        ),
    ],
)
def test_a_bounded_claim_is_enumerated_in_full(params, given, show, cases):
    found = result(PRIME + stated(params, given, show))
    assert (found["verdict"], found["method"], found["cases"]) == ("proved", "evaluation", cases)


def test_the_edge_of_the_box_is_enumerated():
    found = result(PRIME + stated("n: int", "n >= 0, 3 * n <= 120", "prime(n * n + n + 41)"))
    assert (found["verdict"], found["counterexample"]) == ("refuted", {"n": 40})


def test_a_decimal_fails_beyond_the_range():
    show = "isqrt(2 * k * k) == 14142 * k // 10000"
    found = result(stated("k: int", "k >= 0", show, "(check=range(100))"))
    assert found["verdict"] == "refuted"
    assert found["counterexample"]["k"] >= 100


def test_a_rare_move_breaks_the_induction():
    show = "subtraction.losing((n, [1, 2, 3000])) == (n % 3 == 0)"
    text = stated("n: int", "n >= 0", show, "(check=range(100))")
    found = result(f"from verify.library.games import subtraction\n{text}")
    assert (found["verdict"], found["counterexample"]) == ("refuted", {"n": 3000})


def test_a_failing_search_is_bounded(monkeypatch):
    sizes, ask = [], Solver.check

    def counted(solver, script, *rest):
        sizes.append(len(script))
        return ask(solver, script, *rest)

    monkeypatch.setattr(Solver, "check", counted)
    text = stated("n: int", "n >= 1", "len(chomp.winning_moves([n, n, n])) == 1", "(budget=0.2)")
    found = result(f"from verify.library.games import chomp\n{text}")
    assert found["verdict"] == "checked"
    assert 0 < sum(sizes) < 800_000
