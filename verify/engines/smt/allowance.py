"""A limit on all the solver's work for one claim, where `Effort` limits only a single query."""

from verify.engines.smt.solvers import Reply, Solver

_LONGEST = 250_000  # characters; the next round of facts would cost seconds to gather


class Allowance(Solver):
    """Passes queries on until `left` is used up. Its unit is the cost of writing one character."""

    def __init__(self, solver: Solver, allowance: int, budget: float) -> None:
        super().__init__(solver.name)
        self._solver, self._budget, self._allowance = solver, budget, allowance
        self.renew()

    def renew(self) -> None:
        self.left = self._allowance * self._budget

    def check(self, script: str, limit: int, values: str = "") -> Reply:
        if self.left <= 0 or len(script) > _LONGEST * max(self._budget, 1):
            self.left -= len(script)
            return Reply("failed", "the limit on the search for a proof was reached")
        reply = self._solver.check(script, limit, values)
        # A query that closes a step is progress, so a long proof is not cut off for its length.
        self.left -= len(script) // (4 if reply.status == "unsat" else 1)
        self.left -= limit // 3 if reply.status == "unknown" else 0
        return reply
