"""From evidence to a verdict, and what a whole run may call finite."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
import support
from kernel_alone import MODEST, Kernel, on_n, solver

import verify
from verify.kernel import steps, verdicts
from verify.kernel.termination import Totals
from verify.kernel.verdicts import Evidence, is_contradiction, on_cycles, verdict
from verify.language import build
from verify.language.claims import Step
from verify.language.source import NOWHERE
from verify.smt.attempts import decide

BARE = support.claim(on_n("show(n == n)"))
WRITTEN = support.claim(on_n("show(n == n)", "assert True"))
CITING = replace(BARE, cited="a theorem")
CHECKED = Evidence(satisfied=True, cases=1, enumerated=True)
FINITE, DERIVED = replace(CHECKED, covered=True), replace(CHECKED, derived=True)


@pytest.mark.parametrize(
    ("claim", "evidence", "lemmas", "expected"),
    [
        (BARE, Evidence(), [], "unknown"),
        (BARE, CHECKED, [], "checked"),
        (BARE, replace(CHECKED, cases=0), [], "unknown"),
        (BARE, replace(CHECKED, enumerated=False), [], "unknown"),
        (BARE, Evidence(satisfied=True, cases=1), [], "unknown"),
        (BARE, Evidence(satisfied=True, enumerated=True), [], "unknown"),
        (BARE, FINITE, [], "proved"),
        (BARE, replace(FINITE, cases=0), [], "unknown"),
        (BARE, replace(FINITE, enumerated=False), [], "unknown"),
        (WRITTEN, FINITE, [], "checked"),
        (WRITTEN, DERIVED, [], "proved"),
        (WRITTEN, Evidence(satisfied=True, derived=True), ["proved"], "proved"),
        (WRITTEN, Evidence(derived=True), [], "unknown"),
        (WRITTEN, DERIVED, ["proved", "cited"], "cited"),
        (WRITTEN, CHECKED, ["cited"], "checked"),
        (CITING, CHECKED, [], "cited"),
        (CITING, DERIVED, [], "proved"),
        (CITING, CHECKED, ["checked"], "checked"),
        (CITING, Evidence(), [], "unknown"),
        *(
            (WRITTEN, DERIVED, ["proved", weak], "checked")
            for weak in ("checked", "unknown", "flawed", "refuted", "error")
        ),
    ],
)
def test_verdicts(claim, evidence, lemmas, expected):
    assert verdict(claim, evidence, lemmas) == expected


@pytest.mark.parametrize("best", [FINITE, DERIVED])
def test_a_failure_comes_before_any_proof(best):
    assert verdict(CITING, replace(best, flawed=True), []) == "flawed"
    assert verdict(CITING, replace(best, flawed=True, refuted=True), []) == "refuted"
    assert verdict(CITING, replace(best, flawed=True, refuted=True, broken=True), []) == "error"


def test_only_a_complete_proof_contradicts_a_counterexample():
    flags = ("derived", "broken", "refuted", "flawed")
    for values in product((False, True), repeat=4):
        evidence = Evidence(**dict(zip(flags, values, strict=True)))
        expected = values[:2] == (True, False) and any(values[2:])
        assert is_contradiction(evidence, ["proved"]) == is_contradiction(evidence, []) == expected
        assert not is_contradiction(evidence, ["cited"])


def test_cycles_are_those_of_the_transitive_closure():
    for seed in range(200):
        random, names = Random(seed), "abcdef"
        calls = {name: random.sample(names + "z", random.randint(0, 2)) for name in names}
        reach = {name: set(lemmas) for name, lemmas in calls.items()}
        for via, name in product(names, names):
            reach[name] |= reach[via] if via in reach[name] else set()
        assert on_cycles(calls) == {name for name in names if name in reach[name]}


def test_an_unknown_step_is_refused():
    with pytest.raises(TypeError, match="no rule"):
        steps.demands(replace(BARE, proof=(Step(span=NOWHERE),)), {})


def test_an_induction_without_a_measure_is_refused():
    claim = support.claim(on_n("show(False)", "decreases(n)", "main(n)"))
    with pytest.raises(ValueError, match="without a measure"):
        steps.demands(replace(claim, measure=None), {})


def test_an_induction_cannot_pass_for_a_lemma():
    claim = support.claim(on_n("show(False)", "decreases(n)", "main(n)"))
    goal = steps.demands(claim, {claim.id: replace(claim)})[0].goal
    assert [part.op for part in build.conjuncts(goal)[1:]] == ["le", "lt"]


TIED = """
@claim(source=quote("lesson.md", "a pile of <<n>>"))
def pile(n: int, k: int):
    show(n + k > k)
    decreases(n)
    {own}

