"""A seeded slice of the soundness campaign, and that the campaign can fail."""

import subprocess
import sys
from pathlib import Path

import pytest

SOAK = Path(__file__).parents[2] / "soak"


def soak(*arguments, sabotage=""):
    script = (
        f"{sabotage}\nimport sys; sys.path.insert(0, {str(SOAK)!r})\nimport run; exit(run.main())"
    )
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def test_no_false_claim_is_proved():
    done = soak("--claims=100", "--searched=5", "--seed=1")
    assert done.returncode == 0, done.stdout + done.stderr
    rows = [line.split("|") for line in done.stdout.splitlines() if line.startswith("| all")]
    assert [int(row[2]) >= least for row, least in zip(rows, (100, 5), strict=True)] == [True] * 2


@pytest.mark.parametrize(
    ("sabotage", "complaint"),
    [
        (
            "from verify.language import build; build.descends = lambda *_: build.TRUE",
            "A false claim was proved",
        ),
        (
            "from verify.kernel.verdicts import Derivation; Derivation.complete = False",
            "Too few of the true twins",
        ),
    ],
)
def test_a_broken_kernel_is_noticed(sabotage, complaint):
    done = soak("--claims=11", "--searched=0", sabotage=sabotage)
    assert done.returncode == 1 and complaint in done.stderr


def test_the_oracle_shares_no_code_with_the_engines():
    script = "import samples, sys; exit(any(name.startswith('verify') for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], cwd=SOAK, timeout=60).returncode == 0
