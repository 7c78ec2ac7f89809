"""What it costs to find out that a claim cannot be proved, the hunt for a counterexample included.

usage: python benchmarks/failing.py [FILE_OR_FOLDER...]

Each file is checked by itself. It is a failure if one of its claims ends as `checked` or `unknown`.
Times are CPU seconds of the command and its solver, as multiples of `python -c "import z3, sympy"`.
"""

import json
import resource
import statistics
import subprocess
import sys
from pathlib import Path

from timing import HERE, VERIFY, heading, row

MEDIAN, WORST = 8, 30  # the targets
BASELINE_RUNS = 5


def cpu_seconds(command: list[str]) -> tuple[float, str]:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return used() - before, done.stdout


def main() -> int:
    paths = [Path(word) for word in sys.argv[1:]] or [HERE / "claims" / "unproved"]
    files = [f for path in paths for f in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    imports = [sys.executable, "-c", "import z3, sympy"]
    unit = statistics.median(cpu_seconds(imports)[0] for _ in range(BASELINE_RUNS))
    heading("Failure", "CPU seconds", "Ratio")
    ratios = []
    for file in files:
        seconds, output = cpu_seconds([VERIFY, "check", "--json", "--jobs", "1", str(file)])
        if {claim["verdict"] for claim in json.loads(output)["claims"]} & {"checked", "unknown"}:
            ratios.append(seconds / unit)
            row(f"{file.parent.name}/{file.name}", f"{seconds:.1f}", f"{ratios[-1]:.1f}")
    if not ratios:
        sys.exit("None of these claims is a failure, so there is nothing to measure.")
    median, worst = statistics.median(ratios), max(ratios)
    print(f"\nOf {len(files)} files, {len(ratios)} fail. The imports take {unit:.2f} s.")
    print(f"Median {median:.1f} (target {MEDIAN}), worst {worst:.1f} (target {WORST}).")
    return int(median > MEDIAN or worst > WORST)


if __name__ == "__main__":
    sys.exit(main())
