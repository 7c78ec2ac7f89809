"""What a claim says before its proof: `given`s and names, taken in order, and then `show`s."""

import ast
from dataclasses import replace

from verify.frozen import frozen
from verify.language import build, walk
from verify.language.checking.definitions import assignment, take_conditions
from verify.language.checking.scope import Scope
from verify.language.definedness import is_plainly_defined
from verify.language.lowering.targets import pattern
from verify.language.tree import TRUE, Bind, Expr, Let, Quantifier


@frozen
class Preamble:
    given: Expr
    show: Expr
    names: tuple[Bind, ...]
    scope: Scope  # with the names in it


def take_preamble(statements: list[ast.stmt], claim: ast.FunctionDef, scope: Scope) -> Preamble:
    """Remove it from `statements`. Where a name is undefined, so is `show`."""
    names: list[Bind] = []
    given = take_conditions(statements, "given", scope)
    while statements and isinstance(node := statements[0], ast.Assign | ast.AnnAssign):
        del statements[0]
        target, value = assignment(node, scope)
        bound, new = pattern(target, value.type, scope)
        new.pop("_", None)
        for name in new.keys() & scope.local.keys():
            raise scope.error(target, f"`{name}` already has a value; a claim never rebinds a name")
        names.append(Bind(bound, value))
        scope = scope.plus(new)
        if (more := take_conditions(statements, "given", scope)) is not TRUE:
            later = [_unless_undefined(names, part) for part in build.conjuncts(more)]
            given = build.conjunction([given, *later], more.span if given is TRUE else given.span)
    if not statements or scope.builtin_called(statements[0]) != "show":
        where = statements[0] if statements else claim
        raise scope.error(where, "a claim needs `show(...)`, after its names and `given`s")
    show = take_conditions(statements, "show", scope)
    if names:
        first, *rest = build.conjuncts(show) or [show]
        parts = [_inside(names, first), *(with_names(names, part) for part in rest)]
        show = build.conjunction(parts, show.span)
    return Preamble(given, show, tuple(names), scope)


def with_names(names: list[Bind] | tuple[Bind, ...], expr: Expr) -> Expr:
    """`expr` under those of the names that it needs."""
    needed, kept = set(walk.free_variables(expr)), []
    for name in reversed(names):
        if needed.intersection(walk.variables_of(name.pattern)):
            needed.update(walk.free_variables(name.value))
            kept.append(name)
    return _inside(kept[::-1], expr)


def _inside(names: list[Bind], expr: Expr) -> Expr:
    if names and isinstance(expr, Quantifier) and not expr.universal:
        return replace(expr, clauses=(*names, *expr.clauses))  # `witness` looks for an `any`
    for name in reversed(names):
        expr = Let(expr.type, name.pattern, name.value, expr, span=expr.span)
    return expr


def _unless_undefined(names: list[Bind], condition: Expr) -> Expr:
    """A later `given` cannot excuse a case on which an earlier name has no value."""
    evaluated, stated = _inside(names, TRUE), with_names(names, condition)
    if is_plainly_defined(evaluated):
        return stated
    fails = build.test("not", build.test("holds", evaluated))
    return build.test("or", fails, stated, span=condition.span)
