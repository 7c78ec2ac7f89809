"""`verify check --lean`, as a user meets it."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
import support
from projects import FALSE, TRUE, check, contents, process, write, write_claims

from verify.engines.lean import modules
from verify.engines.lean.export import Export, Subject
from verify.engines.lean.runner import judge
from verify.engines.lean.statements.names import Names
from verify.engines.lean.statements.syntax import Unsupported

CLAIMS = """
@claim
def real(x: Real):
    show(x * x >= 0)

@claim
def doubled(n: int):
    given(n >= 0)
    show(total(n) == 2 * n)

def total(n: int) -> int:
    return 0 if n == 0 else 2 + total(n - 1)
"""
HOSTILE = '''
def def_(Int: int, sorry: int) -> int:
    """-/ #eval IO.println "docstring" /-"""
    return max(Int, sorry)  # -/ #eval "comment"

def decide(é: int) -> int:
    return é

@claim
def run_cmd(by: int, 数: int):
    """-/ #eval "title" """
    show(def_(by, 数) >= decide(by))
    assert by <= def_(by, 数), '-/ #eval "label"'
'''


def stand_in(monkeypatch, script):
    """A `lean` that is only a shell script."""
    write("bin/lean", f"#!/bin/sh\n{script}\n").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").resolve()))


def test_lean_is_null_unless_it_is_asked():
    write_claims("claims/a.py", TRUE)
    assert check().claims["true"]["lean"] is None


@pytest.mark.parametrize("words", [["--lean"], []])
def test_without_lean_the_message_says_how_to_get_it(words, monkeypatch):
    write_claims("claims/a.py", TRUE)
    write("pyproject.toml", f"[tool.verify]\nlean = {str(not words).lower()}\n")
    monkeypatch.setenv("PATH", "")
    ran = check(*words)
    assert ran.status == 2 and "elan toolchain install" in ran.json["errors"][0]["message"]
    assert check("--no-lean").status == 0


def test_another_version_of_lean_is_refused(monkeypatch):
    write_claims("claims/a.py", TRUE)
    stand_in(monkeypatch, "echo 'Lean (version 4.9.0, Release)'")
    ran = check("--lean")
    assert ran.status == 2 and "4.9.0" in ran.json["errors"][0]["message"]


@pytest.mark.parametrize("ending", ["exit 0", "kill -9 $$"])
def test_a_lean_that_says_nothing_confirms_nothing_and_lowers_no_verdict(ending, monkeypatch):
    write_claims("claims/a.py", TRUE)
    version = f"Lean (version {modules.TOOLCHAIN})"
    stand_in(monkeypatch, f'[ "$1" = --version ] && echo "{version}" && exit\n{ending}')
    ran = check("--lean", "--cache", "cache")
    assert (ran.status, ran.verdicts, ran.claims["true"]["lean"]) == (0, {"true": "proved"}, "open")


def test_a_users_file_in_the_lake_project_is_kept(monkeypatch):
    write_claims("claims/a.py", TRUE)
    stand_in(monkeypatch, f'echo "Lean (version {modules.TOOLCHAIN})"')
    assert check("--lean", "--out", "out").status == 0
    write("out/lean/Mine.lean", "-- mine\n")
    assert check("--lean", "--out", "out").status == 0
    write("out/lean/Proofs/a_py/true_.lean", "-- finished by me\n")
    before = contents("out")
    ran = check("--lean", "--out", "out")
    assert ran.status == 2 and "verify did not write" in ran.json["errors"][0]["message"]
    assert contents("out") == before
    assert check("--out", "out").status == 0
    assert {path.name for path in Path("out/lean").rglob("*.lean")} == {"Mine.lean", "true_.lean"}


@pytest.mark.parametrize(
    ("said", "status", "confirmed"),
    [
        ("'t.confirmed' does not depend on any axioms", 0, True),
        ("'t.confirmed' depends on axioms: [propext,\n Classical.choice,\n Quot.sound]", 0, True),
        ("'t.confirmed' depends on axioms: [propext, sorryAx]", 0, False),
        ("'t.confirmed' depends on axioms: [Lean.ofReduceBool]", 0, False),
        ("'other' does not depend on any axioms", 0, False),
        ("'t.confirmed' does not depend on any axioms", 1, False),
    ],
)
def test_only_the_standard_axioms_confirm(said, status, confirmed):
    module = modules.confirming(modules.written("M", [], "", []), "t")
    message = {"severity": "information", "pos": {"line": module.text.count("\n")}, "data": said}
    assert judge(module, status, json.dumps(message).encode()).accepted == confirmed


def test_no_text_of_the_authors_reaches_lean():
    loaded = support.module(HOSTILE, "-/ #eval x.py")
    export = Export(lambda function: {})
    export.add(Subject(loaded.claim("run_cmd")))
    ours = modules.built_in()
    text = "".join(m.name + m.text for m in export.modules().values() if m.name not in ours)
    assert "run_cmd" in text
    assert not re.search(r"#eval|docstring|comment|title|label|é|数|\(sorry |\(by :|\(Int :", text)


def test_a_recursion_that_is_quick_only_with_a_memo_is_not_put_to_lean():
    fib = "def fib(n: int) -> int:\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
    small, large = (
        support.claim(f"{fib}@claim\ndef c():\n    show(fib({n}) > 0)") for n in (9, 60)
    )
    assert Export(lambda function: {}).add(Subject(small, evaluated=True))
    with pytest.raises(Unsupported, match="too large"):
        Export(lambda function: {}).add(Subject(large, evaluated=True))


@pytest.mark.parametrize("first", ["b_py", "b.defined"])
def test_no_definition_can_stand_in_for_that_of_another_file(first):
    """Inside `a_py.c`, Lean would read `b_py.defined` as `a_py.b_py.defined`."""
    here = support.module("def b_py(n: int) -> int:\n    return 1 // n\n", "a.py").lookup("b_py")
    there = support.module("def defined(n: int) -> bool:\n    return False\n", "b.py")
    names, entities = Names(), {"b_py": here, "b.defined": there.lookup("defined")}
    names.of(entities[first])
    assert names.of(here).split(".")[1] != names.of(entities["b.defined"]).split(".")[0]


def test_claims_are_confirmed_and_the_project_builds(cache):
    write_claims("claims/a.py", TRUE, FALSE, CLAIMS, HOSTILE)
    ran = check("--lean", "--cache", cache, "--out", "out")
    assert {name: claim["lean"] for name, claim in ran.claims.items()} == {
        **dict.fromkeys(["true", "doubled", "run_cmd"], "confirmed"),
        **{"false": None, "real": "unsupported"},
    }
    assert "real numbers" in ran.claims["real"]["notes"][-1]
    os.chdir("out/lean")
    built = process(shutil.which("lake"), "build")
    assert built.status == 0, built.out
    assert built.out.count(".confirmed' d") == 3 and "sorry" not in built.out
