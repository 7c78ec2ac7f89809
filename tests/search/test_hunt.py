"""The hunt for a counterexample: what it finds, what it must not, and what it leaves as it was."""

from fractions import Fraction
from itertools import islice

import pytest
import support
from projects import check, project, write_claims  # noqa: F401

from verify.engines.algebra.roots import real_roots
from verify.engines.enumeration import SharedEnumerator
from verify.engines.evaluate.enumeration import Refutation, Tally
from verify.engines.evaluate.interpreter import Interpreter
from verify.language.values import Undecided, Undefined
from verify.search.counterexamples.plans import plan_of
from verify.search.counterexamples.sampling import Sampler
from verify.search.counterexamples.suspects import Suspects
from verify.search.counterexamples.widening import widening

DEFINITIONS = """
def prime(n: int) -> bool:
    return n > 1 and all(n % d != 0 for d in range(2, isqrt(n) + 1))

def odd(n: int) -> bool:
    return any(n == 2 * k + 1 for k in integers)

def wheel(n: int) -> int:
    given(n >= 0)
    return n if n < 2 else wheel(n - 2)

def heaps(xs: list[int]) -> bool:
    return len(xs) == 4 and all(50 <= x for x in xs)
"""


def stated(params, given, show, step="pass", options=""):
    lines = f"given({given})", f"show({show})", step
    return f"{DEFINITIONS}\n@claim{options}\ndef c({params}):\n    " + "\n    ".join(lines) + "\n"


def result(*parts, step="assert True", **options):
    """With a step, so that no time goes on a search for a proof."""
    return check(write_claims("a.py", stated(*parts, step=step, **options))).claims["c"]


@pytest.mark.parametrize(
    ("params", "given"),
    [
        ("a: int, b: int", "1000 < a <= b <= 2 * a"),
        ("a: int, b: int", "a + b == 10**6, a >= 7"),
        ("n: int", "n % 1000 == 377, n < 0"),
        ("d: int, n: int", "d > 100, n % d == 0"),
        ("p: tuple[int, int], k: int", "k in range(p[0], p[1]), p[0] > 90, not p[1] <= p[0]"),
        ("xs: list[int], i: int", "heaps(xs), i in xs"),
        ("m: list[list[int]]", "len(m) == 3, all(len(row) == len(m) for row in m)"),
    ],
)
def test_most_cases_are_made_to_satisfy_given(params, given):
    claim, run = support.claim(stated(params, given, "True")), Interpreter()
    plan = plan_of(claim)
    ranged = [v if claim.free[1:] else (v,) for v in islice(run.stream(widening(plan)), 200)]
    sampler, drawn = Sampler(claim, plan, run), []
    while len(drawn) < 200:
        try:
            drawn.append(sampler.draw())
        except Undefined:
            continue
    for cases in ranged, drawn:
        envs = [dict(zip(claim.free, case, strict=True)) for case in cases]
        assert sum(not run.failing_part(claim.given, env) for env in envs) > 140
        assert len(set(cases)) > 25  # each range repeats the last


@pytest.mark.parametrize(
    ("params", "given", "show", "case"),
    [
        ("p: int", "prime(p)", "prime(2**p - 1)", {"p": 11}),
        ("a: int, b: int", "odd(a), odd(b)", "odd(a + b)", {"a": 1, "b": 1}),
        ("", "True", "any(all(m >= n for n in integers) for m in integers)", {}),
        ("", "True", "all(prime(n) or n < 200 or n % 211 != 0 for n in integers)", {}),
        ("", "True", "not all(n < 0 or wheel(n + 2) == wheel(n) for n in integers)", {}),
        ("a: Real", "a**2 + a == 1", "a > 0", {"a": "-1/2 - sqrt(5) / 2"}),
    ],
)
def test_a_false_claim_is_refuted_in_spite_of_a_step(params, given, show, case):
    found = result(params, given, show)
    assert (found["verdict"], found["counterexample"]) == ("refuted", case)


def suspects(*parts):
    return Suspects(support.claim(stated(*parts)), ())


def test_random_cases_reach_a_long_list():
    show = "len(xs) < 25 or sorted(xs) != list(range(len(xs))) or xs == sorted(xs)"
    (xs,) = next(suspects("xs: list[int]", "True", show).random())
    assert len(xs) >= 25 and sorted(xs) == list(range(len(xs)))


def test_strings_are_made_of_the_characters_that_matter():
    (word,) = next(suspects("s: str", "True", 's.count("(") < 4 or s[0] != ")"').near())
    assert bytes(word) == b")(((("


def test_native_code_reaches_what_the_interpreter_does_not():
    show = "any(prime(n - 2 * k * k) for k in range(isqrt(n) + 1))"
    sources = suspects("n: int", "n > 1, n % 2 == 1", show)
    assert (list(sources.near()), list(sources.wide())) == ([], [(5777,)])


