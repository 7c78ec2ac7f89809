import io
import os
import re
import subprocess
from pathlib import Path

import pytest
from projects import (
    FALSE,
    SCRIPT,
    TRUE,
    check,
    command,
    contents,
    process,
    python,
    write,
    write_claims,
)

import verify
from verify.cli.main import COMMANDS
from verify.report.terminal import Terminal
from verify.run import request


@pytest.mark.parametrize(
    ("text", "status"),
    [(TRUE, 0), (TRUE + FALSE, 1), (FALSE + "@claim\ndef bad():\n    show(x)\n", 2), ("", 2)],
)
def test_exit_status_is_the_same_with_json_and_nothing_is_written(text, status):
    write_claims("claims/a.py", text)
    before = contents(".")
    as_json, as_text = check(), command("check", "--jobs", 1)
    assert (as_json.status, as_text.status) == (status, status)
    assert (as_json.json["format"], as_json.err) == (1, "")
    assert contents(".") == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("chekc", "did you mean `check`?"),
        ("zzz", "the commands are init, check"),
        ("pyproject.toml", "did you mean `verify check pyproject.toml`?"),
        ("--jobs 2 check", "the command comes first"),
        ("check --job=2", "unknown option `--job`; did you mean `--jobs`?"),
        ("check --audti", "did you mean `--audit`?"),
        ("check --jobs 0", "--jobs: expected a whole number from 1 to 1024, not '0'"),
        ("check --jobs -1", "not '-1'"),
        ("check --jobs two", "not 'two'"),
        ("check --out", "--out: expected one argument"),
        ("check --out=", "expected the name of a folder"),
        ("check --out pyproject.toml/reports", "pyproject.toml is not a folder"),
    ],
)
def test_bad_usage(words, message):
    plain, as_json = command(*words.split()), command(*words.split(), "--json")
    assert (plain.status, plain.out) == (2, "")
    assert message in plain.err
    assert (as_json.status, as_json.json["claims"]) == (2, [])
    assert message in as_json.json["errors"][0]["message"]


def test_version_and_help():
    assert command("--version").out == f"verify {verify.__version__}\n"
    assert command().status == 2
    assert "exit status" in command("help", "check").out
    for name in COMMANDS:
        assert f"\n  {name} " in command("--help").out
        ran = command(name, "--help")
        assert ran.status == 0 and ran.out.startswith(f"usage: verify {name}")


def test_paths_names_and_keywords():
    write_claims("claims/a.py", TRUE, FALSE)
    write_claims("-odd.py", '@claim\ndef odd():\n    """A Title."""\n    show(True)\n')
    assert check("claims/a.py::true").verdicts == {"true": "proved"}
    assert check("-k", "a title", "claims", "./-odd.py").verdicts == {"odd": "proved"}
    assert len(check("claims", "--no-audit", "./-odd.py").claims) == 3
    assert check("--", "-odd.py").verdicts == {"odd": "proved"}
    for words, message in [
        (["-k", "absent"], "no claim has 'absent'"),
        (["claims/a.py::ture"], "did you mean `true`?"),
        (["claim"], "did you mean `claims`?"),
    ]:
        ran = check(*words)
        assert ran.status == 2 and message in ran.json["errors"][0]["message"]


def test_an_audit_without_cvc5_says_how_to_install_it(monkeypatch):
    write_claims("claims/a.py", TRUE)
    monkeypatch.setattr(request, "find_spec", lambda name: None)
    ran = check("--audit")
    assert ran.status == 2 and "pip install '.[audit]'" in ran.json["errors"][0]["message"]


def test_a_report_that_cannot_be_written_keeps_the_verdicts():
    write_claims("claims/a.py", TRUE)
    write("site/index.html", "<h1>My course</h1>")
    ran = check("--out", "site")
    assert (ran.status, ran.verdicts) == (2, {"true": "proved"})
    assert "site/index.html: verify did not write this file" in ran.json["errors"][0]["message"]
    assert os.listdir("site") == ["index.html"]


def test_an_unexpected_exception_is_one_line_and_status_3(monkeypatch):
    monkeypatch.setattr(request, "discover", lambda *_: 1 // 0)
    ran = check()
    assert ran.status == 3 and "ZeroDivisionError" in ran.json["faults"][0]
    assert ran.err.count("\n") == 1 and "internal fault" in ran.err


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_standard_output_is_no_traceback():
    write_claims("claims/a.py", TRUE)
    with open("/dev/full", "w") as full:
        ran = subprocess.run([SCRIPT, "check", "--json"], stdout=full, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (2, b"verify: No space left on device\n")


def test_a_closed_claim_imports_nothing_heavy():
    write_claims("claims/a.py", TRUE)
    ran = python("-X", "importtime", SCRIPT, "check", "--json")
    imported = {line.rpartition("|")[2].strip() for line in ran.err.splitlines()}
    heavy = "z3 sympy llvmlite rich jinja2 markdown_it pytest multiprocessing tomllib difflib"
    assert ran.status == 0 and "verify.run.schedule" in imported
    assert not imported & set(heavy.split())


def test_a_terminal_that_knows_only_ascii():
    write_claims("claims/a.py", '@claim\ndef root():\n    """√4 is 2."""\n    show(True)\n')
    ran = process(SCRIPT, "check", PYTHONIOENCODING="ascii")
    assert ran.status == 0 and "\\u221a4 is 2." in ran.out


@pytest.mark.parametrize(("columns", "lines"), [(40, 1), (20, 2)])
def test_a_narrow_terminal_never_breaks_a_place(monkeypatch, columns, lines):
    write_claims("a.py", TRUE.replace("true", "longer_name"))
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("TERM", "xterm")
    with Terminal(screen) as terminal:
        terminal.claim(verify.check("a.py").claims[0])
    shown = re.sub(r"\x1b\[[\d;]*m", "", screen.getvalue()).splitlines()
    assert len(shown) == lines and shown[-1].endswith("a.py:3") and len(shown[-1]) <= columns


def test_github_gets_annotations_and_a_summary(monkeypatch, tmp_path):
    write_claims("claims/a.py", FALSE)
    assert "::error" not in command("check").out
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(write("../summary.md", "Earlier step\n")))
    assert "\n::error file=claims/a.py,line=5,title=refuted" in command("check").out
    assert Path("../summary.md").read_text().startswith("Earlier step\n## Verification")

    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "no/such/folder")
    ran = check()
    assert (ran.status, ran.verdicts) == (1, {"false": "refuted"})
    assert ran.err.startswith("::error file=project/claims/a.py,line=5,")
    assert "the job summary was not written" in ran.err
