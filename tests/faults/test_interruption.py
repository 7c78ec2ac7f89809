"""However a run ends, no process stays behind and the previous report stays whole."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from faulty_solver import CLAIM
from projects import FALSE, PATIENCE, ROOT, TRUE, check, contents, python, write_claims

WITH_HANGING_SOLVERS = """
import signal, sys
from faulty_solver import faulty, solvers
from verify.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
solvers.Solver.__init__ = faulty("hang")
sys.exit(main())
"""
ON_A_SMALL_DISK = """
import resource, signal, sys
from verify.cli import main
sys.dont_write_bytecode = True
signal.signal(signal.SIGXFSZ, signal.{})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
sys.exit(main())
"""


def alive_in(group):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group = path.read_text().rpartition(")")[2].split()[:3]
            found += [path.parent.name] if state != "Z" and int(its_group) == group else []
    return found


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("send", "number", "jobs"),
    [
        (os.killpg, signal.SIGINT, 2),  # Ctrl-C
        (os.kill, signal.SIGINT, 1),
        (os.kill, signal.SIGKILL, 2),
        (os.kill, signal.SIGTERM, 1),
    ],
)
def test_no_process_is_left_behind(send, number, jobs):
    write_claims("claims/a.py", CLAIM, CLAIM.replace("marked", "other"))
    with subprocess.Popen(
        [sys.executable, "-c", WITH_HANGING_SOLVERS, "check", "--jobs", str(jobs)],
        env={**os.environ, "PYTHONPATH": str(ROOT / "tests")},
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as run:
        try:
            eventually(lambda: len(list(Path().glob("hanging-*"))) >= jobs)
            assert len(alive_in(run.pid)) > jobs
            send(run.pid, number)
            said = run.communicate(timeout=PATIENCE)[1]
            eventually(lambda: not alive_in(run.pid))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)
    polite = number == signal.SIGINT
    assert (run.returncode, said) == ((130, b"verify: interrupted\n") if polite else (-number, b""))


@pytest.mark.parametrize(("handling", "status"), [("SIG_IGN", 2), ("SIG_DFL", -signal.SIGXFSZ)])
def test_a_full_disk_or_a_kill_while_writing_leaves_the_previous_report(handling, status):
    write_claims("claims/a.py", TRUE)
    check("--out", "reports")
    before = contents("reports")
    write_claims("claims/a.py", FALSE)
    ran = python("-c", ON_A_SMALL_DISK.format(handling), "check", "--out", "reports")
    assert ran.status == status and contents("reports").items() >= before.items()
    if status == 2:
        assert "reports: the reports were not written here: File too large" in ran.out
        assert contents("reports") == before
