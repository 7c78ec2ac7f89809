"""The theory of any game, applied to games that an author writes."""

import verify

HEADER = """
from collections.abc import Callable
from typing import TypeVar

from verify import Game, claim, given, show

P = TypeVar("P")
"""


def results(tmp_path, text):
    (tmp_path / "claims.py").write_text(HEADER + text)
    report = verify.check([str(tmp_path / "claims.py")], jobs=1)
    assert not report.errors
    return {c.name: c.verdict for c in report.claims if not c.id.startswith("verify/library")}


def test_each_argument_of_any_function_counts(tmp_path):
    text = """
@claim
def ignores_first(f: Callable[[int, int], int], a: int, b: int):
    show(f(a, b) == f(b, b))
    assert f(a, b) == f(b, b)
"""
    assert results(tmp_path, text) == {"ignores_first": "refuted"}
