"""A `def` to a typed function: its statements become one expression."""

import ast

from verify.language import build
from verify.language.coercion import coerce
from verify.language.expressions import (
    annotation,
    assigned_names,
    condition,
    if_else,
    iterable,
    pattern,
    typed,
    value,
)
from verify.language.operators import listed
from verify.language.scope import Entity, Scope
from verify.language.tree import Expr, Function, IfElse, Let, Var
from verify.language.types import BOOL, INT, ListType, Type


def plain_parameters(node: ast.FunctionDef, scope: Scope) -> list[ast.arg]:
    spec = node.args
    if spec.vararg or spec.kwarg or spec.kwonlyargs or spec.posonlyargs or spec.defaults:
        raise scope.error(node, f"`{node.name}` may have only plain parameters, without defaults")
    if len({arg.arg for arg in spec.args}) < len(spec.args):
        raise scope.error(node, f"two parameters of `{node.name}` have one name")
    return spec.args


def parameters(node: ast.FunctionDef, scope: Scope) -> tuple[Var, ...]:
    params = []
    for arg in plain_parameters(node, scope):
        if arg.annotation is None:
            raise scope.error(arg, f"`{arg.arg}` needs a type, as in `{arg.arg}: int`")
        params.append(Var(annotation(arg.annotation, scope), arg.arg, span=scope.span(arg)))
    return tuple(params)


def header(node: ast.FunctionDef, scope: Scope) -> Function:
    """The function without its body, which is all that a caller needs."""
    if node.returns is None or isinstance(node.returns, ast.Constant):
        cause = "needs a return type, as in `-> int`; if it is a claim, put `@claim` above it"
        raise scope.error(node, f"`{node.name}` {cause}")
    returns = annotation(node.returns, scope)
    return Function(node.name, parameters(node, scope), returns, scope.span(node))


def define(function: Function, node: ast.FunctionDef, scope: Scope) -> None:
    """Fill in the `given`, the measure and the body of a `header`."""
    statements = without_docstring(node)
    _always_returns(statements, scope)
    scope = scope.plus(_locals(statements)).plus({param.name: param for param in function.params})
    function.given = take_conditions(statements, "given", scope)
    function.measure = take_measure(statements, scope)
    function.body = _block(statements, function.returns, node, scope)


def _always_returns(statements: list[ast.stmt], scope: Scope) -> bool:
    """Refuses a statement that is never reached: to Python a stray `yield` still counts."""
    returns = False
    for node in statements:
        if returns:
            raise scope.error(node, "this line is never reached")
        branches = (node.body, node.orelse) if isinstance(node, ast.If) else ()
        ends = [_always_returns(branch, scope) for branch in branches]
        returns = all(ends) if ends else isinstance(node, ast.Return)
    return returns


def without_docstring(node: ast.FunctionDef) -> list[ast.stmt]:
    return node.body[ast.get_docstring(node) is not None :]


def take_calls(statements: list[ast.stmt], name: str, scope: Scope) -> list[ast.Call]:
    """Remove the leading calls of a built-in from `statements`."""
    calls = []
    while statements and isinstance(first := statements[0], ast.Expr):
        if not isinstance(first.value, ast.Call) or scope.builtin_called(first) != name:
            break
        if first.value.keywords or not first.value.args:
            raise scope.error(first, f"`{name}` takes one or more plain arguments")
        calls.append(first.value)
        del statements[0]
    return calls


def take_conditions(statements: list[ast.stmt], name: str, scope: Scope) -> Expr:
    calls = take_calls(statements, name, scope)
    what = f"an argument of `{name}`"
    parts = [typed(arg, BOOL, scope, what) for call in calls for arg in call.args]
    return build.conjunction(parts, scope.span(calls[0])) if calls else build.conjunction([])


def take_measure(statements: list[ast.stmt], scope: Scope) -> Expr | None:
    measures = [arg for call in take_calls(statements, "decreases", scope) for arg in call.args]
    if len(measures) > 1:
        raise scope.error(measures[1], "there is one measure; combine these into one int")
    return typed(measures[0], INT, scope, "a measure") if measures else None


