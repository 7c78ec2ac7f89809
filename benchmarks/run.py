"""Time `verify check` beside what a user would write instead, and print Markdown tables.

usage: run.py [NAME...]

Times are of whole processes, by the clock, and the best of several runs. Each claim states the
number of losing positions that its baseline has just counted, or in `shapes/` the value that its
baseline prints, and must be proved.
"""

import compileall
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from timing import HERE, VERIFY, Timing, best, heading, once, row, times

CLAIM = """
from verify import claim, lists, partitions, show

from games.{game} import {game}


@claim(budget=100_000)
def count():
    show(sum(1 for {loop} if {game}.losing({position})) == {losing})
"""


@dataclass(frozen=True)
class Workload:
    title: str
    game: str
    loop: str
    position: str
    counter: str  # a quick baseline


def chomp(rows: int, columns: int) -> Workload:
    loop, counter = f"p in partitions({rows}, {columns})", f"chomp_sieve.c {rows} {columns}"
    return Workload(f"Chomp {rows} by {columns}", "chomp", loop, "p", counter)


def stones(n: int) -> Workload:
    loop = f"n in range({n + 1})"
    return Workload(f"Stones, piles to {n:,}", "take_up_to", loop, "(n, 4)", f"subtraction.c {n}")


def wythoff(n: int) -> Workload:
    loop = f"a in range({n + 1}) for b in range({n + 1})"
    return Workload(f"Wythoff to {n}", "wythoff", loop, "(a, b)", f"wythoff.c {n}")


def nim(n: int) -> Workload:
    loop = f"p in lists(4, range({n + 1}))"
    return Workload(f"Nim, four heaps to {n}", "nim", loop, "p", f"nim.c {n}")


# name: the workload, its baseline, and the required and the hoped-for ratio of their times.
RACES = {
    "chomp_11": (chomp(11, 11), "cache_solver.py chomp 11", 50, 150),
    "chomp_3_by_100": (chomp(3, 100), "cache_solver.py chomp3 100", 25, 100),
    "stones": (stones(10**7), "cache_solver.py subtraction 10000000", 35, 100),
    "wythoff": (wythoff(300), "cache_solver.py wythoff 300", 25, 100),
    "nim": (nim(31), "cache_solver.py nim 31", 25, 100),
    "chomp_13": (chomp(13, 13), "chomp.c 13 13", 4, 15),
    "chomp_14": (chomp(14, 14), "chomp_sieve.c 14 14", 1 / 12, 1 / 4),
}
TENFOLD = [
    *(chomp(12, 12), chomp(12, 16), stones(10**7), stones(10**8)),
    *(nim(39), nim(70), wythoff(300), wythoff(950)),
]
HEADLINE = [
    "claims/chomp/two_rows.py::two_row_positions",
    "claims/chomp/equal_arms.py::equal_arms_lose",
    "claims/chomp/square_bars.py::square_is_won_at_one_one",
    "claims/chomp/stealing.py::rectangles_are_won",
    "claims/irrational/irrational_power.py::irrational_power_can_be_rational",
]
SHAPES = sorted(path.stem for path in (HERE / "shapes").glob("*.py"))
NAMES = [*RACES, *SHAPES, "headline", "tenfold"]


def baseline(words: str, folder: Path) -> list[str]:
    name, *arguments = words.split()
    source = HERE / "baselines" / name
    if source.suffix == ".py":
        return [sys.executable, str(source), *arguments]
    program = folder / source.stem
    if not program.exists():
        subprocess.run(["cc", "-O2", "-march=native", source, "-o", program], check=True)
    return [str(program), *arguments]


def check(workload: Workload, losing: int, folder: Path) -> Timing:
    path = folder / "claim.py"
    path.write_text(CLAIM.format(**vars(workload), losing=losing))
    return best([VERIFY, "check", str(path)])


def race(title: str, name: str, theirs: Timing, ours: Timing, *targets: float) -> None:
    ratio = theirs.seconds / ours.seconds
    marks = [f"{times(target)}: {'met' if ratio >= target else 'not met'}" for target in targets]
    figures = f"{theirs.seconds:.2f}", f"{ours.seconds:.2f}", f"{ours.megabytes:.0f}"
    row(title, f"`{name}`", *figures, times(ratio), *[*marks, "none"][:2])


def main(names: list[str], folder: Path) -> None:
    if unknown := [name for name in names if name not in NAMES]:
        sys.exit(f"no benchmark is called {unknown[0]}; there are {', '.join(NAMES)}")
    compileall.compile_dir(HERE.parent / "verify", quiet=1)  # as installing a wheel does
    shutil.copytree(HERE / "games", folder / "games")
    if names != ["tenfold"]:
        columns = "Baseline", "Its seconds", "Our seconds", "Our peak MB", "Ratio"
        heading("Case", *columns, "Required", "Goal")
    for name in filter(RACES.__contains__, names):
        workload, words, *targets = RACES[name]
        theirs = best(baseline(words, folder))
        ours = check(workload, theirs.count("losing"), folder)
        race(workload.title, words.split()[0], theirs, ours, *targets)
    for name in filter(SHAPES.__contains__, names):
        theirs = best(baseline(f"shapes.py {name}", folder))
        ours = best([VERIFY, "check", str(HERE / "shapes" / f"{name}.py")])
        race(f"`{name}`", "shapes.py", theirs, ours, 25 if name == "doubling" else 15, 50)
    if "headline" in names:
        imports = "import z3, sympy"
        theirs = best([sys.executable, "-c", imports])
        ours = best([VERIFY, "check", *HEADLINE])
        race("The five headline claims", imports, theirs, ours, 1 / 5)
    if "tenfold" in names:
        print()
        heading("Case", "Positions", "Seconds", "Nanoseconds a position", "Peak MB")
        for workload in TENFOLD:
            counted = once(baseline(workload.counter, folder))
            positions = counted.count("positions")
            ours = check(workload, counted.count("losing"), folder)
            figures = f"{ours.seconds:.2f}", f"{ours.seconds * 1e9 / positions:,.0f}"
            row(workload.title, f"{positions:,}", *figures, f"{ours.megabytes:.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1:] or NAMES, Path(scratch))
