"""Which engine answers an obligation: algebra, evaluation or z3."""

from dataclasses import replace

from verify.engines.algebra.roots import exact
from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.meter import DEFAULT_STEPS
from verify.engines.evaluate.obligations import holds_by_evaluation
from verify.engines.smt.attempts import Effort, decide
from verify.engines.smt.solvers import Solver
from verify.engines.smt.translation import Translator
from verify.language import build, walk
from verify.language.obligations import Answer, Obligation
from verify.language.tree import Bind, Expr, Prim, Var
from verify.language.types import REAL

_EVALUATION_SHARE = 4  # of a claim's budget, for all the steps of its proof


class Portfolio:
    """The engines at work on one claim."""

    def __init__(self, solver: Solver, budget: float = 1) -> None:
        self._solver, self._budget = solver, budget
        self._translator = Translator({})
        self._interpreter = Interpreter(decides_irrational=False)
        self._interpreter.meter.restart(int(DEFAULT_STEPS * budget) // _EVALUATION_SHARE)

    def answer(self, obligation: Obligation, effort: Effort, evaluate: bool) -> Answer:
        """Unless `evaluate` is set, the goal must follow from the premises by reasoning."""
        if by_algebra := self._by_algebra(obligation, effort):
            return by_algebra
        if evaluate and holds_by_evaluation(obligation, self._interpreter):
            return Answer(True, "evaluation")
        return self.solve(obligation, effort)

    def solve(self, obligation: Obligation, effort: Effort) -> Answer:
        work = min(int(effort.work * self._budget), 2**31)
        if self._translator.total is not obligation.total:
            self._translator = Translator(obligation.total)
        effort = replace(effort, work=max(work, 1), terms=int(effort.terms * max(self._budget, 1)))
        answer = decide(obligation, self._solver, effort, self._translator)
        return replace(answer, candidates=exact(answer.candidates))

    def _by_algebra(self, obligation: Obligation, effort: Effort) -> Answer | None:
        """An identity between powers, with its domain and its guards left to z3."""
        binds = [premise for premise in obligation.premises if isinstance(premise, Bind)]
        names = {bind.pattern: bind.value for bind in binds if isinstance(bind.pattern, Var)}
        rest: list[Expr] = []
        laws: list[str] | None = None
        for part in build.conjuncts(obligation.goal):
            found = None
            if isinstance(part, Prim) and _equates_powers(part, names):
                from verify.engines.algebra.identities import identity

                if found := identity(part.args[0], part.args[1], names):
                    rest += [*map(build.defined, part.args), *found.conditions]
                    laws = [*(laws or ()), *found.laws]
            rest += [] if found else [part]
        if laws is None:
            return None
        guards = self.solve(replace(obligation, goal=build.conjunction(rest)), effort)
        note = ", ".join(dict.fromkeys(laws))
        return replace(guards, engine="sympy", note=note) if guards.valid else None


def _equates_powers(part: Prim, names: dict[Var, Expr]) -> bool:
    if part.op != "eq" or part.args[0].type != REAL:
        return False
    named = [names[var] for var in walk.free_variables(part) if var in names]
    return any(isinstance(n, Prim) and n.op == "rpow" for n in walk.nodes(part, *named))
