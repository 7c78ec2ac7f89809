"""A limit on all the solver's work for one claim, where `Effort` limits only a single query."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from verify.engines.smt import terms
from verify.engines.smt.printing import NONLINEAR
from verify.engines.smt.solvers import Reply, Solver

_LONGEST = 250_000  # characters; the next round of facts would cost seconds to gather

_LONG = 40_000  # characters
_PER_QUERY, _PER_TERM = 3_000, 4
_PROGRESS = 6  # how much less is charged for work that succeeds

Result = TypeVar("Result")


class Allowance(Solver):
    """Passes queries on until `left` is used up. Its unit is about a microsecond."""

    def __init__(self, solver: Solver, allowance: int, budget: float) -> None:
        super().__init__(solver.name)
        self._solver, self._budget, self.left = solver, budget, allowance * budget
        self._is_lifted = False

    @contextmanager
    def lifted(self) -> Iterator[None]:
        """For a while, nothing is refused or charged."""
        left, self._is_lifted = self.left, True
        try:
            yield
        finally:
            self.left, self._is_lifted = left, False

    def check(self, script: str, limit: int, values: str = "") -> Reply:
        if self._is_lifted:
            return self._solver.check(script, limit, values)
        if self.left <= 0 or len(script) > _LONGEST * max(self._budget, 1):
            self.left -= len(script)
            return Reply("failed", "the limit on the search for a proof was reached")
        if most := _most_work(script):
            limit = min(limit, int(most * max(self._budget, 1)))
        reply = self._solver.check(script, limit, values)
        self.left -= _PER_QUERY + len(script) // 2
        self.left -= limit // 3 if reply.status == "unknown" else 0
        return reply

    def spending(self, ask: Callable[[], Result], succeeded: Callable[[Result], bool]) -> Result:
        """Charge also for the terms that are built. A proof is not cut off for its length."""
        left, built = self.left, terms.work()
        result = ask()
        cost = left - self.left + _PER_TERM * (terms.work() - built)
        self.left = left - (cost // _PROGRESS if succeeded(result) else cost)
        return result


def _most_work(script: str) -> int | None:
    """z3 takes longer for each unit of its count on a long query, and on products of reals."""
    is_nonlinear = NONLINEAR in script
    if len(script) > _LONG:
        return 120_000 if is_nonlinear and " Real" in script else 700_000
    return 1_400_000 if is_nonlinear else None
