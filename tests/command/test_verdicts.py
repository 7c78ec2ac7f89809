"""From claim files to the JSON report, through the whole command."""

import json
from pathlib import Path

import jsonschema
import pytest
import z3
from projects import FALSE, ROOT, STONES, TRUE, check, write, write_claims

# True, but only because of a theorem that no solver or search can find.
FERMAT = "given(a > 0, b > 0, c > 0)\n    show(a*a*a + b*b*b != c*c*c)"
DEEP = f"def deep(a: int, b: int, c: int):\n    {FERMAT}\n    assert a + b > 0\n"
USER = f"def user(a: int, b: int, c: int):\n    {FERMAT}\n    deep(a, b, c)\n"
FLAWED = 'def flawed(n: int):\n    show(n * n >= 0)\n    assert n >= 0, "sign"\n'
INDUCTION = """
    @claim(check=range(40))
    def thirds(n: int):
        given(n >= 0)
        show(stones.losing(n) == (n % 3 == 0))
        decreases(n)
        for m in stones.moves(n):
            thirds(m)
            assert stones.losing(m) == (m % 3 == 0)
"""


def test_every_verdict_and_the_keys_of_the_report():
    write_claims(
        "claims/a.py",
        FALSE,
        TRUE,
        f"@claim\n{FLAWED}",
        f"@claim(budget=0.02)\n{DEEP}",
        f'@claim(cited="Euler", budget=0.02)\n{DEEP.replace("deep", "euler")}',
        "@claim\ndef huge():\n    show(10 ** 10 ** 10 % 1000003 == 907021)\n",
        "@claim\ndef empty(n: int):\n    given(n < n)\n    show(False)\n",
    )
    ran = check()
    assert ran.verdicts == {
        "false": "refuted",
        "true": "proved",
        "flawed": "flawed",
        "deep": "checked",
        "euler": "cited",
        "huge": "unknown",
        "empty": "error",
    }
    assert [name for name, claim in ran.claims.items() if claim["ok"]] == ["true", "euler"]
    place = {"id": "claims/a.py::false", "file": "claims/a.py", "line": 3, "expected": "proved"}
    assert (
        ran.claims["false"].items() >= {**place, "counterexample": {"n": 2}, "step": None}.items()
    )
    assert ran.claims["flawed"].items() >= {"counterexample": {"n": -1}, "step": "sign"}.items()
    assert ran.claims["true"]["counterexample"] is None
    jsonschema.validate(ran.json, json.loads((ROOT / "docs/report.schema.json").read_text()))


def test_the_forms_of_a_counterexample():
    write_claims(
        "claims/a.py",
        "@claim\ndef closed():\n    show(1 > 2)\n",
        "@claim\ndef pair(p: tuple[int, bool]):\n    show(p != (1, True))\n",
        "@claim\ndef real(x: Real):\n    show(2 * x != 1)\n",
    )
    found = [claim["counterexample"] for claim in check().json["claims"]]
    assert found == [{}, {"p": [1, True]}, {"x": "1/2"}]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (FALSE.replace("@claim", '@claim(expect="refuted")'), 0),
        (FALSE.replace("@claim", '@claim(expect="checked")'), 1),
        (TRUE.replace("@claim", '@claim(expect="refuted")'), 1),
        (TRUE.replace("@claim", '@claim(expect="checked")'), 0),
        (TRUE.replace("@claim", '@claim(cited="Peano")'), 0),
        (f'@claim(expect="flawed", at="sign")\n{FLAWED}', 0),
        (f'@claim(expect="flawed", at="last")\n{FLAWED}    assert n == n, "last"\n', 1),
    ],
)
def test_expectations(text, status):
    write_claims("claims/a.py", text)
    assert check().status == status


def test_a_budget_scales_the_work():
    body = "    show(stones.losing(3000))\n"
    write_claims(
        "claims/a.py",
        STONES,
        f"@claim(budget=1e-7)\ndef poor():\n{body}@claim\ndef rich():\n{body}",
    )
    ran = check()
    assert ran.verdicts == {"poor": "unknown", "rich": "proved"}
    assert "`budget=` raises it" in ran.claims["poor"]["message"]


