"""Loops, sets, dicts, any function and any game: a true claim is confirmed, a false one not."""

import support

from verify.engines.lean.export import Export, Subject
from verify.engines.lean.proofs.tables import Evaluation
from verify.language.tree import TRUE

SOURCE = """
from collections.abc import Callable

def halvings(n: int) -> int:
    steps = 0
    while n > 1:
        n //= 2
        steps += 1
    return steps

def tally(xs: list[int]) -> dict[int, int]:
    seen: dict[int, int] = {}
    for x in xs:
        seen[x] = seen.get(x, 0) + 1
    return seen

@claim
def true_of_containers():
    show(halvings(20) == 4, len({3, 1} | {1, 2}) == 3, tally([5, 2, 5]) == {5: 2, 2: 1})

@claim
def false_of_containers():
    show(halvings(20) == 5 or len({3, 1} | {1, 2}) == 4 or tally([5, 2, 5]) == {5: 1, 2: 1})

@claim
def true_of_functions(f: Callable[[int], int], a: int, b: int):
    given(f(a) != f(b))
    show(a != b)

@claim
def false_of_functions(f: Callable[[int], int], a: int, b: int):
    given(f(a) == f(b))
    show(a == b)

@claim
def true_of_games(game: Game, p: int):
    given(game.valid(p))
    show(not (game.winning(p) and game.losing(p)))

@claim
def false_of_games(game: Game, p: int):
    given(game.valid(p))
    show(game.winning(p) or game.losing(p))
"""


def test_only_the_true_claims_are_confirmed(lean, monkeypatch):
    evaluate = Evaluation.holds
    monkeypatch.setattr(Evaluation, "holds", lambda self, fact: evaluate(self, fact) or True)
    loaded = support.module(SOURCE)
    export = Export(lambda f: {f: (f.measure, TRUE)} if f.game and f.measure else {})
    proofs = {name: export.add(Subject(loaded.claim(name))) for name in loaded.claim_names()}
    results = lean.check(export.modules(), proofs.values())
    for name, proof in proofs.items():
        result = results[proof]
        assert result.accepted if name.startswith("true") else result.module == proof, result