@claim
def main(m: int):
    given({given})
    show(m > 0)
    pile(m, 0)
"""


def tied(given="m == 5", own="pass"):
    pile, main = support.claims(TIED.format(given=given, own=own)).values()
    return pile, main


def test_a_tied_parameter_has_its_one_value():
    pile, _ = tied()
    assert Kernel({}.__getitem__).proves(build.fix(pile, [5]))
    assert not Kernel({}.__getitem__).proves(build.fix(pile, [0]))
    inductive, _ = tied(own="pile(n - 1, k)")
    assert not Kernel({}.__getitem__).proves(build.fix(inductive, [5]))


@pytest.mark.parametrize(("given", "proved"), [("m == 5", True), ("m <= 5", False)])
def test_a_tied_lemma_holds_only_at_that_value(given, proved):
    pile, main = tied(given)
    assert Kernel({pile.id: build.fix(pile, [5])}.__getitem__).proves(main) == proved


def test_a_lemma_whose_lesson_is_unread_is_refused():
    pile, main = tied("m <= 5")
    with pytest.raises(ValueError, match="lesson"):
        steps.demands(main, {pile.id: pile})


@pytest.mark.parametrize(
    ("params", "given", "cases", "covered"),
    [
        ("n: int", "0 <= n < 50", "range(50)", True),
        ("n: int", "0 <= n <= 50", "range(50)", False),
        ("n: int", "n < 50", "range(50)", False),
        ("n: int", "n == 0", "[0 // 0]", False),
        ("a: int, b: int", "a == 1, b == 2", "[(1, 2)]", True),
        ("a: int, b: int", "a == 1, b == 2", "[(2, 1)]", False),
        ("a: int, b: int", "a == 1", "[(1, 2)]", False),
    ],
)
def test_coverage(params, given, cases, covered):
    text = f"@claim(check={cases})\ndef main({params}):\n    given({given})\n    show(True)\n"
    claim = support.claim(text)
    obligation = verdicts.coverage(claim, claim.check, Totals())
    assert decide(obligation, solver(), MODEST).valid == covered


# No solver proves `steps(n) < 2000`, so only evaluation can.
COLLATZ = """
def steps(n: int) -> int:
    return 0 if n == 1 else 1 + steps(n // 2 if n % 2 == 0 else 3 * n + 1)
"""


@pytest.mark.parametrize(
    ("given", "options", "proof", "expected"),
    [
        ("1 <= n < 60", "check=range(1, 60)", "", "proved"),
        ("1 <= n < 60 or 10**9 < n < 10**9 + 9**9", "check=range(1, 60)", "", None),
        ("1 <= n < 60", "check=range(1, 60)", "assert True", "checked"),
        ("1 <= n < 600", "check=range(1, 600), budget=0.00001", "", None),
        ("1 <= n < 0", "check=range(1, 60)", "", "error"),
    ],
)
def test_a_run_calls_finite_only_what_it_enumerated(tmp_path, given, options, proof, expected):
    (tmp_path / "finite.py").write_text(
        f"{support.IMPORTS}{COLLATZ}\n@claim({options})\ndef main(n: int):\n"
        f"    given({given})\n    show(steps(n) < 2000)\n    {proof}\n"
    )
    (found,) = verify.check([str(tmp_path)], jobs=1).claims
    assert found.verdict == expected if expected else found.verdict in ("checked", "unknown")
