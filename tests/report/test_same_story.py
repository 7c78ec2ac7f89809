"""Every format tells an editor the same things."""

import json
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import small_course
from projects import ROOT, project  # noqa: F401

from verify.report import github, jsonform


def test_each_format_has_the_corrections_the_rewording_and_the_unchecked_text():
    ran = small_course.run(Path(), small_course.DAMAGE)
    record = json.loads(Path("out/verification.json").read_text())
    jsonschema.validate(record, json.loads((ROOT / "docs/report.schema.json").read_text()))
    report = jsonform.from_json(record)
    junit = ElementTree.parse("out/junit.xml").getroot()
    annotations = "\n".join(github.annotations(report))
    markdown = Path("out/verification.md").read_text(encoding="utf-8")
    for text in (ran.out, markdown, annotations, "".join(junit.itertext())):
        assert "It says 4, should be 3" in text
        assert 'Under "Outcome" it says L, should be W' in text
        assert '"10" where the claim quotes "7"' in text
        assert "Every pile of 100 stones is won." in text
        assert "says 2" not in text  # a limit of 3 would also repair the rule, and break the table
    assert "file=lessons/stones.md,line=8,endLine=8,title=wrong%3A says 4%2C should" in annotations
    assert junit.get("failures") == str(len(junit.findall(".//failure"))) == "4"
    assert "lessons/new.md is not ready: 1 passage is not checked." in ran.out


@pytest.mark.skipif(not shutil.which("git"), reason="git is not on PATH")
def test_only_the_page_names_the_commit():
    def git(*words):
        identity = ["-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=0"]
        done = subprocess.run(["git", *identity, *words], check=True, capture_output=True)
        return done.stdout.decode().strip()

    small_course.run(Path(), {})
    markdown = Path("out/verification.md").read_bytes()
    for words in (["init"], ["add", "."], ["commit", "-m", "first"]):
        git(*words)
    named = f"at commit <code>{git('rev-parse', '--short=12', 'HEAD')}</code>"
    small_course.run(Path(), {})
    assert f"{named}." in Path("out/index.html").read_text(encoding="utf-8")
    assert Path("out/verification.md").read_bytes() == markdown
    small_course.run(Path(), {"Sit back": "Relax"})
    assert f"{named}, with changes" in Path("out/index.html").read_text(encoding="utf-8")
