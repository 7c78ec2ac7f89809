"""A solver or a worker that fails costs one claim its proof, and nothing else."""

import os
import signal

import pytest
from faulty_solver import CLAIM, MARK, faulty
from projects import FALSE, check, write_claims

from verify.engines.smt import solvers
from verify.run.jobs import Workshop

# They are checked in the order of their names, so one comes before `marked` and one after.
OTHERS = [
    f"@claim\ndef {name}(n: int):\n    given(n > 1)\n    show(n > 0)\n"
    for name in ("early", "next")
]
UNAIDED = f"@claim\ndef marked(n: int):\n    given(n < {MARK}500)\n    show(n - 3 < {MARK}500)\n"
ONE_LOSS = {"early": "proved", "marked": "checked", "next": "proved"}


@pytest.fixture
def waits(monkeypatch):
    """The marked queries that reached a solver. Patience is short for these alone."""
    sent, check_, exchange = [], solvers.Solver.check, solvers._exchange

    def impatient(self, script, *rest):
        self.patience = 0.2 if MARK in script else 300
        return check_(self, script, *rest)

    def counted(process, request):
        sent.extend([request] if MARK in request and process.args[2] == "hang" else [])
        return exchange(process, request)

    monkeypatch.setattr(solvers.Solver, "check", impatient)
    monkeypatch.setattr(solvers, "_exchange", counted)
    return sent


@pytest.mark.parametrize("claim", [CLAIM, UNAIDED], ids=["written", "unaided"])
def test_a_hanging_solver_is_waited_for_once(monkeypatch, waits, claim):
    write_claims("claims/a.py", claim, *OTHERS)
    monkeypatch.setattr(solvers.Solver, "__init__", faulty("hang"))
    ran = check()
    assert (ran.status, ran.verdicts, len(waits)) == (1, ONE_LOSS, 1)
    assert "z3 overran its limit and was stopped." in ran.claims["marked"]["notes"]


@pytest.mark.parametrize(
    ("fault", "note"),
    [
        ("crash", "z3 crashed or ran out of memory."),
        ("memory", "z3 crashed or ran out of memory."),
        ("noise", 'z3 failed: (error "line 1") unsat.'),
    ],
)
def test_a_failing_solver(monkeypatch, fault, note):
    write_claims("claims/a.py", CLAIM, *OTHERS)
    monkeypatch.setattr(solvers.Solver, "__init__", faulty(fault))
    ran = check()
    assert (ran.status, ran.verdicts) == (1, ONE_LOSS)
    assert note in ran.claims["marked"]["notes"]


def test_a_crashing_auditor_still_audits_the_next_claim(monkeypatch):
    write_claims("claims/a.py", CLAIM, *OTHERS)
    monkeypatch.setattr(solvers.Solver, "__init__", faulty("crash", "cvc5"))
    ran = check("--audit")
    assert ran.status == 0 and "cvc5 did not confirm" in ran.claims["marked"]["notes"][0]
    assert ran.claims["next"]["steps"][0]["confirmed_by"] == ["cvc5"]


def test_solvers_that_disagree_are_a_fault(monkeypatch):
    write_claims("claims/a.py", CLAIM, *OTHERS)
    monkeypatch.setattr(solvers.Solver, "__init__", faulty("deny", "cvc5"))
    ran = check("--audit")
    assert (ran.status, ran.verdicts) == (3, ONE_LOSS)


def test_a_solver_that_died_idle_is_replaced():
    solver = solvers.Solver()
    solver.start().kill()
    solver._process.wait()
    assert solver.check("(assert false)", 1000).status == "unsat"
    solver.close()


def killed():
    os.kill(os.getpid(), signal.SIGKILL)


def exhausted():
    raise MemoryError


@pytest.mark.parametrize(
    ("fault", "proving", "status", "verdict", "words"),
    [
        (killed, False, 1, "unknown", "was killed"),
        (killed, True, 1, "checked", "was killed"),
        (exhausted, True, 1, "checked", "ran out of memory"),
        (lambda: 1 // 0, True, 3, "checked", "ZeroDivisionError"),
    ],
)
def test_a_failing_worker(monkeypatch, fault, proving, status, verdict, words):
    write_claims("claims/a.py", CLAIM, FALSE, *OTHERS)
    real, tests = Workshop.run, os.getpid()

    def run(self, job, progress):
        assert os.getpid() != tests
        victims = ("::marked", "::false") if proving else "::marked"
        if job.claim.endswith(victims) and proving == (job.enumerated is not None):
            fault()
        return real(self, job, progress)

    monkeypatch.setattr(Workshop, "run", run)
    ran = check("--jobs", 2)
    assert (ran.status, ran.verdicts) == (
        status,
        {**ONE_LOSS, "marked": verdict, "false": "refuted"},
    )
    assert words in ran.claims["marked"]["message"]
    assert ran.claims["false"]["counterexample"] == {"n": 2}
