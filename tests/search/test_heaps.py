"""A game that splits heaps gets its xor unaided. The library's lemmas have tests of their own."""

from contextlib import closing

from projects import project, write_claims  # noqa: F401

from verify.explain.findings import Findings
from verify.kernel.evaluation import Evaluator
from verify.lessons.tied_claim import Tied
from verify.run.discovery import discover
from verify.run.proving.prover import Prover

UNEQUAL = """
from verify.library.bits import xor_all

def moves(p: list[int]) -> list[tuple[int, int]]:
    return [(i, a) for i, n in enumerate(p) for a in range(1, n) if a < n - a]

def play(p: list[int], m: tuple[int, int]) -> list[int]:
    return p[: m[0]] + [m[1], p[m[0]] - m[1]] + p[m[0] + 1 :]

def size(p: list[int]) -> int:
    return sum(2 * n - 1 for n in p)

game = Game(moves, play, valid=lambda p: all(n >= 1 for n in p), measure=size)

@claim
def c(p: list[int]):
    given(game.valid(p))
    show(game.grundy(p) == xor_all([game.grundy([n]) for n in p]))
"""


def test_the_heaps_of_grundys_game_are_independent():
    found = discover([str(write_claims("a.py", UNEQUAL))])
    (claim,) = found.claims.values()
    findings = Findings(Evaluator().run(claim, {}, lambda _: None).tally)
    with closing(Prover(found.loader, found.loader.claim, audited=False)) as prover:
        prover.prove(Tied(claim), findings)
    assert findings.certificate and not findings.notes
    assert "verify/library/heaps.py::heaps_add" in findings.lemmas
