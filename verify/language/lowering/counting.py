"""`itertools.count`, which has no end, as a `while` loop."""

import ast
import copy
from contextlib import suppress

from verify.language.checking.scope import Scope, arguments_of
from verify.language.lowering import flow
from verify.language.source import SourceError


def with_whiles(statements: list[ast.stmt], scope: Scope) -> list[ast.stmt]:
    """The statements, with no `for` over `count(...)` among them."""
    if not any(
        isinstance(s, ast.For) and _counts(s.iter, scope) for s in flow.statements(statements)
    ):
        return statements
    found: list[ast.stmt] = []
    for node in map(copy.copy, statements):
        if isinstance(node, ast.If | flow.Loop):
            node.body, node.orelse = with_whiles(node.body, scope), with_whiles(node.orelse, scope)
        found += (
            _while(node, scope)
            if isinstance(node, ast.For) and _counts(node.iter, scope)
            else [node]
        )
    return found


def first_of(call: ast.Call, scope: Scope) -> ast.FunctionDef | None:
    """`next(x for x in count() if ...)`, as a definition that searches."""
    match call:
        case ast.Call(args=[ast.GeneratorExp(element, [loop])], keywords=[]) if (
            scope.builtin_called(call) == "next" and _counts(loop.iter, scope) and not loop.is_async
        ):
            body: ast.stmt = ast.Return(element)
            for test in reversed(loop.ifs):
                body = ast.If(test, [body], [])
            spec = ast.arguments([], [], None, [], [], None, [])
            search = ast.FunctionDef(
                "first count", spec, [ast.For(loop.target, loop.iter, [body], [])], [], None
            )
            return ast.fix_missing_locations(ast.copy_location(search, call))
    return None


def _counts(items: ast.expr, scope: Scope) -> bool:
    with suppress(SourceError):  # it is raised again in its own place
        return scope.builtin_called(items) == "count"
    return False


def _while(node: ast.For, scope: Scope) -> list[ast.stmt]:
    assert isinstance(node.iter, ast.Call)
    given = arguments_of(node.iter, ["start", "step"], 0, scope)
    count, step = (f"the {word} at {node.lineno}:{node.col_offset}" for word in ("count", "step"))

    def assigned(name: str, value: ast.expr) -> ast.stmt:
        return ast.Assign([ast.Name(name, ast.Store())], value)

    now = ast.Name(count, ast.Load())
    turn = [
        ast.Assign([node.target], now),
        assigned(count, ast.BinOp(now, ast.Add(), ast.Name(step, ast.Load()))),
    ]
    forever = ast.copy_location(ast.Constant(True), node.iter)
    made = [
        assigned(count, given.get("start", ast.Constant(0))),
        assigned(step, given.get("step", ast.Constant(1))),
        ast.While(forever, [*turn, *node.body], []),
    ]
    return [ast.fix_missing_locations(ast.copy_location(each, node)) for each in made]
