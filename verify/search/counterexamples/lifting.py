"""The variables of an `all` over `integers` or `reals`, made parameters of a claim."""

from dataclasses import replace

from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import TRUE, Bind, Call, Clause, Expr, Filter, For, Let, Quantifier, Var
from verify.language.types import BOOL


def lifted(claim: Claim) -> Claim:
    """Its cases begin with a case of `claim`, and where one of its conjuncts fails, so does that
    conjunct of `claim`."""
    parts = [opened(_as_loop(part)) for part in build.conjuncts(claim.show)]
    more = tuple(dict.fromkeys(var for variables, _ in parts for var in variables))
    if not more:
        return claim
    params, given = (*claim.params, *more), [claim.given]
    if len(parts) == 1:
        tests = [c.condition for c in parts[0][1].clauses if isinstance(c, Filter)]
        given += [test for test in tests if set(walk.free_variables(test)) <= set(params)]
    show = build.conjunction([rest for _, rest in parts])
    return replace(claim, params=params, given=build.conjunction(given), show=show, check=None)


def opened(node: Quantifier) -> tuple[tuple[Var, ...], Quantifier]:
    """The variables that run over an unbounded domain, and the quantifier without their loops."""
    variables, kept = list[Var](), list[Clause]()
    for clause in node.clauses:
        if isinstance(clause, For) and build.is_unbounded(clause.items):
            variables += walk.variables_of(clause.pattern)
        else:
            kept.append(clause)
    return tuple(variables), replace(node, clauses=(Bind(Var(BOOL, "_"), TRUE), *kept))


def _as_loop(fact: Expr) -> Quantifier:
    """An `all` that `fact` implies, with every `all` that it leads to among its own loops."""
    clauses: tuple[Clause, ...]
    match fact:
        case Quantifier(universal=True, clauses=clauses, body=body):
            pass
        case Let(pattern=pattern, value=value, body=body):
            clauses = (Bind(pattern, value),)
        case Call(function=f) if f.body and not (f.game or walk.is_recursive(f)):
            clauses, body = tuple(map(Bind, f.params, fact.args)), f.body
        case _:
            return Quantifier(BOOL, True, (), fact)
    inner = _as_loop(body)
    if not build.has_unbounded((*clauses, *inner.clauses)):
        return Quantifier(BOOL, True, (), fact)
    return replace(inner, clauses=(*clauses, *inner.clauses))
