import re
from pathlib import Path

from projects import FALSE, TRUE, python, write, write_claims

from verify.run.request import prepare
from verify.run.schedule import Listener, Run

TRAP = 'open("imported", "w")\n'
UNUSED = "unused = 1 // 0\n"  # well-formed, but importing it would raise
USERS = """
    @claim
    def first():
        show(2 > 1)
        true()

    @claim
    def second():
        show(3 > 1)
        true()
"""


def pytest_on(*words):
    ran = python("-m", "pytest", "-rA", "-p", "no:hypothesispytest", *words)
    found = re.findall(r"^(PASSED|FAILED|ERROR) (\S+)", ran.out, re.MULTILINE)
    return ran, {name: outcome for outcome, name in found}


def test_each_claim_is_a_test_also_under_xdist():
    write_claims("claims/a.py", FALSE, "from lemma import true\n", USERS)
    write_claims("lemma.py", TRUE)
    write("claims/test_trap.py", TRAP)
    write("claims/__init__.py", TRAP)
    write("tests/test_usual.py", TRAP)
    for words in [], ["-n", 2]:
        ran, outcomes = pytest_on("--verify", "claims", *words)
        assert outcomes == {
            "claims/a.py::false": "FAILED",
            "claims/a.py::first": "PASSED",
            "claims/a.py::second": "PASSED",
            "claims/__init__.py::error-1-1": "FAILED",
            "claims/test_trap.py::error-1-1": "FAILED",
            "lemma.py::true": "PASSED",
        }
        assert ran.status == 1 and "The claim is false at n = 2." in ran.out
    assert not Path("imported").exists()


def test_one_claim_by_its_id_in_a_file_named_like_a_test():
    write_claims("claims/test_a.py", TRUE, FALSE, UNUSED)
    ran, outcomes = pytest_on("--verify", "claims/test_a.py::true")
    assert (ran.status, outcomes) == (0, {"claims/test_a.py::true": "PASSED"})


def test_without_paths_the_usual_tests_run_too():
    write_claims("claims/test_a.py", "from test_lemma import true\n", USERS)
    write_claims("test_lemma.py", TRUE, UNUSED)
    write("tests/test_usual.py", "def test_it():\n    pass\n")
    ran, outcomes = pytest_on("--verify", "-k", "not second")
    assert ran.status == 0
    names = ["claims/test_a.py::first", "test_lemma.py::true", "tests/test_usual.py::test_it"]
    assert sorted(outcomes) == names


def test_no_claim_is_a_failure():
    Path("claims").mkdir()
    ran, outcomes = pytest_on("--verify", "claims")
    assert (ran.status, outcomes) == (1, {"verify::no-claim-found": "FAILED"})


def test_it_is_inert_without_the_flag():
    write_claims("claims/a.py", FALSE)
    test = """
        import sys

        def test_it():
            assert [m for m in sys.modules if m.startswith("verify.")] == ["verify.plugin"]
    """
    write("test_usual.py", test)
    assert pytest_on()[1] == {"test_usual.py::test_it": "PASSED"}


def test_a_run_that_is_asked_claim_by_claim_checks_a_lemma_once():
    write_claims("claims/a.py", TRUE, USERS)
    ended = []
    run = Run(prepare([])[0], 1, False, Listener(lambda claim: ended.append(claim.name)))
    for name in "first", "second", "true":
        run.check([f"claims/a.py::{name}"])
    run.close()
    assert ended == ["true", "first", "second"]