@pytest.mark.parametrize(("option", "verdict"), [("", "checked"), (', cited="Euler"', "cited")])
def test_an_imported_lemma_is_reported_and_its_verdict_passes_on(option, verdict):
    write_claims("lemmas/cubes.py", f"@claim(budget=0.02{option})\n{DEEP}")
    write_claims("claims/a.py", f"from lemmas.cubes import deep\n@claim\n{USER}")
    ran = check()
    assert ran.verdicts == {"user": verdict, "deep": verdict}
    assert ran.claims["user"]["lemmas"] == ["lemmas/cubes.py::deep"]
    assert ("Euler" if option else "deep is only checked") in ran.claims["user"]["message"]


def test_a_refuted_lemma_proves_nothing():
    write_claims("claims/a.py", FALSE, "@claim\ndef user():\n    show(1 < 2)\n    false(1)\n")
    assert check().verdicts == {"false": "refuted", "user": "checked"}


def test_a_cycle_of_lemmas_is_an_error_for_them_and_their_users():
    calls = {"a": "b", "b": "a", "user": "a"}
    texts = [f"@claim\ndef {x}(n: int):\n    show(n == n)\n    {y}(n)\n" for x, y in calls.items()]
    write_claims("claims/a.py", *texts, TRUE)
    assert check().verdicts == {"a": "error", "b": "error", "user": "error", "true": "proved"}


def test_one_bad_file_does_not_stop_the_others():
    write("claims/a.py", "\ndef broken(:\n")
    Path("claims/b.py").write_bytes(b"# caf\xe9\n")
    write_claims("claims/c.py", TRUE)
    ran = check("claims", "missing")
    assert (ran.status, ran.verdicts) == (2, {"true": "proved"})
    places = [(error["file"], error["line"]) for error in ran.json["errors"]]
    assert places == [("claims/a.py", 2), ("claims/b.py", 1), ("missing", 1)]


def test_a_claim_inside_a_lesson_follows_its_words():
    write_claims("stones.py", STONES)
    lesson = """\
        A pile of {} stones is lost.

        ```verify
        from verify import claim, quote, show
        from stones import stones

        @claim(source=quote("lesson.md", "a pile of <<n>> stones is lost"))
        def lost(n: int):
            show(stones.losing(n))
        ```
    """
    for pile, verdict in (21, "proved"), (22, "refuted"):
        write("lesson.md", lesson.format(pile))
        claim = check("lesson.md").claims["lost"]
        assert (claim["verdict"], claim["file"], claim["line"]) == (verdict, "lesson.md", 8)
    assert (claim["counterexample"], claim["passages"][0]["line"]) == ({"n": 22}, 1)


def test_z3_alone_and_cvc5_confirm_the_queries_of_a_proof():
    write_claims("claims/a.py", STONES, INDUCTION)
    ran = check("--out", "reports", "--audit")
    assert ran.verdicts == {"thirds": "proved"}
    assert Path("reports/verification.json").read_text() == ran.out
    steps = [step for step in ran.claims["thirds"]["steps"] if step["queries"]]
    assert steps and all(step["confirmed_by"] == ["cvc5"] for step in steps)
    for name in (name for step in steps for name in step["queries"]):
        context = z3.Context()
        answer = z3.Z3_eval_smtlib2_string(context.ref(), Path("reports", name).read_text())
        assert answer == "unsat\n", name


def test_an_unreadable_file_is_listed_even_when_a_claim_imports_it():
    write("claims/broken.py", "def (:\n")
    write_claims("claims/a.py", "from broken import K\n@claim\ndef user():\n    show(K == 1)\n")
    ran = check()
    assert ran.verdicts == {"user": "error"}
    assert [(e["file"], e["line"]) for e in ran.json["errors"]] == [("claims/broken.py", 1)]
