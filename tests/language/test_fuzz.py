"""Damaged claim files are read or refused with a place, and never raise anything else."""

import re
from pathlib import Path
from random import Random

import generators
import support

from verify.engines.evaluate.enumeration import Enumerator
from verify.engines.evaluate.interpreter import Interpreter
from verify.language.claims import Claim
from verify.language.limits import FRAMES, recursion_limit
from verify.language.loader import Loader
from verify.language.source import SourceError
from verify.language.walk import lemmas_of

CLAIMS = '''
from typing import TypeVar
T = TypeVar("T")
LOW, HIGH = 0, 4
WORDS = quote("a.md", "a pile of <<n>>")

def half(n: int) -> int:
    given(n >= 0)
    decreases(n)
    if n < 2:
        return 0
    a, b = n - 2, [*range(2), 0.5]
    return 1 + half(a)

@argument
def look(g: Game, p: T):
    given(g.valid(p))
    for q in g.options(p):
        assert g.longest(q) < g.longest(p), "shorter"

@claim(check=POSITIONS, expect="flawed", at="shorter")
def ends(p: Position):
    """Play ends."""
    given(game.valid(p))
    show(any(k >= game.longest(p) for k in integers))
    look(game, p)
    if game.winning(p) and game.moves(p):
        m = pick(m for m in game.moves(p) if game.losing(game.play(p, m)))
    witness(game.longest(p))

@claim(check=((n, n / 2) for n in range(LOW, HIGH)), budget=2)
def halves(n: int, x: Real):
    given(0 <= n < HIGH, x == n / 2)
    show(half(n) <= x < sqrt(n * n) + 1)
    decreases(n)
    if n not in {0, 1}:
        halves(n - 2, x - 1)
'''
# fmt: off
PIECES = [
    "None", "...", "*", "**", "()", "[]", "[[]]", "{}", "''", "b''", "f'{p}'", "1j", "1e999", "_",
    "True", "0.5", "lambda: 0", "yield", "await p", "\\\n", "\t", "\f", "²", "\u00a0", "é", "≤",
    "range(3)", "range", "tuple[()]", "(x for x in [1])", "zip([1], [2], strict=True)", "p[::0]",
    "WORDS", "game", "game.play", "half", "look", "ends", "T", "Game", "integers", hex(2**15000),
]
# fmt: on


def damaged(random):
    game = generators.game(random)
    text = f"{game.text}POSITIONS = {game.positions}\n{CLAIMS}"
    for _ in range(random.choice([1, 1, 2])):
        parts = re.findall(
            random.choice([r"\w+|\s+|.", r"\w+(?:\([^()]*\))?|\s+|.", r".*\n"]), text
        )
        words = [i for i, part in enumerate(parts) if len(part.strip()) > 1 or part.isalnum()]
        i = random.choice(words if random.random() < 0.85 else range(len(parts)))
        parts[i] = random.choice(["", parts[random.choice(words)], *random.sample(PIECES, 2)])
        text = "".join(parts)
    return text


def read(text):
    """Load the text and enumerate what is well-formed; say how far it got."""
    try:
        module = Loader().load(Path("sample.py"), support.IMPORTS + text)
    except SourceError as error:
        assert error.line >= 1 and error.column >= 1
        return "refused"
    claims = {claim.id: claim for claim in map(module.claim, module.claim_names())}
    good = {id_: claim for id_, claim in claims.items() if isinstance(claim, Claim)}
    for claim in good.values():
        if set(lemmas_of(claim)) <= good.keys():
            enumerator = Enumerator(claim, good, Interpreter())
            enumerator.interpreter.meter.restart(1500)
            enumerator.run()
    faults = [*map(str, module.errors()), *(claims[id_].message for id_ in claims.keys() - good)]
    assert all(re.match(r"sample\.py:\d+:\d+: ", fault) for fault in faults), faults
    return "faulty" if faults else "read"


def test_damaged_files():
    with recursion_limit(FRAMES):
        outcomes = [read(damaged(Random(seed))) for seed in range(200)]
    assert min(map(outcomes.count, ["refused", "faulty", "read"])) >= 5
