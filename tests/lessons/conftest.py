import textwrap

import pytest

from verify.language.claims import Claim
from verify.lessons.ties import tie
from verify.run.discovery import discover

IMPORTS = "from verify import Real, argument, claim, given, quote, show, table\n"


class Course:
    """A small project in the working folder."""

    def __init__(self, root):
        self.root = root
        self.write("pyproject.toml", "")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def claims(self, source):
        self.write("claims/all.py", IMPORTS + textwrap.dedent(source))

    def tie(self, source):
        """Tie the last claim in `source`."""
        self.claims(source)
        project = discover(["claims"])
        assert not project.errors
        *_, claim = project.claims.values()
        assert isinstance(claim, Claim), claim.message
        return tie(claim, self.root)

    def read(self, name, lesson, source, parameters):
        self.write(name, lesson)
        return self.tie(f"@claim(source={source})\ndef it({parameters}):\n    show(True)\n")

    def quote(self, name, lesson, words, parameters=""):
        return self.read(name, lesson, f"quote({'../' + name!r}, {words!r})", parameters)

    def table(self, name, lesson, row="tuple[int, bool]", header="Pile", nth=None):
        source = f"table({'../' + name!r}, {header!r}, into='rows', nth={nth})"
        return self.read(name, lesson, source, f"rows: list[{row}]")


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Course(tmp_path)
