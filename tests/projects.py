"""Small projects in the working folder, and the command run on them."""

import io
import json
import os
import subprocess
import sys
import sysconfig
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest
from support import IMPORTS

from verify.cli import main

ROOT = Path(__file__).parent.parent
SCRIPT = str(Path(sysconfig.get_path("scripts"), "verify"))
PATIENCE = 300  # seconds; only a hung process gets there

TRUE = "@claim\ndef true():\n    show(1 + 1 == 2)\n"
FALSE = "@claim\ndef false(n: int):\n    given(n >= 0)\n    show(n < 2)\n"
STONES = """
    def valid(n: int) -> bool:
        return n >= 0

    def moves(n: int) -> list[int]:
        return [n - take for take in [1, 2] if take <= n]

    stones = Game(moves, valid=valid)
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """Each test works in an empty project, with room beside it for what is outside."""
    folder = tmp_path / "project"
    folder.mkdir()
    (folder / "pyproject.toml").touch()
    monkeypatch.chdir(folder)
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE", "PYTEST_ADDOPTS"):
        monkeypatch.delenv(name, raising=False)
    return folder


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text), encoding="utf-8")
    return path


def write_claims(name, *texts):
    """A claim file whose first line imports the whole vocabulary."""
    return write(name, IMPORTS + "".join(map(textwrap.dedent, texts)))


def contents(folder):
    return {str(path): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def claims(self):
        return {claim["name"]: claim for claim in self.json["claims"]}

    @property
    def verdicts(self):
        return {name: claim["verdict"] for name, claim in self.claims.items()}


def command(*words):
    """Run the command in this process, which saves its start-up."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            status = main(list(map(str, words)))
        except SystemExit as exit_:
            status = exit_.code
    return Ran(status, out.getvalue(), err.getvalue())


def check(*words):
    return command("check", "--json", "--jobs", 1, *words)


def process(*words, **environment):
    done = subprocess.run(
        list(map(str, words)),
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    return Ran(done.returncode, done.stdout, done.stderr)


def python(*words, **environment):
    return process(sys.executable, *words, **environment)
