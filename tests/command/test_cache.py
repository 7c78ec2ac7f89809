"""A cache changes how long a run takes, and nothing else."""

import os
import pickle
import re
import signal
import subprocess
import sys
from functools import partial
from itertools import takewhile
from pathlib import Path
from random import Random

import pytest
from projects import STONES, TRUE, check, contents, write, write_claims

from verify.run.cache import store
from verify.run.jobs import Workshop

LESSON = """\
# Stones

A pile of 3 stones is lost.

The lost piles are the multiples of 3.

| Pile | Take |
|---|---|
| 4 | 1 |
| 5 | 2 |
"""
CLAIMS = [
    """
    @claim(source=quote("../lesson.md", "A pile of <<n>> stones is lost."))
    def one_pile(n: int):
        show(stones.losing(n))
    """,
    """
    @claim(source=quote("../lesson.md", "The lost piles are the multiples of <<m>>."))
    def rule(m: int, n: int):
        given(n >= 0)
        show(stones.losing(n) == (n % m == 0))
    """,
    """
    @claim(source=table("../lesson.md", "Pile", into="rows"))
    def takes(rows: list[tuple[int, int]]):
        show(all(stones.losing(n - k) for n, k in rows))
    """,
    """
    @claim
    def square(n: int):
        show(n * n + 1 > 0)
    """,
    """
    @claim
    def written(n: int):
        given(n >= 2)
        show(n * n + 2 > 1)
        square(n)
        assert n + 1 > 2, "large"
    """,
]


@pytest.fixture
def course():
    write("lesson.md", LESSON)
    write_claims("claims/rules.py", STONES)
    write_claims("claims/all.py", "from rules import stones\n", *CLAIMS)


@pytest.fixture
def worked(monkeypatch):
    """The names of the claims that were really checked, since the last look."""
    names, run = set(), Workshop.run

    def noting(self, job, progress):
        names.add(job.claim.rpartition("::")[2])
        return run(self, job, progress)

    monkeypatch.setattr(Workshop, "run", noting)
    return names


def edit(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new, 1))


def cached(*words):
    ran = check("--cache", "../cache", *words)
    assert ran.claims and not ran.json["faults"]
    return ran


def random_edit(random):
    path = Path(random.choice(["lesson.md", "claims/all.py", "claims/all.py", "claims/rules.py"]))
    text = path.read_text()
    if random.random() < 0.5:
        gap = random.choice(list(re.finditer(r"\n\n|\n(?=@claim|    [as])", text))).start()
        path.write_text(text[:gap] + "\n" * random.randint(1, 12) + text[gap:])
    else:
        at = random.choice(list(re.finditer(r"\d", text))).start()
        path.write_text(f"{text[:at]}{random.randint(1, 4)}{text[at + 1 :]}")


@pytest.mark.parametrize("seed", range(2))
def test_reports_are_the_same_byte_for_byte_over_random_edits(course, seed):
    random = Random(seed)
    for _ in range(6):
        plain = check("--out", "../reports"), contents("../reports")
        assert (cached("--out", "../reports"), contents("../reports")) == plain
        random_edit(random)
        random_edit(random)


@pytest.mark.parametrize(
    ("file", "old", "new", "again"),
    [
        ("lesson.md", "", "", set()),
        ("lesson.md", "# Stones\n", "# Stones\n\nMore words.\n", set()),
        ("claims/all.py", "@claim", "\n" * 20 + "@claim", set()),
        ("claims/rules.py", "def valid", "\n\ndef valid", set()),
        ("lesson.md", "pile of 3", "pile of 6", {"one_pile"}),
        ("claims/rules.py", "[1, 2]", "[2, 1]", {"one_pile", "rule", "takes"}),
        ("claims/all.py", "+ 1 > 0", "+ 1 >= 1", {"square", "written"}),
        ("claims/all.py", "@claim\ndef square", "@claim(budget=2)\ndef square", {"square"}),
    ],
)
def test_only_what_changed_is_checked_again(course, worked, file, old, new, again):
    edit("lesson.md", "| 5 | 2 |", "| 5 | 1 |")  # a failure names lines of both kinds of file
    cached()
    worked.clear()
    edit(file, old, new)
    found = cached()
    assert worked == again
    assert found == check()


def test_other_versions_and_an_audit_share_nothing(worked, monkeypatch):
    write_claims("claims/true.py", TRUE)
    for words, version in [([], b"1"), ([], b"2"), (["--audit"], b"2")]:
        monkeypatch.setattr(store, "versions", lambda version=version: version)
        worked.clear()
        assert cached(*words).status == 0 and worked == {"true"}


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[::-1]]
)
def test_a_damaged_entry_is_ignored_and_mended(worked, damage):
    write_claims("claims/true.py", TRUE)
    before = cached()
    (entry,) = Path("../cache").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    for again in ({"true"}, set()):
        worked.clear()
        assert cached() == before and worked == again


def test_an_entry_holds_only_records(monkeypatch):
    class Command:
        def __reduce__(self):
            return os.mkdir, ("made",)

    write_claims("claims/true.py", TRUE)
    monkeypatch.setattr(store.Store, "get", lambda self, key: pickle.dumps(Command()))
    assert cached().status == 0 and not Path("made").exists()


def test_only_our_own_old_entries_are_removed():
    write_claims("claims/true.py", TRUE)
    old = [write(f"../cache/{name}", "x") for name in ("0" * 64 + ".entry", "notes.entry")]
    for path in old:
        os.utime(path, (0, 0))
    cached()
    assert [path.exists() for path in old] == [False, True]


def test_without_the_flag_nothing_is_stored(project):
    write_claims("claims/true.py", TRUE)
    before = contents(project.parent)
    assert check().status == 0 and contents(project.parent) == before


def test_two_runs_may_share_a_cache(course):
    command = [sys.executable, "-m", "verify", "check", "--json", "--cache", "../cache"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert {run.communicate()[0] for run in runs} == {cached().out}


def test_watching_checks_again_after_a_save():
    write_claims("claims/true.py", TRUE)
    command = [sys.executable, "-m", "verify", "check", "--watch", "--out", "."]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    # A shell starts its background jobs deaf to Ctrl-C.
    hearing = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, preexec_fn=hearing, **pipes) as watcher:

        def next_run():
            return "".join(takewhile(lambda line: "Watching" not in line, watcher.stdout))

        try:
            assert "proved" in next_run()
            edit("claims/true.py", "== 2", "== 3")
            second = next_run()
            assert "Changed: claims/true.py\n" in second and "refuted" in second
        finally:
            watcher.send_signal(signal.SIGINT)
        assert watcher.wait() == 130
