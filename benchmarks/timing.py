"""Timing whole processes, and printing the figures as Markdown."""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
VERIFY = str(Path(sys.executable).with_name("verify"))
RUNS, SECONDS = 9, 8  # a command is run so many times, or until it has had so long


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    output: str

    def count(self, name: str) -> int:
        return int(re.findall(rf"{name}=(\d+)", self.output)[0])


def once(command: list[str], folder: Path = HERE.parent, expected: int = 0) -> Timing:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) != expected:
        sys.exit(f"{' '.join(command)} failed:\n{output}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Timing(seconds, usage.ru_maxrss * unit / 1e6, output)


def best(command: list[str], folder: Path = HERE.parent) -> Timing:
    runs = [once(command, folder)]
    while len(runs) < RUNS and sum(run.seconds for run in runs) < SECONDS:
        runs.append(once(command, folder))
    return min(runs, key=lambda run: run.seconds)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    print(f"|{'---|' * len(cells)}")


def times(ratio: float) -> str:
    larger, way = (ratio, "faster") if ratio >= 1 else (1 / ratio, "slower")
    return f"{larger:.3g}× {way}"
