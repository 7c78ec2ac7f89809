"""Small cases, `check`, recursion and unbounded domains."""

import pytest
import support

from verify.engines.evaluate.enumeration import Enumerator
from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.meter import Meter
from verify.language.values import OutOfBudget, Undecided, Undefined, show_value

DEFINITIONS = """
def down(n: int) -> int:
    return 0 if n == 0 else 1 + down(n - 1)
def even(n: int) -> bool:
    return n == 0 or odd(n - 1)
def odd(n: int) -> bool:
    return n != 0 and even(n - 1)
def fib(n: int) -> int:
    given(n >= 0)
    return n if n < 2 else fib(n - 1) + fib(n - 2)
def circle(n: int) -> int:
    return circle((n + 1) % 100)
"""


def tally(params, given, show, options=""):
    text = f"@claim({options})\ndef c({params}):\n    given({given})\n    show({show})"
    return Enumerator(support.claim(DEFINITIONS + text), {}, Interpreter()).run()


def evaluate(text):
    return Interpreter().evaluate(support.entity(f"{DEFINITIONS}X = {text}", "X"))


def ints(names):
    return ", ".join(f"{name}: int" for name in names)


@pytest.mark.parametrize(
    ("params", "given", "show", "case"),
    [
        ("n: int", "True", "n != 0", (0,)),
        ("n: int", "True", "n >= 0", (-1,)),
        ("n: int", "True", "n * n < 4", (2,)),
        ("n: int", "n > 1000", "n > 1001", (1001,)),
        ("n: int", "-50 <= n <= 10**20", "n < 10**20", (10**20,)),
        ("n: int", "n in range(70, 90)", "n < 89", (89,)),
        ("n: int", "6 // n > 0", "n > 1", (1,)),
        ("b: bool, p: tuple[int, int]", "b", "p[0] >= p[1]", (True, (0, 1))),
        ("xs: list[int]", "True", "max(xs) >= min(xs)", ((),)),
        ("xs: list[int]", "True", "xs == sorted(xs)", ((0, -1),)),
        ("xs: list[int]", "len(xs) == 9", "sum(xs) > 0", ((0,) * 9,)),
        ("g: list[list[int]]", "True", "all(len(row) > 0 for row in g)", (((),),)),
        (ints("abcd"), "a >= 100, b >= 200, c >= 300, d < -400", "False", (100, 200, 300, -401)),
        (
            ints("abcdef"),
            "a > 4, b < 0, c > 3, d == 2, e > 0, f < -2",
            "False",
            (5, -1, 4, 2, 1, -3),
        ),
        (ints(f"x{i}" for i in range(40)), "x39 > 0", "False", (0,) * 39 + (1,)),
    ],
)
def test_small_cases_find_the_smallest_counterexample(params, given, show, case):
    assert tally(params, given, show).refutation.case == case


def test_small_reals_include_an_irrational():
    claim = support.claim("@claim\ndef c(x: Real):\n    show(x * x != 2)")
    (value,) = Enumerator(claim, {}, Interpreter()).run().refutation.case
    assert show_value(value, claim.params[0].type) == "sqrt(2)"


def test_the_smallest_counterexample_met_is_kept_with_its_cause():
    found = tally("n: int", "True", "True, 1 // (n % 50 - 20) < 9", "check=range(500, 0, -1)")
    refutation = found.refutation
    assert (refutation.case, refutation.part, refutation.cause) == ((20,), 1, "division by zero")


def test_cases_are_counted_once_and_only_within_given():
    found = tally("n: int", "n >= 0, n % 2 == 0", "True", "check=range(100)")
    assert (found.cases, found.small, found.complete) == (50, 4, True)
    assert not tally("n: int", "n != n", "True", "check=range(5)").satisfied


def test_a_small_case_that_never_ends_leaves_room_for_the_others():
    found = tally("n: int", "n >= -1", "down(n) < 5")
    assert (found.left_out, found.refutation.case) == (1, (5,))


def test_a_check_that_is_undefined_is_reported():
    assert "cannot be listed" in tally("n: int", "True", "True", "check=[1 // 0]").broken


def test_the_budget_stops_an_enumeration_at_one_place():
    runs = [tally("n: int", "True", "True", "check=range(10**12), budget=0.001") for _ in "ab"]
    assert runs[0].stopped and not runs[0].complete
    assert runs[0].cases == runs[1].cases > 1000


def test_the_limit_on_stored_values(monkeypatch):
    monkeypatch.setattr("verify.engines.evaluate.meter.STORED_VALUES", 100)
    with pytest.raises(OutOfBudget, match="memory limit"):
        evaluate("down(200)")


def test_a_share_of_the_budget_leaves_the_rest():
    meter = Meter(100)
    with pytest.raises(OutOfBudget), meter.at_most(10):
        meter.spend(10**6)
    meter.spend(90)
    with pytest.raises(OutOfBudget):
        meter.spend(1)


def test_recursion_is_memoised_and_has_no_limit_on_depth():
    assert evaluate("(down(30_000), even(20_001), fib(90))") == (30_000, False, 2880067194370816120)


@pytest.mark.parametrize(
    ("text", "cause"), [("fib(-1)", "`given`"), ("circle(0)", "never returns")]
)
def test_calls_without_a_value(text, cause):
    with pytest.raises(Undefined, match=cause):
        evaluate(text)


def test_a_sample_settles_an_unbounded_domain_only_by_a_deciding_value():
    assert evaluate("any(n * n == 49 and n < 0 for n in integers)") is True
    assert evaluate("all(x * x != 2 for x in reals)") is False
    with pytest.raises(Undefined):
        evaluate("any(1 // (n - 5) == 0 for n in integers)")


@pytest.mark.parametrize(
    "text",
    [
        "all(n < 1000 for n in integers)",
        "any(n > 1000 for n in integers)",
        "any(n == 0 or 1 // (n - 1000) == 5 for n in integers)",
        "not all(1 // (n - 1000) == 5 for n in integers)",
        "any(down(n * n) == 0 for n in integers)",
    ],
)
def test_otherwise_it_is_undecided(text):
    with pytest.raises(Undecided):
        evaluate(text)


def test_an_all_that_is_false_or_undefined_refutes_either_way():
    assert tally("", "True", "all(1 // (n - 1000) == 5 for n in integers)").refutation
