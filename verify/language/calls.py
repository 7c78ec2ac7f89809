"""Calls of a claim, which may leave out the parameters that it reads from its lesson.

Such an argument is at first the callee's own parameter. Once the lessons are read, it becomes
the value; or, for a formula, it goes. The kernel checks the finished call as it does any other.
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from verify.language import build
from verify.language.checking.scope import ClaimName, Scope, dotted
from verify.language.claims import Cases, Claim, Each, Inline, Step, Use
from verify.language.lowering import functions
from verify.language.lowering.operands import site_of
from verify.language.tree import Call, Expr, Function, Var
from verify.language.types import BOOL


def claim_arguments(call: ast.Call, callee: ClaimName, scope: Scope) -> tuple[Expr, ...]:
    """One for each parameter. Of those read from the lesson, the last are left out first."""
    named = {keyword.arg for keyword in call.keywords}
    unnamed = [param for param in callee.params if param.name not in named]
    missing = len(unnamed) - len(call.args)
    left_out = [p for p in callee.tied() if p in unnamed][-missing:] if missing > 0 else []
    passed = tuple(param for param in callee.params if param not in left_out)
    args = dict(zip(passed, _arguments(call, passed, scope), strict=True))
    return tuple(args.get(param, param) for param in callee.params)


def _arguments(node: ast.Call, params: tuple[Var, ...], scope: Scope) -> tuple[Expr, ...]:
    stand_in = Function(dotted(node.func), params, BOOL, scope.span(node))
    made = functions.call(stand_in, (), site_of(node, scope))
    assert isinstance(made, Call)
    return made.args


def with_calls_completed(claim: Claim, lemmas: Mapping[str, Claim]) -> Claim:
    """Fit the calls of `lemmas` to what those have read. Each call is to be fitted once."""

    def completed(use: Use) -> Step:
        return _completed(use, claim, lemmas[use.claim]) if use.claim in lemmas else use

    return replace(claim, proof=_with_uses(claim.proof, completed))


def _completed(use: Use, caller: Claim, lemma: Claim) -> Step:
    dropped = {formula.position for formula in lemma.formulas}
    kept = [arg for position, arg in enumerate(use.args) if position not in dropped]
    fixed: dict[Expr, Expr] = dict(zip(lemma.tied, lemma.fixed, strict=False))
    args = tuple(fixed.get(arg, arg) for arg in kept)
    call = replace(use, args=args)
    # To pass on a formula of one's own is to mean the lemma's. Any other value must equal it.
    own = [formula.value for formula in caller.formulas]
    equations = [
        build.test("eq", arg, build.at(lemma.params, args, formula.value), span=use.span)
        for formula in lemma.formulas
        if (arg := use.args[formula.position]) is not formula.param and arg not in own
    ]
    if not equations:
        return call
    return Inline(lemma.name, (), (), build.conjunction(equations), (call,), span=use.span)


def _with_uses(steps: Sequence[Step], change: Callable[[Use], Step]) -> tuple[Step, ...]:
    def changed(step: Step) -> Step:
        match step:
            case Use():
                return change(step)
            case Cases(then=then, otherwise=otherwise):
                return replace(
                    step, then=_with_uses(then, change), otherwise=_with_uses(otherwise, change)
                )
            case Each(body=body) | Inline(body=body):
                return replace(step, body=_with_uses(body, change))
        return step

    return tuple(map(changed, steps))