def test_a_false_step_does_not_end_the_hunt():
    found = result("n: int", "n >= 0", "n < 40 or wheel(n) == 0", step="assert n > 2")
    assert (found["verdict"], found["counterexample"]) == ("refuted", {"n": 41})


def test_a_false_lemma_does_not_end_the_hunt():
    lemma = stated("n: int", "n >= 0", "n < 40 or wheel(n) == 0", "assert True")
    caller = (
        "@claim\ndef d(n: int):\n    given(n >= 0)\n    show(n < 40 or wheel(n) == 0)\n    c(n)\n"
    )
    assert check(write_claims("a.py", lemma + caller)).verdicts == {"c": "refuted", "d": "refuted"}


def test_a_costly_step_does_not_hide_the_end_of_the_range():
    step = "assert sum(k for k in range(1000)) > 0"
    options = "(check=[7919 * k for k in range(300)], budget=0.01)"
    found = result("n: int", "n >= 0", "wheel(n % 2) + n != 7919 * 298", step=step, options=options)
    assert found["verdict"] == "refuted"


def test_a_witness_beyond_the_sample_is_no_counterexample():
    show = "any(k * 3 == 3 * n + 3000 for k in integers), prime(n) or not prime(n + 0 * wheel(n))"
    found = result("n: int", "0 <= n", show + ", wheel(n) == n % 2", options="(check=range(20))")
    assert (found["verdict"], found["cases"]) == ("checked", 20)


def test_a_hunt_that_finds_nothing_leaves_the_range_as_it_was():
    found = result("n: int", "n >= 0", "wheel(n) == n % 2", options="(check=range(50))")
    assert (found["verdict"], found["cases"], found["notes"]) == ("checked", 50, [])
    assert (found["range"], found["enumerated_by"]) == ("small cases and range(50)", "interpreter")


def test_native_code_alone_cannot_refute(monkeypatch):
    lie = Tally(refutation=Refutation((10**3,), 0, ""))
    monkeypatch.setattr(SharedEnumerator, "scan", lambda *_: lie)
    assert result("n: int", "n >= 0", "wheel(n) == n % 2")["verdict"] == "checked"


@pytest.mark.parametrize(
    ("given", "show", "verdict"),
    [
        ("a == 8", "a ** (1 / 3) == 2", "proved"),
        ("3 * a == 81", "a ** (1 / 3) == 3", "proved"),
        ("a * a == 2", "(a * a + 6) ** (1 / 3) == 2", "proved"),
        ("a == 8 or a == 1000", "a ** (1 / 3) == 2", "refuted"),
        ("8 <= a <= 8 + 1 / 10**9", "a ** (1 / 3) == 2", "refuted"),
    ],
)
def test_a_pinned_real_is_its_value(given, show, verdict):
    assert result("a: Real", given, show, step="pass")["verdict"] == verdict


OPEN, NEVER = "any(k == 1000 for k in integers)", "all(6 // k < 3 for k in integers if k > 0)"


@pytest.mark.parametrize(
    ("fact", "fails"),
    [
        (f"({OPEN} and 1 > 2) or 2 > 3", True),
        (f"all({OPEN} and n < 2 for n in range(3))", True),
        (f"any({NEVER} for n in range(3))", True),
        (f"({NEVER}) == (1 < 2)", True),
        (f"(1 > 2 if {OPEN} else 2 > 3)", True),
        (f"not ({OPEN} or 1 < 2)", True),
        (f"{OPEN} or 1 > 2", None),
        (f"not {NEVER}", None),
        (f"any({OPEN} and n == 2 for n in range(3))", None),
        (f"({NEVER}) == ({OPEN})", None),
        (f"(1 > 2 if {OPEN} else 2 < 3)", None),
    ],
)
def test_an_undecided_part_hides_only_what_depends_on_it(fact, fails):
    show = support.claim(stated("", "True", fact)).show
    try:
        outcome = Interpreter().failing_part(show, {}) is not None
    except Undecided:
        outcome = None
    assert outcome == fails


@pytest.mark.parametrize(
    ("coefficients", "count"),
    [
        ([-1, 1, 1], 2),
        ([-5, 0, 0, 1], 1),
        ([1, 0, -10, 0, 1], 4),
        ([-1, -1, 0, 1], 1),
        ([1, 0, 1], 0),
    ],
)
def test_the_roots_of_a_polynomial_are_exact(coefficients, count):
    roots = real_roots(list(map(Fraction, coefficients)))
    assert len(roots) == count and roots == sorted(roots)
    for root in roots:
        value = 0
        for coefficient in reversed(coefficients):
            value = value * root + coefficient
        assert value == 0
