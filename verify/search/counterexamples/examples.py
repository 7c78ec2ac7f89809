"""A case that satisfies `given`, where no small case does and the solver's models do not."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from verify.engines.evaluate.cases import Case, fixed_values
from verify.engines.evaluate.interpreter import Interpreter
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import Expr, Prim
from verify.language.types import REAL, TupleType
from verify.language.values import BrokenGame, OutOfBudget, Undecided, Undefined, canonical
from verify.search.counterexamples.plans import plan_of
from verify.search.counterexamples.sampling import Sampler

_STEPS = 60_000
_SQUARES = (2, 7)


def drawn(claim: Claim) -> list[Case]:
    """The first random case that does, if any."""
    run = Interpreter()
    run.meter.restart(int(_STEPS * claim.budget))
    type_ = TupleType(tuple(param.type for param in claim.free))
    with suppress(OutOfBudget, BrokenGame, RecursionError):
        sampler, fixed = Sampler(claim, plan_of(claim), run), fixed_values(claim, run)
        while claim.free:
            run.meter.spend(20)
            with suppress(Undefined, Undecided):
                case = canonical(sampler.draw(), type_)
                env = fixed | dict(zip(claim.free, case, strict=True))
                if not run.failing_part(claim.given, env):
                    return [case]
    return []


def irrational_pins(claim: Claim) -> Iterator[Expr]:
    """The solver takes a fraction for an irrational number, unless it is told which one to take."""
    nodes = walk.nodes(claim.given, *(f.body for f in walk.functions(claim.given)))
    if any(isinstance(node, Prim) and node.op == "rational" for node in nodes):
        for x, square in product([p for p in claim.free if p.type == REAL][:2], _SQUARES):
            yield build.test("eq", Prim(REAL, "mul", (x, x)), build.literal(square, REAL))
