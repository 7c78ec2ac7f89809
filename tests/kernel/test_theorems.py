"""Only the kernel makes a theorem, and only from evidence about that very claim."""

import pickle
from dataclasses import replace

import pytest
import support
from kernel_alone import MODEST, Kernel, claim, on_n, solver

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.portfolio import Portfolio
from verify.kernel import evaluation, proofs
from verify.kernel.evaluation import Evaluator, Exhausted, by_coverage, by_one_case
from verify.kernel.fingerprints import statement_of
from verify.kernel.termination import Totals
from verify.kernel.theorems import Certificate, Example, Theorem, conclude
from verify.language import build
from verify.language.types import INT, ListType

TRUE, FALSE = (support.claim(claim("", f"show(1 {op} 2)")) for op in "<>")


def run(one):
    return Evaluator().run(one, {}, lambda activity: None)


def covered(one, exhausted):
    return by_coverage(one, exhausted, Totals(), Portfolio(solver()), MODEST)[0]


@pytest.mark.parametrize("kind", [Theorem, Certificate, Example, Exhausted])
def test_nothing_else_can_make_evidence(kind):
    with pytest.raises(TypeError, match="only the kernel"):
        kind(statement=statement_of(FALSE))


def test_evidence_cannot_be_changed_but_can_travel():
    example = run(TRUE).example
    with pytest.raises(TypeError, match="only the kernel"):
        replace(example, statement=statement_of(FALSE))
    with pytest.raises(AttributeError):
        example.statement = statement_of(FALSE)
    assert pickle.loads(pickle.dumps(example)) == example


def test_evidence_serves_only_its_own_claim():
    true, false = run(TRUE), run(FALSE)
    certificate = by_one_case(TRUE, true.exhausted)
    assert conclude(TRUE, certificate, true.example, []).claim is TRUE
    assert false.exhausted is None and by_one_case(FALSE, true.exhausted) is None
    assert conclude(FALSE, certificate, false.example, []) is None
    assert conclude(FALSE, certificate, true.example, []) is None
    assert conclude(TRUE, certificate, false.example, []) is None


def test_evaluation_does_not_stand_in_for_a_written_proof():
    written = support.claim(claim("", "show(1 < 2)", "assert True"))
    seen = run(written)
    assert conclude(written, by_one_case(written, seen.exhausted), seen.example, []) is None


def test_an_example_satisfies_given():
    one = support.claim(on_n("given(1 // n == 1)", "show(True)"))
    found = [evaluation.example(one, (n,), Interpreter()) for n in (1, 2, 0)]
    assert [each is not None for each in found] == [True, False, False]
    assert run(support.claim(on_n("given(n < n)", "show(True)"))).example is None


def test_only_what_was_enumerated_is_covered():
    one = support.claim(on_n("given(0 <= n < 50)", "show(n != 40)"))
    exhausted = run(one).exhausted
    assert exhausted and by_one_case(one, exhausted) is None
    wider = replace(one, check=build.literal(range(50), ListType(INT)))
    assert covered(one, exhausted) is covered(wider, exhausted) is run(wider).exhausted is None
    true = replace(wider, show=build.TRUE)
    assert covered(true, run(true).exhausted)
    assert covered(TRUE, run(TRUE).exhausted) is None


def test_small_cases_count_towards_coverage():
    one = support.claim(on_n("given(0 <= n < 3)", "show(n < 3)"))
    assert covered(one, run(one).exhausted)


def test_an_enumeration_that_was_cut_short_is_no_evidence():
    one = support.claim(claim("", "show(sum(i for i in range(10**5)) > 0)"))
    assert run(replace(one, budget=1e-9)).exhausted is None


CHAIN = """
@claim
def first(n: int):
    show(n * n >= {least})
    {first}

@claim
def second(n: int):
    show(n * n + 1 > {least})
    first(n)
"""


def chain(least, first):
    claims = support.claims(CHAIN.format(least=least, first=first))
    kernel = Kernel(claims.__getitem__)
    return kernel, *((one, kernel.derivation(one).certificate) for one in claims.values())


def test_a_lemma_must_be_a_theorem_or_be_cut():
    kernel, (first, of_first), (second, of_second) = chain(0, "pass")
    example = run(replace(second, proof=())).example
    assert conclude(second, of_second, example, []) is None
    assert conclude(second, of_second, example, [kernel.theorem(TRUE)]) is None
    theorem = conclude(second, of_second, example, [kernel.theorem(first)])
    assert [lemma.claim for lemma in theorem.lemmas] == [first]
    assert conclude(second, proofs.cut(of_second, of_first), example, [])
    assert proofs.cut(of_first, of_second) == of_first


def test_lemmas_that_rest_on_each_other_are_never_discharged():
    kernel, (_, of_first), (second, whole) = chain(1, "second(n)")
    for lemma in [of_first, whole] * 3:
        whole = proofs.cut(whole, lemma)
        assert whole.assumes
    assert kernel.theorem(second) is None


GAME = """
def moves(n: int) -> list[int]:
    return [n - k for k in [1, {take}] if k <= n]
game = Game(moves{options})
@claim
def main(a: int, b: {type}):
    given({given})
    show(game.{notion}(a))
"""
PLAIN = {"take": 2, "options": "", "type": "int", "given": "a < b", "notion": "losing"}


def digest(above="", **changes):
    return statement_of(support.claim(above + GAME.format(**PLAIN | changes)))


@pytest.mark.parametrize(
    "change",
    [
        {"take": 3},
        {"options": ", misere=True"},
        {"type": "Real"},
        {"given": "b < a"},
        {"given": "a < a"},
        {"notion": "winning"},
    ],
)
def test_a_statement_is_known_by_all_that_it_reaches_and_not_by_its_place(change):
    assert digest() == digest(above="\n\n") != digest(**change)


@pytest.mark.parametrize(("step", "proved"), [("n - 1", True), ("n", False)])
def test_a_game_must_end_even_if_no_step_needs_that(step, proved):
    one = support.claim(
        f"def moves(n: int) -> list[int]:\n    return [{step}] if n > 0 else []\n"
        "game = Game(moves)\n" + on_n("show(True or game.losing(n))")
    )
    assert Kernel({}.__getitem__).proves(one) == proved


@pytest.mark.parametrize(("given", "is_covered"), [("b == 2", True), ("2 <= b <= 99", False)])
def test_small_cases_of_two_parameters_count_towards_coverage(given, is_covered):
    one = support.claim(claim("a: int, b: int", f"given(a == 1, {given})", "show(a < b)"))
    assert bool(covered(one, run(one).exhausted)) == is_covered
