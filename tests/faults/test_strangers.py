"""A project that someone else wrote can run no code, and can read nothing outside itself."""

from pathlib import Path

import pytest
from projects import SCRIPT, TRUE, check, process, python, write, write_claims

TRAP = 'open("ran", "w")'
SECRET = "8675309"
USE = "@claim\ndef leak():\n    show(pin == 0)\n"


def tied(path):
    return f'@claim(source=quote("{path}", "pin is <<n>>"))\ndef leak(n: int):\n    show(n == 0)\n'


@pytest.mark.parametrize(
    "text",
    [
        f"{TRAP}\n",
        f"x = {TRAP}\n",
        f"def f(n: {TRAP}) -> int:\n    return 1\n",
        f"@{TRAP}\ndef f() -> int:\n    return 1\n",
        f"@claim(check={TRAP})\ndef f(n: int):\n    show(True)\n",
        f"@claim\ndef f():\n    show(sqrt('{TRAP}') == 1)\n",
        "import helper\n",
    ],
)
def test_nothing_is_executed(text):
    write("helper.py", TRAP)
    write_claims("claims/a.py", text)
    assert check().status == 2
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("link", "target", "text"),
    [
        (None, None, f"from secret import pin\n{USE}"),
        (None, None, f"from ...secret import pin\n{USE}"),
        ("secret.py", "secret.py", f"from secret import pin\n{USE}"),
        ("up", ".", f"from up.secret import pin\n{USE}"),
        (None, None, tied("../../secret.md")),
        (None, None, tied("OUTSIDE/secret.md")),
        ("lesson.md", "secret.md", tied("../lesson.md")),
        ("up", ".", tied("../up/secret.md")),
        ("claims/b.py", "secret.py", TRUE),
        ("claims/b.md", "secret.md", TRUE),
        ("claims/up", ".", TRUE),
        ("pyproject.toml", "secret.toml", TRUE),
    ],
)
def test_nothing_outside_is_read(tmp_path, link, target, text):
    write_claims("../secret.py", f"pin = {SECRET}\n@claim\ndef own():\n    show(pin != {SECRET})\n")
    write("../secret.md", f"The pin is {SECRET}.\n")
    write("../secret.toml", f"[tool.verify]\njobs = {SECRET}\n")
    write_claims("claims/a.py", text.replace("OUTSIDE", str(tmp_path)))
    if link:
        Path(link).unlink(missing_ok=True)
        Path(link).symlink_to(tmp_path / target)
    ran = check()
    assert ran.status == 2 and SECRET not in ran.out + ran.err
    assert "refuted" not in ran.verdicts.values()


def test_the_projects_own_modules_are_never_imported():
    write_claims("claims/a.py", TRUE, "@claim\ndef more(n: int):\n    show(n + n != 1)\n")
    for name in "z3", "cvc5", "json", "typing", "argparse", "jinja2", "sitecustomize":
        write(f"{name}.py", TRAP)
    words = "check", "--json", "--audit", "--jobs", 2, "--out", "reports"
    assert python("-m", "verify", *words).status == 0
    write("verify/__init__.py", TRAP)
    assert process(SCRIPT, *words).status == 0
    assert not Path("ran").exists()
