"""From evidence to a verdict, and what a whole run may call finite."""

from dataclasses import replace
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest
import support
from kernel_alone import MODEST, Kernel, on_n, solver

import verify
from verify.engines.smt.attempts import decide
from verify.kernel import evaluation, steps
from verify.kernel.termination import Totals
from verify.kernel.verdicts import Evidence, is_contradiction, verdict
from verify.language import build
from verify.language.claims import Step
from verify.language.source import NOWHERE
from verify.run.cycles import on_cycles

BARE = support.claim(on_n("show(n == n)"))
WRITTEN = support.claim(on_n("show(n == n)", "assert True"))
CITING = replace(BARE, cited="a theorem")
CHECKED = Evidence(satisfied=True, cases=1, enumerated=True)
DERIVED = replace(CHECKED, derived=True)


@pytest.mark.parametrize(
    ("claim", "evidence", "lemmas", "expected"),
    [
        (BARE, Evidence(), [], "unknown"),
        (BARE, CHECKED, [], "checked"),
        (BARE, replace(CHECKED, cases=0), [], "unknown"),
        (BARE, replace(CHECKED, enumerated=False), [], "unknown"),
        (BARE, Evidence(satisfied=True, cases=1), [], "unknown"),
        (BARE, Evidence(satisfied=True, enumerated=True), [], "unknown"),
        (WRITTEN, DERIVED, [], "checked"),
        (WRITTEN, DERIVED, ["proved"], "checked"),
        (WRITTEN, Evidence(derived=True), ["cited"], "unknown"),
        (WRITTEN, DERIVED, ["proved", "cited"], "cited"),
        (WRITTEN, CHECKED, ["cited"], "checked"),
        (CITING, CHECKED, [], "cited"),
        (CITING, CHECKED, ["checked"], "checked"),
        (CITING, Evidence(), [], "unknown"),
        *(
            (WRITTEN, DERIVED, ["cited", weak], "checked")
            for weak in ("checked", "unknown", "flawed", "refuted", "error")
        ),
    ],
)
def test_without_a_theorem_nothing_is_proved(claim, evidence, lemmas, expected):
    assert verdict(claim, None, evidence, lemmas) == expected


def test_a_theorem_proves_its_own_claim_only():
    theorem = Kernel({}.__getitem__).theorem(CITING)
    assert verdict(CITING, theorem, CHECKED, []) == "proved"
    assert verdict(BARE, theorem, CHECKED, []) == "checked"
    assert verdict(BARE, SimpleNamespace(claim=BARE), CHECKED, []) == "checked"


def test_a_failure_comes_before_any_proof():
    theorem, flawed = Kernel({}.__getitem__).theorem(CITING), replace(DERIVED, flawed=True)
    assert verdict(CITING, theorem, flawed, []) == "flawed"
    assert verdict(CITING, theorem, replace(flawed, refuted=True), []) == "refuted"
    assert verdict(CITING, theorem, replace(flawed, refuted=True, broken=True), []) == "error"


def test_only_a_theorem_contradicts_a_counterexample():
    theorem = Kernel({}.__getitem__).theorem(BARE)
    for broken, refuted, flawed in product((False, True), repeat=3):
        evidence = Evidence(broken, refuted, flawed, derived=True)
        assert is_contradiction(theorem, evidence) == (not broken and (refuted or flawed))
        assert not is_contradiction(None, evidence)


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
    obligation = evaluation.coverage(claim, (), Totals())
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


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("range(-900, -100)", "unknown"),
        ("[]", "unknown"),
        ("[2, 1]", "checked"),
        ("[77]", "checked"),
    ],
)
def test_a_check_that_given_drops_whole_checks_nothing(tmp_path, check, expected):
    cases = f"[n + 0 for n in {check}]" if check != "[]" else "range(0)"
    (tmp_path / "dropped.py").write_text(
        f"{support.IMPORTS}{COLLATZ}\n@claim(check={cases})\ndef main(n: int):\n"
        "    given(n >= 1)\n    show(steps(n) < 2000)\n    assert True\n"
    )
    (found,) = verify.check([str(tmp_path)], jobs=1).claims
    assert found.verdict == expected
    if expected == "unknown":
        assert found.range == "small cases" and f"only {found.cases} other" in found.message