def assignment(node: ast.Assign | ast.AnnAssign, scope: Scope) -> tuple[ast.expr, Expr]:
    if isinstance(node, ast.Assign):
        if len(node.targets) > 1:
            raise scope.error(node, "assign one name at a time")
        if isinstance(node.targets[0], ast.Name):
            return node.targets[0], value(node.value, scope)
        whole = iterable(node.value, scope)  # unpacking reads an iterator once, to its end
        return node.targets[0], listed(whole) if isinstance(whole.type, ListType) else whole
    if node.value is None:
        raise scope.error(node, "this name needs a value")
    return node.target, typed(node.value, annotation(node.annotation, scope), scope, "the value")


def _locals(statements: list[ast.stmt]) -> dict[str, Entity]:
    targets: list[ast.expr] = []
    for node in (inner for statement in statements for inner in ast.walk(statement)):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets += node.targets if isinstance(node, ast.Assign) else [node.target]
    return assigned_names([t for t in targets if isinstance(t, ast.Name | ast.Tuple | ast.List)])


def _block(statements: list[ast.stmt], returns: Type | None, end: ast.AST, scope: Scope) -> Expr:
    """The value returned. It is converted to `returns`, if that is known."""
    if not statements:
        raise scope.error(end, "a path through this definition ends without `return`")
    first, rest = statements[0], statements[1:]
    scope.count(first)
    match first:
        case ast.Return(value=ast.expr() as returned):
            result = value(returned, scope)
            return coerce(result, returns or result.type, scope.span(returned), "the result")
        case ast.Assign() | ast.AnnAssign():
            target, assigned = assignment(first, scope)
            target_pattern, names = pattern(target, assigned.type, scope)
            body = _block(rest, returns, end, scope.plus(names))
            return Let(body.type, target_pattern, assigned, body, span=scope.span(first))
        case ast.If() if any(isinstance(node, ast.Return) for node in ast.walk(first)):
            scope.count(first, 10)  # `rest` may be written twice, so reach the limit early
            test = condition(first.test, scope)
            then = _block(first.body + rest, returns, end, scope)
            otherwise = _block(first.orelse + rest, returns, end, scope)
            return IfElse(returns or then.type, test, then, otherwise, span=scope.span(first))
        case ast.If():
            return _merge(first, rest, returns, end, scope)
        case ast.Pass():
            return _block(rest, returns, end, scope)
        case ast.For() | ast.While():
            raise scope.error(first, "a definition has no loops; use a comprehension or recursion")
        case ast.AugAssign():
            raise scope.error(first, "nothing mutates; write `x = x + ...`")
        case ast.Expr() if scope.builtin_called(first) in ("given", "decreases"):
            raise scope.error(first, "`given`, then `decreases`, come first in a definition")
    raise scope.error(first, "a definition has only assignments, `if` and `return <value>`")


def _merge(
    node: ast.If, rest: list[ast.stmt], returns: Type | None, end: ast.AST, scope: Scope
) -> Expr:
    """An `if` that only assigns, as one assignment, so that `rest` is not written twice."""
    ready = {name for name in _locals([node]) if isinstance(scope.local.get(name), Var)}
    names = sorted(_surely_assigned([node]) | ready)
    target = ast.Tuple([ast.Name(name) for name in names])
    leave: list[ast.stmt] = [ast.Return(target)]
    ast.fix_missing_locations(ast.copy_location(leave[0], node))
    then, otherwise = (_block(part + leave, None, end, scope) for part in (node.body, node.orelse))
    values = if_else(condition(node.test, scope), then, otherwise, node, scope)
    target_pattern, bound = pattern(target, values.type, scope)
    body = _block(rest, returns, end, scope.plus(bound))
    return Let(body.type, target_pattern, values, body, span=scope.span(node))


def _surely_assigned(statements: list[ast.stmt]) -> set[str]:
    names: set[str] = set()
    for node in statements:
        if isinstance(node, ast.If):
            names |= _surely_assigned(node.body) & _surely_assigned(node.orelse)
        else:
            names |= _locals([node]).keys()
    return names
