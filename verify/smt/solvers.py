"""Long-lived solver processes that can be killed."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

MEMORY_BYTES = 4 << 30
# The limit on work ends a query long before this. It catches a solver that overruns that limit.
PATIENCE_SECONDS = 30.0


@dataclass(frozen=True)
class Reply:
    status: str  # "unsat", "sat", "unknown" or "failed"
    detail: str = ""  # the values of a model, or how the solver failed


class Solver:
    def __init__(self, name: str = "z3") -> None:
        self.name = name
        self.patience = PATIENCE_SECONDS
        self.command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py")), name]
        self.failures: list[str] = []  # for the caller to read and clear
        self._process: subprocess.Popen[str] | None = None

    def start(self) -> "subprocess.Popen[str]":
        if self._process is None:
            self._process = subprocess.Popen(
                [*self.command, str(MEMORY_BYTES), str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
        return self._process

    def check(self, script: str, limit: int, values: str = "") -> Reply:
        """`script` has no `check-sat`. `values` is a command to run if it is satisfiable."""
        process, overran = self.start(), threading.Event()

        def kill() -> None:
            overran.set()
            process.kill()

        timer = threading.Timer(self.patience, kill)
        timer.start()
        try:
            answer, model = json.loads(_exchange(process, json.dumps([script, limit, values])))
        except (OSError, ValueError, TypeError):
            how = "overran its limit and was stopped" if overran.is_set() else _CRASHED
            return self._failed(how)
        finally:
            timer.cancel()
        # An error line can precede `unsat`, so only the exact answer counts.
        if answer in ("unsat", "sat", "unknown"):
            return Reply(answer, model)
        if any(word in answer for word in ("canceled", "resource limit", "RESOURCEOUT")):
            return Reply("unknown")
        return self._failed(f"failed: {' '.join(answer.split())[:200]}")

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


_CRASHED = "crashed or ran out of memory"


def _exchange(process: "subprocess.Popen[str]", request: str) -> str:
    if process.stdin is None or process.stdout is None:
        raise OSError("the solver has no pipes")
    process.stdin.write(request + "\n")
    process.stdin.flush()
    return process.stdout.readline()
