"""What a true claim costs when no proof is found, beside importing the solvers.

usage: failures.py [FILE...]

Each claim of each file is checked alone, and those that are neither proved nor refuted are
measured, in CPU time with the solver's. It fails if the median costs over 8 imports, or any 30.
"""

import json
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

from timing import HERE, VERIFY, heading, row

MEDIAN, WORST = 8, 30


def cost(*command: str) -> tuple[float, str]:
    before = sum(os.times()[2:4])
    output = subprocess.run(command, capture_output=True, text=True).stdout
    return sum(os.times()[2:4]) - before, output


def main() -> int:
    unit = min(cost(sys.executable, "-c", "import z3, sympy")[0] for _ in range(3))
    ratios = []
    heading("Claim", "Seconds", "Imports")
    for file in map(Path, sys.argv[1:] or [HERE / "claims" / "hard.py"]):
        for name in re.findall(r"^@claim.*\ndef (\w+)", file.read_text(), re.MULTILINE):
            seconds, output = cost(VERIFY, "check", f"{file}::{name}", "--json", "--jobs", "1")
            verdicts = {claim["name"]: claim["verdict"] for claim in json.loads(output)["claims"]}
            if verdicts.get(name) in ("checked", "unknown"):
                ratios.append(seconds / unit)
                row(f"{file.stem}::{name}", f"{seconds:.1f}", f"{ratios[-1]:.1f}")
    median, worst = statistics.median(ratios or [0]), max(ratios, default=0)
    print(
        f"\nOf {len(ratios)} failures the median costs {median:.1f} imports, the worst {worst:.1f}."
    )
    return int(median > MEDIAN or worst > WORST)


if __name__ == "__main__":
    sys.exit(main())
