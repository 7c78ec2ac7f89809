"""The theory of any game, applied to games that an author writes."""

import re
from pathlib import Path

import pytest

import verify

MANUAL = (Path(__file__).parents[2] / "docs/proofs.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL.partition("## The library")[2], re.DOTALL)

HEADER = """
from collections.abc import Callable

from verify import Game, claim, given, show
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


@pytest.mark.parametrize("name", ["euclid", "two_piles"])
def test_the_examples_of_the_manual_are_proved(tmp_path, name):
    (example,) = [text for text in EXAMPLES if f"def {name}(" in text]
    assert results(tmp_path, example)[name] == "proved"


def test_pairing_proves_a_loss_only_with_the_right_partner(tmp_path):
    text = """
from verify.library.strategies import pair_off

def moves(p: tuple[int, int]) -> list[tuple[int, int]]:
    return [(k, 0) for k in range(1, p[0] + 1)] + [(0, k) for k in range(1, p[1] + 1)]

rook = Game(moves, lambda p, m: (p[0] - m[0], p[1] - m[1]), valid=lambda p: min(p[0], p[1]) >= 0)

@claim
def reflected(n: int):
    given(n >= 0)
    show(rook.losing((n, n)))
    pair_off(rook, lambda p: p[0] == p[1], lambda move: (move[1], move[0]), (n, n))

@claim
def repeated(n: int):
    given(n >= 0)
    show(rook.losing((n, n)))
    pair_off(rook, lambda p: p[0] == p[1], lambda move: move, (n, n))
"""
    assert results(tmp_path, text) == {"reflected": "proved", "repeated": "flawed"}
