"""A formula in the place of a claim's parameter.

What comes out is an ordinary claim with one parameter fewer, so the kernel has no rule about
formulas. In particular a lemma, or an induction hypothesis, speaks of the formula at the values
that it is called with, and never of a value that its caller supplies.
"""

from collections.abc import Mapping
from dataclasses import replace

from verify.language import build, walk
from verify.language.calls import with_calls_completed
from verify.language.claims import Claim, Formula
from verify.language.definedness import is_plainly_defined
from verify.language.tree import Call, Expr, IfElse, Prim, Var
from verify.language.types import BOOL, Scalar


def with_formulas(claim: Claim, formulas: Mapping[Var, Expr]) -> Claim:
    """Each formula is over the remaining parameters, and must be defined where `given` holds."""
    partial = [param for param, formula in formulas.items() if not is_plainly_defined(formula)]
    given = [_tolerant(part, partial) for part in build.conjuncts(claim.given)]
    shown = build.conjuncts(claim.show)
    unsure = [param for param in partial if not any(_evaluates(part, param) for part in shown)]
    guards = [replace(build.defined(param), span=formulas[param].span) for param in unsure]
    show = build.conjunction([*guards, claim.show], claim.show.span)
    stated = build.conjunction(given, claim.given.span) if partial else claim.given
    stated, show, measure, proof = walk.substitute(
        (stated, show, claim.measure, claim.proof), formulas
    )
    changed = replace(
        claim,
        params=tuple(param for param in claim.params if param not in formulas),
        tied=tuple(param for param in claim.tied if param not in formulas),
        formulas=tuple(
            Formula(param, position, formulas[param])
            for position, param in enumerate(claim.params)
            if param in formulas
        ),
        given=stated,
        show=show,
        measure=measure,
        proof=proof,
    )
    return with_calls_completed(changed, {claim.id: changed})


def _tolerant(condition: Expr, partial: list[Var]) -> Expr:
    """An undefined `given` excludes a case. One that a formula leaves undefined must not."""
    used = [param for param in partial if param in walk.free_variables(condition)]
    if not used:
        return condition
    defined = build.test("holds", build.conjunction([build.defined(param) for param in used]))
    not_false = build.test("not", build.test("holds", build.test("not", condition)))
    return IfElse(BOOL, defined, condition, not_false, span=condition.span)


def _evaluates(expr: Expr, param: Var) -> bool:
    """Whether `expr` is plainly undefined wherever `param` is."""
    strict = isinstance(expr, Call) or (
        isinstance(expr, Prim) and expr.op not in ("and", "or", "holds")
    )
    if not (strict and isinstance(expr.type, Scalar)):  # a list may be read only in part
        return expr is param
    return any(_evaluates(arg, param) for arg in walk.children(expr))
