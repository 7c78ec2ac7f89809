"""Claim files as people save them, their imports, and the edge of a project."""

import os
import unicodedata
from pathlib import Path

import pytest

from verify.engines.evaluate.enumeration import Enumerator
from verify.engines.evaluate.interpreter import Interpreter
from verify.language.claims import BadClaim
from verify.run.discovery import discover

HEAD = "from verify import claim, given, show\n"
SAMPLE = f'''{HEAD}
@claim(check=range(20))
def carré(côté: int):
    """Le carré ≤ 100.5"""
    given(côté >= 0)
    show(
        côté * côté <= 100.5
    )
'''


@pytest.fixture
def write(tmp_path, monkeypatch):
    root = tmp_path / "my project"
    (root / ".git").mkdir(parents=True)
    monkeypatch.chdir(root)

    def write(name, content):
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


def uses(imports, fact="K == 1", name="c"):
    return f"{HEAD}{imports}\n@claim\ndef {name}():\n    show({fact})\n"


def faults(*paths):
    project = discover(paths)
    bad = [claim.message for claim in project.claims.values() if isinstance(claim, BadClaim)]
    return "\n".join([*bad, *map(str, project.errors)])


def holds(path):
    assert faults(path) == ""
    (claim,) = discover([path]).claims.values()
    return Interpreter().evaluate(claim.show)


