"""A claim whose `given` allows only finitely many cases, as a statement that can be evaluated."""

from verify.engines.evaluate.enumeration import Enumerator
from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.lean.proofs.portfolio import portfolio
from verify.engines.lean.proofs.tables import Evaluation
from verify.engines.lean.statements.declarations import Declarations
from verify.engines.lean.statements.syntax import Scope, Unsupported, text
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import Bind, Clause, Expr, Filter, For, Prim, Quantifier, Var
from verify.language.types import BOOL, INT, ListType
from verify.language.values import Value


def by_evaluation(claim: Claim, written: Declarations) -> list[str]:
    """The range is guessed from the cases that satisfy `given`. Lean must show that it is all."""
    name = written.names.of(claim)
    cases = Enumerator(claim, {}, Interpreter()).run().outcomes if claim.free else {}
    domains = [_domain(p, [case[i] for case in cases], claim) for i, p in enumerate(claim.free)]
    clauses: list[Clause] = list(map(For, claim.free, domains))
    clauses += map(Bind, claim.tied, claim.fixed)
    evaluation = Evaluation()
    passing = Filter(build.test("holds", claim.given))
    if not evaluation.holds(Quantifier(BOOL, True, (*clauses, passing), claim.show)):
        raise Unsupported("an `any` or an `all` in it is defined only because it stops early")
    tables, tactic = evaluation.proof(name, (claim.given, claim.show, claim.fixed), written)
    if not claim.free:
        return [*tables, f"theorem {name}.proof : {name} := by\n  delta {name}; {tactic}"]
    args, _, scope = Scope().declare_all(claim.free)
    statement = written.statement(claim, scope)
    lists = [text(written.values.value(domain, scope)) for domain in domains]
    ranges = "".join(f"∀ {arg} ∈ {items}, " for arg, items in zip(args, lists, strict=True))
    premises = [f"h_{i}" for i in range(len(statement.premises))]
    covered = []
    for arg, param in zip(args, claim.free, strict=True):
        inside = f"cases {arg} <;> decide" if param.type == BOOL else portfolio(claim.given)
        covered.append(f"{arg} (by strictly {inside})")
    return [
        *tables,
        f"theorem {name}.cases : {ranges}{statement} := by\n  {tactic}",
        f"theorem {name}.proof : {name} := fun {' '.join(args + premises)} =>\n"
        f"  {' '.join([f'{name}.cases', *covered, *premises])}",
    ]


def _domain(param: Var, seen: list[Value], claim: Claim) -> Expr:
    for fact in build.conjuncts(claim.given):
        listed = isinstance(fact, Prim) and fact.op == "in" and fact.args[0] is param
        if isinstance(fact, Prim) and listed and not walk.free_variables(fact.args[1]):
            return fact.args[1]
    values = [False, True] if param.type == BOOL else sorted(set(seen))
    if param.type == INT and values and values[-1] - values[0] < 4 * len(values) + 100:
        ends = values[0], values[-1] + 1, 1
        return Prim(ListType(INT), "range", tuple(map(build.integer, ends)))
    return build.literal(values, ListType(param.type))
