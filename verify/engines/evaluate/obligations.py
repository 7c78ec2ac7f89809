"""Closing an obligation by evaluation, when its goal depends on only finitely many values."""

from verify.engines.evaluate.interpreter import Interpreter
from verify.language import walk
from verify.language.build import has_unbounded, subject
from verify.language.obligations import Fact, Obligation, Premise, Split
from verify.language.tree import Bind, Clause, For, Quantifier, Var
from verify.language.types import BOOL
from verify.language.values import BrokenGame, OutOfBudget, Undecided, Undefined


def holds_by_evaluation(obligation: Obligation, interpreter: Interpreter) -> bool:
    """Premises about unknown values are dropped, which can only make the goal harder."""
    clauses: list[Clause] = []
    known: set[Var] = set()
    for premise in obligation.premises:
        if not isinstance(premise, Fact | Split) and _is_finite(premise, known):
            clauses.append(premise)
            known.update(_bound_by(premise))
        else:
            known.difference_update(_bound_by(premise))
    if not known.issuperset(walk.free_variables(obligation.goal)):
        return False
    if walk.is_opaque(obligation.goal, *clauses):
        return False
    try:
        return bool(interpreter.evaluate(Quantifier(BOOL, True, tuple(clauses), obligation.goal)))
    except (Undefined, Undecided, OutOfBudget, BrokenGame):
        return False


def _is_finite(clause: Clause, known: set[Var]) -> bool:
    return not has_unbounded([clause]) and known.issuperset(walk.free_variables(subject(clause)))


def _bound_by(premise: Premise) -> list[Var]:
    if isinstance(premise, Split):
        return [var for inner in premise.then + premise.otherwise for var in _bound_by(inner)]
    return walk.variables_of(premise.pattern) if isinstance(premise, For | Bind) else []
