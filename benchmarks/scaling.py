"""How the cost of `verify check --jobs 1 --out DIR` grows when its job is ten times as large.

usage: python benchmarks/scaling.py

Times are CPU seconds of the command and its solver, the least of three runs. A ratio of 10 is
linear growth; start-up, which is paid once, makes it less.
"""

import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

RUNS = 3
HEAD = "from verify import claim, given, quote, show\n"

Files = dict[str, str]


def _claim(i: int, proof: str = "") -> str:
    statement = f"given(n > {i})\n    show(2 * n > {i})"
    return f"@claim\ndef claim_{i}(n: int):\n    {statement}\n    {proof}\n"


def many_files(size: int) -> Files:
    return {f"claims/file_{i}.py": HEAD + _claim(i) for i in range(size)}


def chain_of_lemmas(size: int) -> Files:
    chain = (_claim(i, f"claim_{i - 1}(n)" if i else "") for i in range(size))
    return {"claims/chain.py": HEAD + "".join(chain)}


def long_lesson(size: int) -> Files:
    """Each paragraph has a formula, a sentence with no claim, and a sentence with one."""
    lesson = "".join(
        f"Here $n = {i}$ is *small*. In row {i}, twice the number is {2 * i}.\n\n"
        for i in range(size)
    )
    claims = "".join(
        f'@claim(source=quote("../lesson.md", "In row {i}, twice the number is <<n>>"))\n'
        f"def row_{i}(n: int):\n    show(n == 2 * {i})\n"
        for i in range(size)
    )
    return {"lesson.md": lesson, "claims/rows.py": HEAD + claims}


JOBS: dict[str, tuple[Callable[[int], Files], int]] = {
    "claims, a file each": (many_files, 100),
    "claims in one file, each a lemma of the next": (chain_of_lemmas, 100),
    "paragraphs of a lesson, a claim each": (long_lesson, 100),
}


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(files: Files) -> float:
    with TemporaryDirectory() as folder:
        for name, text in {"pyproject.toml": "", **files}.items():
            path = Path(folder, name)
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "verify", "check", "--jobs", "1", "--out", "reports"]
        before = _cpu_of_children()
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return _cpu_of_children() - before


def main() -> None:
    print("| Job | Size | CPU s | At ten times the size | Ratio |\n|---|---|---|---|---|")
    for name, (make, size) in JOBS.items():
        small, large = (min(seconds(make(n)) for _ in range(RUNS)) for n in (size, 10 * size))
        print(f"| {name} | {size} | {small:.2f} | {large:.2f} | {large / small:.1f} |", flush=True)


if __name__ == "__main__":
    main()
