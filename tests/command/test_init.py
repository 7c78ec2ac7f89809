import json
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from projects import ROOT, check, command, contents, write

from verify.cli import init

WORKFLOW = Path("course/.github/workflows/verify.yml")


def test_the_starter_passes_and_notices_a_wrong_edit(monkeypatch):
    assert "cd 'my course' && verify check" in command("init", "my course").out
    monkeypatch.chdir("my course")
    ran = check("--out", "reports")
    assert ran.status == 0 and ran.claims["lost_piles"]["method"] == "written proof"
    assert command("coverage", "lessons/stones.md", "--fail-under", 100).status == 0

    lesson = Path("lessons/stones.md")
    right = lesson.read_text()
    for old, new in [("of 4.", "of 4 or 5."), ("A pile is", "It is false that a pile is")]:
        lesson.write_text(right.replace(old, new))
        assert (check().status, check("claims").status) == (1, 0)
    lesson.write_text(right)
    lesson.write_text(lesson.read_text().replace("of 4", "of 3").replace("| L ", "| W "))
    assert check().verdicts == {
        "lost_piles": "refuted",
        "opening": "proved",
        "small_piles": "refuted",
    }


def test_it_never_overwrites():
    write("course/lessons/stones.md", "Mine.")
    Path("course/.gitignore").symlink_to("elsewhere")
    ran = command("init", "course")
    assert ran.status == 0 and "kept   course/lessons/stones.md" in ran.out
    assert Path("course/lessons/stones.md").read_text() == "Mine."
    assert not Path("course/elsewhere").exists()
    before = contents("course")
    assert "wrote" not in command("init", "course").out
    assert contents("course") == before


def test_a_file_in_the_way_stops_it_before_it_writes():
    write("course/claims", "Mine.")
    ran = command("init", "course")
    assert ran.status == 2 and "course/claims: a file is in the way" in ran.err
    assert list(contents("course")) == ["course/claims"]


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("https://example.org/a/b.git", "git+https://example.org/a/b.git@c0ffee"),
        ("https://me:token@example.org/b", "git+https://example.org/b@c0ffee"),
        ("ssh://git@example.org/b", "git+ssh://git@example.org/b@c0ffee"),
        ("file:///home/me/checkout", ""),
        (None, ""),
    ],
)
def test_the_workflow_installs_from_where_this_copy_came(monkeypatch, url, source):
    origin = url and json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "c0ffee"}})
    installed = SimpleNamespace(read_text=lambda name: origin)
    monkeypatch.setattr(init.metadata, "distribution", lambda name: installed)
    assert ("set VERIFY_SOURCE" in command("init", "course").out) == (not source)
    assert f'VERIFY_SOURCE: "{source}"\n' in WORKFLOW.read_text()
    assert "lessonproof" not in WORKFLOW.read_text()


def test_every_data_file_of_the_package_goes_into_the_wheel():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    patterns = settings["tool"]["setuptools"]["package-data"]["*"]
    data = [p for p in (ROOT / "verify").rglob("*.*") if p.suffix not in (".py", ".pyc")]
    assert data and not [path for path in data if not any(map(path.match, patterns))]
