"""A definition with `yield`, as one that returns the list of all that it yields."""

import ast
import copy

from verify.language import walk
from verify.language.definedness import can_fail
from verify.language.lowering import containers, flow
from verify.language.standard import standard_name
from verify.language.tree import TRUE, Call, Expr

_YIELDED = "what is yielded"


def is_generator(node: ast.FunctionDef) -> bool:
    statements = flow.statements(node.body)
    return any(
        isinstance(s, ast.Expr) and isinstance(s.value, ast.Yield | ast.YieldFrom)
        for s in statements
    )


def gathering(statements: list[ast.stmt], node: ast.FunctionDef) -> list[ast.stmt]:
    start = ast.Assign([ast.Name(_YIELDED, ast.Store())], ast.List([], ast.Load()))
    whole = ast.Module([start, *copy.deepcopy(statements), ast.Return(None)], [])
    for each in (whole.body[0], whole.body[-1]):
        ast.copy_location(each, node)
    for each in flow.statements(whole.body):
        gathered = ast.Name(_YIELDED, ast.Load())
        if isinstance(each, ast.Return) and each.value is None:
            each.value = gathered
        elif isinstance(each, ast.Expr) and isinstance(each.value, ast.Yield | ast.YieldFrom):
            method = "append" if isinstance(each.value, ast.Yield) else "extend"
            item = each.value.value or ast.Constant(None)
            each.value = ast.Call(ast.Attribute(gathered, method, ast.Load()), [item], [])
    return ast.fix_missing_locations(whole).body


def as_iterator(call: Call) -> Expr:
    """A reader may stop early only if nothing later could have failed."""
    body = call.function.body
    harmless = ("containers.appended", "containers.extended")
    calls_others = any(standard_name(f) not in harmless for f in walk.callees(body))
    is_open = body is None or call.function.given is not TRUE or calls_others
    safe = not is_open and not any(map(can_fail, walk.nodes(body)))
    return containers.once(call, call.span, "iterator" if safe else "stream")
