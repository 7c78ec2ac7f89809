"""A finite guess at a statement about all integers or reals, which is quick to evaluate.

Its counterexamples are only suspects: the value that decides a quantifier may lie further out.
"""

from dataclasses import replace
from functools import reduce

from verify.engines.evaluate.unbounded import always_defined, sample
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import Call, Clause, Expr, Filter, For, IfElse, Prim, Quantifier, Var
from verify.language.types import INT, ListType
from verify.search.counterexamples.conditions import conditions
from verify.search.counterexamples.plans import possible_values
from verify.search.literals import expression_of

_LEAST_REACH = 4


def bounded(claim: Claim) -> Claim:
    """Quantifiers inside recursive definitions stay as they are."""
    if not is_unbounded(claim.given, claim.show):
        return claim
    return replace(claim, given=_finite(claim.given), show=_finite(claim.show))


def is_unbounded(*roots: Expr) -> bool:
    bodies = [part for f in walk.functions(*roots) for part in (f.given, f.body)]
    return any(map(build.is_unbounded, walk.nodes(*roots, *bodies)))


def _finite(expr: Expr) -> Expr:
    def change(node: Expr) -> Expr:
        match node:
            case Quantifier() if build.has_unbounded(node.clauses):
                return replace(node, clauses=_finite_loops(node))
            case Call(function=f) if f.body and not (f.game or walk.is_recursive(f)):
                if is_unbounded(f.body):
                    return replace(node, function=replace(f, body=_finite(f.body)))
        return node

    return walk.rewrite(expr, change)


def _finite_loops(node: Quantifier) -> tuple[Clause, ...]:
    """Where an equation says which value would decide the quantifier, only that one is tried."""
    tests = [clause.condition for clause in node.clauses if isinstance(clause, Filter)]
    deciding = build.test("not", node.body) if node.universal else node.body
    facts = list(conditions(build.conjunction([*tests, deciding])))
    outer, clauses = walk.free_variables(node), list[Clause]()
    known, domains = frozenset(outer), sum(build.has_unbounded([c]) for c in node.clauses)
    for clause in node.clauses:
        match clause:
            case For(pattern=Var() as var) if build.is_unbounded(clause.items):
                items = possible_values(var, facts, known)
                clause = For(var, _or_zero(items) if items else _near(var, outer, domains))
        if not isinstance(clause, Filter):
            known = known.union(walk.variables_of(clause.pattern))
        clauses.append(clause)
    return tuple(clauses)


def _or_zero(items: Expr) -> Expr:
    """`b == a * k` gives no `k` where `a` is 0, and then one value is as good as another."""
    if always_defined(items):
        return items
    has_value = build.test("holds", build.defined(items))
    return IfElse(items.type, has_value, items, expression_of([0], items.type))


def _near(var: Var, outer: list[Var], domains: int) -> Expr:
    """Integers about as large as those that the quantifier speaks of."""
    if var.type != INT:
        return expression_of(sample(var.type, domains), ListType(var.type))
    sizes = [Prim(INT, "abs", (number,)) for number in outer if number.type == INT]
    total = reduce(lambda a, b: Prim(INT, "add", (a, b)), sizes, build.integer(_LEAST_REACH))
    most = build.integer(max(sample(INT, max(domains - 1, 1))))
    reach = Prim(INT, "least", (total, most)) if sizes else most
    bounds = Prim(INT, "neg", (reach,)), reach, build.integer(1)
    return Prim(ListType(INT), "range", bounds)
