"""How much of a cold run the cache saves, on this repository's claims and lessons.

usage: editing.py [OTHER_VERIFY]

Given the command of another release, it also compares the cold runs of the two on that release's
claims. The command is `.venv/bin/verify` in a checkout of it.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from timing import HERE, VERIFY, heading, once, row

LESSON, OLD, NEW = "lessons/chomp.md", "143", "142"  # a number that a claim reads
ROUNDS = 5  # the runs that are compared take turns, so that a slow minute slows them all


def compare(title: str, ours: float, cold: float, required: float, goal: float) -> None:
    marks = (f"1/{n:g}: {'met' if ours * n <= cold else 'not met'}" for n in (required, goal))
    row(title, f"{cold:.2f}", f"{ours:.2f}", f"1/{cold / ours:.3g}", *marks)


def main(folder: Path, other: str | None) -> None:
    for name in ("claims", "lessons"):
        shutil.copytree(HERE.parent / name, folder / name)
    shutil.copy(HERE.parent / "pyproject.toml", folder)
    check = [VERIFY, "check", "claims", "lessons"]
    cached = [*check, "--cache", str(folder / ".cache")]
    lesson = folder / LESSON
    text = lesson.read_text(encoding="utf-8")
    if OLD not in text:
        sys.exit(f"{LESSON} no longer says {OLD!r}; choose another number to edit")

    def edit_loop() -> tuple[float, float, float]:
        shutil.rmtree(folder / ".cache", ignore_errors=True)
        lesson.write_text(text, encoding="utf-8")
        cold, unchanged = once(cached, folder), once(cached, folder)
        lesson.write_text(text.replace(OLD, NEW, 1), encoding="utf-8")
        return cold.seconds, unchanged.seconds, once(cached, folder, 1).seconds

    cold, unchanged, edited = map(min, zip(*[edit_loop() for _ in range(ROUNDS)], strict=True))
    heading("Run", "Cold seconds", "Its seconds", "Ratio", "Required", "Goal")
    compare("Nothing changed", unchanged, cold, 10, 30)
    compare("One number of a lesson made wrong", edited, cold, 6, 20)
    if other:
        home = Path(other).resolve().parents[2]
        rounds = [
            [once([command, *check[1:]], home).seconds for command in (other, VERIFY)]
            for _ in range(ROUNDS)
        ]
        theirs, ours = map(min, zip(*rounds, strict=True))
        compare("Cold, against the other release", ours, theirs, 1.5, 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1] if sys.argv[1:] else None)
