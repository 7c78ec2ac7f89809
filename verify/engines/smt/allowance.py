"""A limit on all the solver's work for one claim, where `Effort` limits only a single query."""

from collections.abc import Callable
from typing import TypeVar

from verify.engines.smt import terms
from verify.engines.smt.solvers import Reply, Solver

_LONGEST = 250_000  # characters; the next round of facts would cost seconds to gather

_PER_QUERY, _PER_TERM = 3_000, 4
_PROGRESS = 6  # how much less is charged for work that succeeds

Result = TypeVar("Result")


class Allowance(Solver):
    """Passes queries on until `left` is used up. Its unit is about a microsecond."""

    def __init__(self, solver: Solver, allowance: int, budget: float) -> None:
        super().__init__(solver.name)
        self._solver, self._budget, self.left = solver, budget, allowance * budget

    def check(self, script: str, limit: int, values: str = "") -> Reply:
        if self.left <= 0 or len(script) > _LONGEST * max(self._budget, 1):
            self.left -= len(script)
            return Reply("failed", "the limit on the search for a proof was reached")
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
