"""No formula may serve as a premise, however the claim is proved or called."""

import pytest
import support
from formula_claims import reading, stating
from kernel_alone import Kernel

from verify.language import build
from verify.language.calls import with_calls_completed
from verify.language.source import SourceError


def proves(text, **read):
    """Whether the kernel alone proves the last claim. `read` has what each claim reads."""
    claims = support.claims(text)
    for id_, claim in claims.items():
        found = read.get(claim.name, {})
        claim = reading(claim, **{k: v for k, v in found.items() if isinstance(v, str)}).claim
        claims[id_] = build.fix(claim, [found[param.name] for param in claim.tied])
    claims = {
        id_: with_calls_completed(claim, {x: claims[x] for x in claims if x != id_})
        for id_, claim in claims.items()
    }
    return Kernel(claims.__getitem__).proves(list(claims.values())[-1])


@pytest.mark.parametrize(
    ("lines", "true", "false"),
    [
        (["given(n >= 0)", "show(rule == n // 2)"], r"\lfloor n/2 \rfloor", "n/2"),
        (["given(n >= 0)", "show(n >= 0 or rule > 0)"], r"6n/2", "n/2"),
        (["given(n >= 0)", "show(True)"], "n/1", "n/n"),
        (["given(n >= 0)", "show(all(rule > 0 for _ in range(0)))"], "n/1", "n/n"),
        (["given(n >= 0, rule >= 0)", "show(n == 2 * rule or n == rule)"], "2n/2", "n/2"),
        (["given(rule == 1)", "show(n != 0)"], "2n/2", "n/n"),
        (["given(rule == 1, n > 0)", "show(n != 0)"], "n/n", "(n-1)/(n-1)"),
        (["given(not (n <= 0 or rule != 1))", "show(n != 0)"], "n/n", "(n-1)/(n-1)"),
        (["h = rule", "given(h == 1)", "show(n != 0)"], "2n/2", "n/n"),
        (["given(n > 0)", "show(any(k == n or k == rule for k in integers))", "witness(n)"],
         "n/n", "n/2"),
    ],
)  # fmt: skip
def test_a_formula_must_be_defined_and_whole_wherever_given_holds(lines, true, false):
    text = stating("n: int, rule: int", *lines)
    assert proves(text, main={"rule": true})
    assert not proves(text, main={"rule": false})


def test_a_definition_that_never_returns_is_no_excuse():
    above = "def g(n: int) -> int:\n    return g(n) if n == 77 else 1"
    text = stating("n: int, rule: bool", "given(rule)", "show(n != 77)", above=above)
    assert not proves(text, main={"rule": "g(n) = 1"})


DOUBLE = "def double(n: int) -> int:\n    return 0 if n <= 0 else double(n - 1) + 2"


@pytest.mark.parametrize(
    ("params", "call"),
    [
        ("n: int, rule: int", "main(n - 1)"),
        ("n: int, rule: int", "main(n - 1, rule)"),
        ("n: int, rule: int", "main(n - 1, rule - 2)"),
        ("rule: int, n: int", "main(n - 1)"),
        ("rule: int, n: int", "main(n=n - 1)"),
    ],
)
def test_the_induction_hypothesis_has_the_formula_at_the_smaller_case(params, call):
    lines = "given(n >= 0)", "show(double(n) == rule)", "decreases(n)", f"if n > 0: {call}"
    text = stating(params, *lines, above=DOUBLE)
    assert proves(text, main={"rule": "2n"})
    assert not proves(text, main={"rule": "3n"})


def test_a_statement_is_not_its_own_induction_hypothesis():
    lines = "given(n >= 0)", "show(rule)", "decreases(n)", "if n > 0: main(n - 1, rule)"
    assert not proves(stating("n: int, rule: bool", *lines), main={"rule": "n < 1000"})


@pytest.mark.parametrize(
    ("call", "shown", "proved"),
    [
        ("lemma(n + 1)", "big(n + 1) == 2 * n + 2", True),
        ("lemma(n + 1, 2 * n + 2)", "big(n + 1) == 2 * n + 2", True),
        ("lemma(n + 1, 7)", "big(n + 1) == 7", False),
        ("lemma(n + 1, 7)", "True", False),
        ("lemma(n - 1)", "True", False),
        ("for k in range(3): lemma(n + k)", "True", True),
    ],
)
def test_a_caller_cannot_choose_the_value_of_a_formula(call, shown, proved):
    lemma = stating(
        "n: int, rule: int",
        "given(n >= 0)",
        "show(big(n) == rule)",
        above="def big(n: int) -> int: return n + n",
        name="lemma",
    )
    main = f"@claim\ndef main(n: int):\n    given(n >= 0)\n    show({shown})\n    {call}"
    assert proves(lemma + main, lemma={"rule": "2n"}) == proved


@pytest.mark.parametrize(
    ("call", "proved"),
    [("lemma(5)", True), ("lemma(3, 5)", True), ("lemma(2)", False), ("lemma(4, 5)", False)],
)
def test_a_call_may_leave_out_a_plain_value_too(call, proved):
    lemma = stating(
        "least: int, n: int, rule: bool",
        "given(n >= least)",
        "show(rule)",
        holes="<<least>> <<rule>>",
        name="lemma",
    )
    main = f"@claim\ndef main():\n    show(True)\n    {call}"
    assert proves(lemma + main, lemma={"least": 3, "rule": r"n^2 \ge 3n"}) == proved


def test_a_free_parameter_cannot_be_left_out():
    text = stating("n: int, rule: int", "show(True)", name="lemma")
    module = support.module(f"{text}@claim\ndef main():\n    show(True)\n    lemma()")
    assert "needs the argument `n`" in module.claim("main").message


def test_the_kernel_refuses_a_call_that_was_not_fitted():
    text = stating("n: int, rule: int", "show(n == rule)", name="lemma")
    lemma, main = support.claims(f"{text}@claim\ndef main():\n show(True)\n lemma(1, 2)").values()
    with pytest.raises(ValueError, match="does not fit"):
        Kernel({lemma.id: reading(lemma, rule="n").claim}.__getitem__).proves(main)


def test_a_local_name_does_not_capture_a_letter():
    text = stating("n: int, rule: int", "show(all(rule == n for n in range(3)))")
    assert not proves(text, main={"rule": "n"})


def test_one_formula_may_use_another_but_not_itself():
    text = stating("n: int, t: int, r: int", "show(t == 3 * n)", holes="<<t>> <<r>>")
    assert proves(text, main={"t": "n + r", "r": "2n"})
    assert not proves(text, main={"t": "3n + 0r", "r": "n/2"})
    with pytest.raises(SourceError, match="in terms of itself"):
        proves(text, main={"t": "n + r", "r": "t - n"})
