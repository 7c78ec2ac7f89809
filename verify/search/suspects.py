"""Cases beyond the range on which a claim seems to fail. The interpreter replays them."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain

from verify.engines.evaluate.cases import Case, fixed_values, size
from verify.engines.evaluate.interpreter import Interpreter
from verify.language import walk
from verify.language.claims import Claim
from verify.language.tree import Const
from verify.language.types import INT
from verify.language.values import BrokenGame, OutOfBudget, Undecided

_STEPS = 400_000  # for each of the two kinds of case, at the default budget
_ONWARD = 2_000
_CONSTANTS = 8


def suspects(claim: Claim, seen: Collection[Case]) -> Iterator[Case]:
    """Large numbers that the claim mentions, then the numbers that follow the range."""
    places = [i for i, param in enumerate(claim.free) if param.type == INT]
    if not (seen and places):
        return
    bases = min(seen, key=size), max(seen, key=size)
    tops = {i: max(case[i] for case in seen) for i in places}

    def varied(i: int, value: int) -> Iterator[Case]:
        return ((*base[:i], value, *base[i + 1 :]) for base in bases)

    mentioned = [n + d for n in _constants(claim) for d in (0, 1, -1)]
    named = (c for n in mentioned for i in places if n > tops[i] for c in varied(i, n))
    onward = (c for d in range(1, _ONWARD) for i in places for c in varied(i, tops[i] + d))
    powers = (2**k + d for k in range(8, 65, 4) for d in (-1, 0, 1))
    far = (c for n in powers for i in places for c in varied(i, n))
    run = Interpreter()
    for cases in (named, chain(onward, far)):
        run.meter.restart(int(_STEPS * claim.budget))
        with suppress(OutOfBudget, Undecided, BrokenGame):
            fixed = fixed_values(claim, run)
            for case in cases:
                env = {**fixed, **dict(zip(claim.free, case, strict=True))}
                if not run.failing_part(claim.given, env) and run.failing_part(claim.show, env):
                    yield case
                    return


def _constants(claim: Claim) -> list[int]:
    parts = claim.given, claim.show
    nodes = walk.nodes(*parts, *(function.body for function in walk.functions(*parts)))
    numbers = {int(node.value) for node in nodes if isinstance(node, Const) and node.type == INT}
    return sorted(numbers)[-_CONSTANTS:]
