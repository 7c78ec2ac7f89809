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
    done = soak("--drawn=90", "--claims=100", "--searched=5", "--seed=1")
    assert done.returncode == 0, done.stdout + done.stderr
    rows = [line.split("|") for line in done.stdout.splitlines() if line.startswith("| all")]
    assert [int(row[2]) >= least for row, least in zip(rows, (90, 100, 5), strict=True)] == [
        True
    ] * 3


@pytest.mark.parametrize(
    ("sabotage", "complaint"),
    [
        (
            "from verify.language import build; build.descends = lambda *_: build.TRUE",
            "A false claim was proved",
        ),
        (
            "from verify.kernel import theorems; theorems.conclude = lambda *_: None",
            "Too few of the true twins",
        ),
    ],
)
def test_a_broken_kernel_is_noticed(sabotage, complaint):
    done = soak("--drawn=0", "--claims=11", "--searched=0", sabotage=sabotage)
    assert done.returncode == 1 and complaint in done.stderr


READ_TWO_WAYS = """
from verify.engines.smt import lists
lists.settled = lambda items: items
"""
MEASURE_ESCAPES = """
from contextlib import suppress
from verify.engines.evaluate import games, interpreter
from verify.language.values import Undefined
remember, start = games.GameSolver._remember, interpreter.Interpreter.__init__
def eagerly(self, position):
    with suppress(Undefined):
        self._measure and self._measure(position)
    return remember(self, position)
class AtOnce(dict):
    def __setitem__(self, call, error):
        raise error
def impatient(self, *args, **options):
    start(self, *args, **options)
    self._failed = AtOnce()
games.GameSolver._remember, interpreter.Interpreter.__init__ = eagerly, impatient
"""


@pytest.mark.parametrize(
    ("sabotage", "family", "seed"),
    [(READ_TWO_WAYS, "far out", 145), (MEASURE_ESCAPES, "finite", 22)],
)
def test_the_grammar_finds_a_hole_that_no_template_has(sabotage, family, seed):
    """The seeds are ones that come to it early."""
    options = "--claims=0", "--searched=0", "--drawn=30", f"--family={family}", f"--seed={seed}"
    assert "A false claim was proved" in soak(*options, sabotage=sabotage).stderr


def test_the_oracle_shares_no_code_with_the_engines():
    script = "import samples, sys; exit(any(name.startswith('verify') for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], cwd=SOAK, timeout=60).returncode == 0
