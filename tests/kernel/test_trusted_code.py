"""`docs/trust.md` lists all that the kernel and the reading of claims and lessons can import."""

import re
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[2]
ROOTS = ("verify.kernel", "verify.language", "verify.lessons.ties")
ROWS = re.findall(
    r"^\| (`verify/[^|]*) \|.*\| ([\d,]+) \|$", (ROOT / "docs/trust.md").read_text(), re.MULTILINE
)


def files_of(cell):
    paths = [ROOT / name for name in re.findall(r"`(verify/.*?)`", cell)]
    assert all(path.exists() for path in paths), cell
    return {file for path in paths for file in ([path] if path.is_file() else path.rglob("*.py"))}


def reached():
    graph = grimp.build_graph("verify", cache_dir=None)
    modules = {m for m in graph.modules if any(f"{m}.".startswith(f"{root}.") for root in ROOTS)}
    modules |= {below for module in modules for below in graph.find_upstream_modules(module)}
    files = (ROOT / f"{module.replace('.', '/')}.py" for module in modules)
    return {file for file in files if file.exists()}


def test_all_that_is_reached_is_listed():
    assert not reached() - {file for cell, _ in ROWS for file in files_of(cell)}


def test_all_that_is_listed_is_reached():
    found = reached()
    assert ROWS and not [cell for cell, _ in ROWS if not files_of(cell) & found]


def test_the_sizes_are_right_to_a_tenth():
    for cell, stated in ROWS:
        lines = sum(len(file.read_text().splitlines()) for file in files_of(cell))
        assert abs(lines - int(stated.replace(",", ""))) <= max(lines / 10, 50), (cell, lines)
