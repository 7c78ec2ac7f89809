"""The theory of any game, applied to games that an author writes."""

import verify

HEADER = """
from collections.abc import Callable
from typing import TypeVar

from verify import Game, claim, given, integers, show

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


def test_the_order_of_reachable_positions_of_any_type_is_not_used(tmp_path):
    text = """
@claim
def has_a_least(game: Game[P, P], f: Callable[[int], P], p: P):
    given(game.valid(p))
    show(any(game.reachable(p)[0] == f(n) for n in integers))
"""
    assert results(tmp_path, text) == {"has_a_least": "error"}
