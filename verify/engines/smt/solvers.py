"""Long-lived solver processes that can be killed."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from verify.frozen import frozen

MEMORY_BYTES = 4 << 30
# The limit on work ends a query long before this. It catches a solver that overruns that limit.
PATIENCE_SECONDS = 30.0
# Each query takes and frees some megabytes, which glibc would fetch from the system every time.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(256 << 20), "MALLOC_MMAP_THRESHOLD_": str(32 << 20)}
_OVERRAN = "overran its limit and was stopped"
_CRASHED = "crashed or ran out of memory"
_CRASHES = 3  # on one claim, after which the solver is not started again for it


@frozen
class Reply:
    status: str  # "unsat", "sat", "unknown" or "failed"
    detail: str = ""  # the values of a model, or how the solver failed


class Solver:
    def __init__(self, name: str = "z3") -> None:
        self.name = name
        self.patience = PATIENCE_SECONDS
        self.command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py")), name]
        self.failures: list[str] = []  # the caller reads and clears them after each claim
        self._process: subprocess.Popen[str] | None = None

    def start(self) -> "subprocess.Popen[str]":
        if self._process and self._process.poll() is not None:
            self.close()  # it died idle, which need cost no claim anything
        if self._process is None:
            self._process = subprocess.Popen(
                [*self.command, str(MEMORY_BYTES), str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
                env={**_KEEP_MEMORY, **os.environ},
            )
        return self._process

    def check(self, script: str, limit: int, values: str = "") -> Reply:
        """`script` has no `check-sat`. `values` is a command to run if it is satisfiable."""
        if failure := self._given_up():
            return Reply("failed", failure)
        process, overran = self.start(), threading.Event()

        def kill() -> None:
            overran.set()
            process.kill()

        timer = threading.Timer(self.patience, kill)
        timer.start()
        try:
            answer, model = json.loads(_exchange(process, json.dumps([script, limit, values])))
        except (OSError, ValueError, TypeError):
            return self._failed(_OVERRAN if overran.is_set() else _CRASHED)
        finally:
            timer.cancel()
        if overran.is_set():  # the answer came just in time, but the process is gone
            self.close()
        # An error line can precede `unsat`, so only the exact answer counts.
        if answer in ("unsat", "sat", "unknown"):
            return Reply(answer, model)
        if any(word in answer for word in ("canceled", "resource limit", "RESOURCEOUT")):
            return Reply("unknown")
        if any(word in answer for word in ("out of memory", "bad_alloc", "MemoryError")):
            return self._failed(_CRASHED)
        return self._failed(f"failed: {' '.join(answer.split())[:200]}")

    def _given_up(self) -> str | None:
        """A claim has many queries, and must not wait for a hanging solver on each."""
        for how, times in (_OVERRAN, 1), (_CRASHED, _CRASHES):
            if self.failures.count(failure := f"{self.name} {how}") >= times:
                return failure
        return None

    def _failed(self, how: str) -> Reply:
        self.close()
        self.failures.append(f"{self.name} {how}")
        return Reply("failed", self.failures[-1])

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError):
                process.communicate()


def _exchange(process: "subprocess.Popen[str]", request: str) -> str:
    if process.stdin is None or process.stdout is None:
        raise OSError("the solver has no pipes")
    process.stdin.write(request + "\n")
    process.stdin.flush()
    return process.stdout.readline()
