"""What differs on Windows, by simulation; and streams that are closed."""

import ctypes
import ntpath
import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest
from projects import check, write_claims

from verify.engines.smt import worker
from verify.engines.smt.solvers import Solver

TRUE = "@claim\ndef true():\n    show(1 < 2)\n"
DEEP = """
def moves(n: int) -> list[int]:
    return [n - 1] if n > 0 else []
game = Game(moves)
@claim
def deep():
    show(game.losing(200_000))
"""


def test_the_solver_lives_behind_a_launcher():
    solver = Solver()
    launch = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"
    solver.command = [sys.executable, "-c", launch, *solver.command]
    try:
        assert solver.check("(assert false)", 1000).status == "unsat"
    finally:
        solver.close()


def test_on_windows_the_solver_waits_for_the_process_that_asked(monkeypatch):
    waited = []
    kernel = SimpleNamespace(
        OpenProcess=lambda access, inherit, process: process + 1,
        WaitForSingleObject=lambda handle, time: waited.append((handle.value, time)),
    )
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    worker._wait_on_windows(41)
    assert waited == [(42, -1)]


def test_native_code_runs_on_the_stack_that_windows_allows(monkeypatch):
    set_size = threading.stack_size

    def as_on_windows(*size):
        if size and size[0] >= 256 << 20:
            raise ValueError("size not valid")
        return set_size(*size)

    monkeypatch.setattr(threading, "stack_size", as_on_windows)
    write_claims("claims/deep.py", DEEP)
    (claim,) = check("--jobs", "1").claims.values()
    assert (claim["verdict"], claim["enumerated_by"], claim["notes"]) == ("proved", "native", [])


def test_a_file_on_another_drive_is_named_in_full(monkeypatch, tmp_path):
    write_claims("claims/true.py", TRUE)
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setattr(os.path, "relpath", lambda *_: ntpath.relpath("C:/a", "D:/b"))
    (claim,) = check("--jobs", "1").claims.values()
    assert claim["verdict"] == "proved" and os.path.isabs(claim["file"])


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_output_is_no_fault(options):
    write_claims("claims/true.py", TRUE)
    command = [sys.executable, "-m", "verify", "check", *options]
    done = subprocess.run(command, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (0, b"")
