import shutil
from pathlib import Path

from projects import ROOT, SCRIPT, contents, process

FILES = [
    "proofs/stones.py",
    "proofs/two_row_missing_case.py",
    "proofs/root_two.py",
    "traps/checked_lemma.py",
    "traps/lemma_cycle.py",
    "traps/negative_index.py",
]


def test_every_report_is_the_same_for_any_jobs_hash_seed_and_order():
    shutil.copytree(ROOT / "tests/corpus", ".", dirs_exist_ok=True)
    reports = []
    for jobs, seed, files in (1, "1", FILES), (3, "2", FILES[::-1]):
        ran = process(SCRIPT, "check", *files, "--jobs", jobs, "--out", "out", PYTHONHASHSEED=seed)
        assert ran.status == 2, ran
        reports.append(contents("out"))
        text = Path("out/verification.md").read_text(encoding="utf-8")
        assert "proved" in text and str(Path.cwd()) not in text
        shutil.rmtree("out")
    assert reports[0] == reports[1]
