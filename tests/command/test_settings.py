from pathlib import Path

import pytest
from projects import FALSE, TRUE, check, command, write, write_claims

from verify.run import request
from verify.run.settings import Settings, read_settings

TEXT = '# Leçons\n[tool.verify]\nformat = 1\npaths = ["maths"]\njobs = 3\naudit = true\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_as_people_save_it(encoding, line_end):
    Path("pyproject.toml").write_text(TEXT, encoding, newline=line_end)
    assert read_settings(Path.cwd()) == Settings(("maths",), 3, True)


def test_the_command_line_wins_over_the_defaults(monkeypatch):
    write("pyproject.toml", TEXT)
    write_claims("maths/a.py", TRUE)
    write_claims("claims/b.py", FALSE)
    asked, real = [], request.check_project

    def spy(project, jobs, audit, **others):
        asked.append((list(project.claims), jobs, audit))
        return real(project, jobs=1)

    monkeypatch.setattr(request, "check_project", spy)
    command("check")
    command("check", "claims", "--jobs", 1, "--no-audit")
    monkeypatch.chdir("claims")
    command("check")
    assert asked == [
        (["maths/a.py::true"], 3, True),
        (["claims/b.py::false"], 1, False),
        (["../maths/a.py::true"], 3, True),
    ]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("format = 2\nnovelty = 1", "has format 2, and this release reads 1; upgrade verify"),
        ("format = true", "`format` must be 1, not true"),
        ('path = ["a"]', "unknown key `path`; did you mean `paths`?"),
        ('out = "reports"', "unknown key `out`"),
        ('paths = "claims"', "`paths` must be a list"),
        ("paths = []", "`paths` must be a list"),
        ('paths = ["../elsewhere"]', "leads outside the project"),
        ("jobs = 0", "`jobs` must be a whole number from 1 to 1024, not 0"),
        ('audit = "yes"', '`audit` must be true or false, not "yes"'),
        ("jobs =", "not valid TOML"),
        ("paths = [“claims”]", "U+201C"),
    ],
)
def test_a_bad_setting_is_named_with_its_line(setting, message):
    write_claims("claims/a.py", TRUE)
    write("pyproject.toml", f"[tool.other]\njobs = 1\n[tool.verify]\n{setting}\n")
    ran = check()
    [error] = ran.json["errors"]
    assert (ran.status, ran.claims, error["file"], error["line"]) == (2, {}, "pyproject.toml", 4)
    assert message in error["message"]


def test_the_format_of_another_project_counts_too():
    write_claims("../other/claims/a.py", TRUE)
    write("../other/pyproject.toml", "[tool.verify]\nformat = 2\n")
    ran = check("../other/claims/a.py::true")
    assert (ran.status, ran.json["errors"][0]["file"]) == (2, "../other/pyproject.toml")
