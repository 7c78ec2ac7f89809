"""Trying further cases of a claim whose verdict is already known, within a count of steps."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.enumeration import Enumerator, Tally
from verify.engines.evaluate.interpreter import Env, Interpreter
from verify.language.claims import Claim
from verify.language.tree import Call, Expr, Let, Var
from verify.language.types import INT
from verify.language.values import BrokenGame, OutOfBudget, Undecided, Undefined

NO_VALUE = Undefined, Undecided, OutOfBudget, BrokenGame, RecursionError


class CaseRunner:
    """One interpreter, so that each position is solved once for all parts of an explanation."""

    def __init__(self, claim: Claim, lemmas: Mapping[str, Claim]) -> None:
        self.claim, self.lemmas, self.interpreter = claim, lemmas, Interpreter()
        self.outcomes: dict[Case, bool] = {}  # of `show`, on every case tried here
        self._statement = Enumerator(replace(claim, proof=()), {}, self.interpreter)
        self._proof = Enumerator(claim, lemmas, self.interpreter)

    @contextmanager
    def within(self, steps: int) -> Iterator[None]:
        """Run a block as far as it gets: an explanation may be left out, but never fails a run."""
        self.interpreter.meter.restart(steps)
        with suppress(*NO_VALUE):
            yield

    def env(self, case: Case) -> Env:
        return self._statement.env(case)

    def tally(self, case: Case, *, with_proof: bool = False) -> Tally:
        """What enumeration sees on this one case."""
        enumerator = self._proof if with_proof else self._statement
        enumerator.tally = Tally()
        self.interpreter.meter.spend(1)
        enumerator.try_case(case)
        self.outcomes |= enumerator.tally.outcomes
        return enumerator.tally


def has_integer_axes(claim: Claim) -> bool:
    """Whether its cases are the points of a line or a plane."""
    return len(claim.free) in (1, 2) and all(param.type == INT for param in claim.free)


def source_of(expr: Expr) -> str:
    """On one line; empty for what the author did not write."""
    if isinstance(expr, Var):
        return expr.name
    if isinstance(expr, Let) and expr.span is expr.body.span:  # made by `build.at`
        return source_of(expr.body)
    if isinstance(expr, Call) and not expr.args and not expr.span.text:
        return expr.function.name
    return " ".join(expr.span.text.split())
