"""The head of a `def`: its parameters, its types, and the `given` and `decreases` that open it."""

import ast

from verify.language import build
from verify.language.checking import annotations, expressions
from verify.language.checking.coercion import coerce
from verify.language.checking.scope import Builtin, Scope, dotted, suggest
from verify.language.lowering import flow, generators, targets
from verify.language.tree import Expr, Function, Var
from verify.language.types import BOOL, INT, Type

CACHES = (Builtin("cache"), Builtin("lru_cache"))


def plain_parameters(node: ast.FunctionDef, scope: Scope) -> list[ast.arg]:
    if flow.parameters(node) != node.args.args or node.args.kwarg or node.args.defaults:
        raise scope.error(node, f"`{node.name}` may have only plain parameters, without defaults")
    _check_names(node, scope)
    return node.args.args


def check_signature(node: ast.FunctionDef, scope: Scope) -> None:
    _check_names(node, scope)
    if node.args.kwarg:
        raise scope.error(node, f"`{node.name}` cannot take `**`; name each parameter")
    for mark in node.decorator_list:
        if mark_of(mark, scope) not in CACHES:
            cause = "a `def` is marked `@claim`, `@argument`, `@cache` or not at all"
            raise scope.error(mark, cause + suggest(dotted(mark), ["claim", "argument", "cache"]))
    for each in flow.statements(node.body):
        if isinstance(each, ast.Global | ast.Nonlocal):
            raise scope.error(each, "a definition changes only its own names; return the value")
    results = [each.value for each in flow.statements(node.body) if isinstance(each, ast.Return)]
    if generators.is_generator(node):
        if any(results) or node.decorator_list:
            raise scope.error(
                node, "a definition with `yield` has no `@cache`, and returns no value"
            )
    elif (node.returns is None and not any(results)) or isinstance(node.returns, ast.Constant):
        cause = "needs a return type, as in `-> int`; if it is a claim, put `@claim` above it"
        raise scope.error(node, f"`{node.name}` {cause}")


def mark_of(decorator: ast.expr, scope: Scope) -> object:
    return scope.resolve(decorator.func if isinstance(decorator, ast.Call) else decorator)


def _check_names(node: ast.FunctionDef, scope: Scope) -> None:
    if len({arg.arg for arg in flow.parameters(node)}) < len(flow.parameters(node)):
        raise scope.error(node, f"two parameters of `{node.name}` have one name")


def header(node: ast.FunctionDef, scope: Scope) -> Function | None:
    """The function without its body, which is all that a caller needs; None if that depends
    on the call.
    """
    if generators.is_generator(node):
        return None
    args = flow.parameters(node)
    shapes = [annotations.shape_of(a, scope) for a in (*(a.annotation for a in args), node.returns)]
    types = [s for s in shapes if isinstance(s, Type) and not annotations.variables_in(s)]
    if len(types) < len(shapes) or args != node.args.args or node.args.defaults:
        return None
    *takes, returns = (annotations.substituted(type_, {}) for type_ in types)
    params = (Var(t, arg.arg, span=scope.span(arg)) for t, arg in zip(takes, args, strict=True))
    return Function(node.name, tuple(params), returns, scope.span(node))


def declared_result(node: ast.FunctionDef, scope: Scope) -> Type | None:
    shape = None if generators.is_generator(node) else annotations.shape_of(node.returns, scope)
    return annotations.annotation(node.returns, scope) if node.returns and shape else None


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
    parts = [expressions.typed(arg, BOOL, scope, what) for call in calls for arg in call.args]
    return build.conjunction(parts, scope.span(calls[0])) if calls else build.conjunction([])


def take_measure(statements: list[ast.stmt], scope: Scope) -> Expr | None:
    measures = [arg for call in take_calls(statements, "decreases", scope) for arg in call.args]
    if len(measures) > 1:
        raise scope.error(measures[1], "there is one measure; combine these into one int")
    return expressions.typed(measures[0], INT, scope, "a measure") if measures else None


def assignment(node: ast.Assign | ast.AnnAssign, scope: Scope) -> tuple[ast.expr, Expr]:
    """Outside a definition, where nothing changes: the target, and a value that fits it."""
    if isinstance(node, ast.Assign):
        if len(node.targets) > 1:
            raise scope.error(node, "assign one name at a time")
        if isinstance(node.targets[0], ast.Name):
            return node.targets[0], expressions.value(node.value, scope)
        return targets.reshaped(node.targets[0], expressions.iterable(node.value, scope), scope)
    if node.value is None:
        raise scope.error(node, "this name needs a value")
    found = expressions.value(node.value, scope)
    if annotations.shape_of(node.annotation, scope) is None:
        return node.target, found
    wanted = annotations.annotation(node.annotation, scope)
    return node.target, coerce(found, wanted, scope.span(node.value), "the value")