SAVED = {
    **{name: SAMPLE.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")},
    **{name: SAMPLE.encode(name) for name in ("utf-16-le", "utf-16-be")},
    "crlf": SAMPLE.replace("\n", "\r\n"),
    "cr": SAMPLE.replace("\n", "\r"),
    "tabs": SAMPLE.replace("    ", "\t"),
    "decomposed": unicodedata.normalize("NFD", SAMPLE),
    "no last line end": SAMPLE.rstrip(),
    "form feed": SAMPLE.replace("\n\n", "\n\f\n"),
    "line separator": SAMPLE.replace("\n\n", "\n# one\u2028line\n"),
    "coding": "# coding: latin-1\n" + SAMPLE.replace("\n\n", "\n"),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_reads_the_same(write, way):
    write("mes leçons/a b.py", SAVED[way])
    project = discover(["mes leçons"])
    claim = project.claims["mes leçons/a b.py::carré"]
    assert (claim.span.line, claim.title, project.errors) == (4, "Le carré ≤ 100.5", [])
    assert Enumerator(claim, {}, Interpreter()).run().refutation.case == (11,)


def test_a_legacy_encoding_is_named(write):
    write("a.py", SAMPLE.replace("≤", "<").encode("latin-1"))
    assert faults("a.py").startswith("a.py:4:1: byte 0xe9 is not UTF-8")


def test_a_coding_line_cannot_turn_a_comment_into_code(write):
    write("a.py", "# coding: utf-7\n" + uses("K = 1  # +AAo-K = 2"))
    assert holds("a.py")


@pytest.mark.parametrize(
    ("pasted", "column", "advice"),
    [
        ("a ≤ 1", 7, "write `<=` for `≤`"),
        ("a ≠ 1", 7, "write `!=` for `≠`"),
        ("a − 1", 7, "write `-` for `−`"),
        ("a×2", 6, "write `*` for `×`"),
        ("a·b", 6, "write `*` for `·`"),
        ("a²", 6, "write `** 2` for `²`"),
        ("aⁿ", 6, "write `** n` for `ⁿ`"),
        ("2ⁿ", 6, "write `** n` for `ⁿ`"),
        ("2¹⁰", 6, "write `** 10` for `¹⁰`"),
        ("a⁻¹", 6, "write `** -1` for `⁻¹`"),
        ("2²ⁿ⁺¹", 6, "write `** (2 * n+1)` for `²ⁿ⁺¹`"),
        ("a ** ½", 10, "write `(1/2)` for `½`"),
        ("√2", 5, "write `sqrt(...)` for `√`"),
        ("𝑛 + 1", 5, "write `n` for `𝑛`"),
        ("a\u00a0+ 1", 6, "write a plain space for the no-break space"),
        ("a\u200b + 1", 6, "delete the invisible zero width space"),
        ("“a”", 5, 'write `"` for `“`'),
        ("a → 1", 7, "`→`, the rightwards arrow (U+2192), has no meaning"),
    ],
)
def test_pasted_symbols_get_their_replacement(write, pasted, column, advice):
    write("a.py", f"a = 1; an = 2; n = 3  # ≤ is fine here\nX = {pasted}\n")
    assert faults("a.py").startswith(f"a.py:2:{column}: {advice}")


@pytest.mark.parametrize(
    ("imports", "fact"),
    [
        ("from games.nim import K", "K == 1"),
        ("from games.nim import K as L", "L == 1"),
        ("from games import nim", "nim.K == 1"),
        ("import games.nim", "games.nim.K == 1"),
        ("import games.nim as g", "g.K == 1"),
        ("from ..games.nim import K", "K == 1"),
        ("from near import K", "K == 2"),
        ("from games.café import K", "K == 4"),
    ],
)
def test_imports_are_found_from_the_folder_upward(write, imports, fact):
    write("games/nim.py", "K = 1")
    write("claims/near.py", "K = 2")
    write("near.py", "K = 3")
    write(unicodedata.normalize("NFD", "games/café.py"), "K = 4")
    write("claims/a.py", uses(imports, fact))
    assert holds("claims/a.py")


@pytest.mark.parametrize(
    ("imports", "cause"),
    [
        ("from b import KK as K", "did you mean `K`?"),
        ("from nowhere import K", "no claim file nowhere.py"),
        ("from math import pi as K", "cannot use `math.pi`"),
        ("from b import *", "`*` is not allowed"),
        ("from a import K", "in terms of itself"),
        ("from outside import K", "no claim file"),
        ("from ..outside import K", "no claim file"),
        ("from linked import K", "leads outside the project"),
        ("from up.outside import K", "leads outside the project"),
    ],
)
def test_bad_imports(write, imports, cause):
    write("../outside.py", "K = 1")
    write("b.py", "K = 1")
    write("a.py", uses(imports))
    os.symlink("../outside.py", "linked.py")
    os.symlink("..", "up")
    assert cause in faults("a.py")


@pytest.mark.parametrize("path", [".", "claims", "claims/a.py", "linked.py"])
def test_no_link_leads_into_another_project(write, path):
    write("../other/pyproject.toml", "")
    write("../other/a.py", uses("K = 1"))
    os.symlink("../other", "claims")
    os.symlink("../other/a.py", "linked.py")
    assert discover([path]).claims == {}
    assert "leads outside the project" in faults(path)


def test_the_user_may_name_a_folder_outside_the_project(write):
    write("../other/a.py", uses("K = 1"))
    assert holds("../other")


def test_loops_of_links_and_pipes_do_not_hang(write):
    write("claims/a.py", uses("K = 1"))
    os.symlink(".", "claims/again")
    os.symlink("self.py", "claims/self.py")
    os.mkfifo("claims/pipe.py")
    project = discover(["claims"])
    assert list(project.claims) == ["claims/a.py::c"]
    assert [error.file for error in project.errors] == ["claims/pipe.py", "claims/self.py"]


@pytest.mark.parametrize(
    "code",
    [
        "open('ran', 'w')",
        "K = len(open('ran', 'w').name)",
        "K = __import__('os').mkdir('ran')",
        "import os\nK = os.mkdir('ran')",
        "def f(n: open('ran', 'w')) -> int:\n    return 1",
    ],
)
def test_nothing_is_executed(write, code):
    write("a.py", uses(code))
    assert faults("a.py")
    assert not Path("ran").exists()


def test_a_users_file_never_takes_the_id_of_one_in_the_library(write):
    write("verify/library/sums.py", uses("K = 1"))
    assert list(discover(["verify"]).claims) == ["./verify/library/sums.py::c"]


def test_paths_names_and_keywords(write):
    write("claims/a.py", uses("K = 1", name="first") + "@claim\ndef second():\n    show(True)\n")
    write("claims/broken.py", "def (")
    write("claims/b.py", uses("from a import first", "True") + "    first()\n")
    assert list(discover(["claims/b.py::c"]).claims) == ["claims/b.py::c", "claims/a.py::first"]
    assert list(discover(["claims"], "SECOND").claims) == ["claims/a.py::second"]
    assert faults("claims").startswith("claims/broken.py:1:")
    assert len(discover(["claims"]).claims) == 3
    assert "did you mean `first`?" in faults("claims/a.py::frist")
    assert "did you mean `claims`?" in faults("claim")
