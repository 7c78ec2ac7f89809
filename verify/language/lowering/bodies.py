"""The body of a `def`, with its `given` and its measure."""

import ast

from verify.language import build
from verify.language.checking.coercion import require_hashable
from verify.language.checking.definitions import take_conditions, take_measure, without_docstring
from verify.language.checking.scope import Scope
from verify.language.lowering import blocks, counting, flow, generators, loops, ownership
from verify.language.lowering.slots import Slot, settled
from verify.language.tree import Display, Expr, Function
from verify.language.types import INT, NONE, ListType, is_vacant, kind_of


def define(
    function: Function, node: ast.FunctionDef, scope: Scope, result: Slot | None = None
) -> None:
    """Fill in the `given`, the measure and the body. With a `result`, `scope` has the names."""
    statements, slot = without_docstring(node), result or Slot(function.returns, fixed=True)
    _check_reached(statements, scope)
    own = {param.name: param for param in function.params} if result is None else {}
    names = [arg.arg for arg in flow.parameters(node)]
    local = dict.fromkeys(flow.bound_names(statements).difference(names), blocks.NEVER_ASSIGNED)
    scope = scope.plus({**local, **own})
    for name in names if node.decorator_list else ():
        if isinstance(passed := scope.local[name], Expr):
            require_hashable(passed.type, scope.span(node), f"`{name}`, which `@cache` looks up,")
    _refuse_shared_memo(statements, scope)
    function.given = take_conditions(statements, "given", scope)
    function.measure = take_measure(statements, scope)
    statements = counting.with_whiles(statements, scope)
    if generators.is_generator(node):
        statements = generators.gathering(statements, node)

    def end(last: Scope) -> Expr:
        may_be_none = not slot.fixed or kind_of(slot.type or INT) == "optional"
        if may_be_none and blocks.RAISED not in last.local:
            return slot.fit(Display(NONE, ()), function.span)
        if blocks.RAISED not in last.local or slot.type is None:
            raise scope.error(node, "a path through this definition ends without `return`")
        return build.item_at(Display(ListType(slot.type), ()), build.integer(0))

    exits = blocks.Exits(flow.liveness(statements), [], loops.lowered, end, slot.fit)
    function.body = settled([slot], lambda: blocks.block(statements, scope, exits), function.span)
    # A cached result is handed out again.
    fresh = 0 if node.decorator_list else min(exits.depths, default=ownership.ALL)
    scope.home.shared.fresh[function] = fresh


def _refuse_shared_memo(statements: list[ast.stmt], scope: Scope) -> None:
    """Said first, since an empty dict would lead to errors about types on the lines above."""
    for node in flow.statements(statements):
        match node:
            case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name))]):
                found = scope.local.get(name) or scope.home.lookup(name)
                if (
                    isinstance(found, Expr)
                    and is_vacant(found.type)
                    and kind_of(found.type) != "list"
                ):
                    cause = f"`{name}` may be shared between calls; for a memo, write `@cache`"
                    raise scope.error(node, cause)


def _check_reached(statements: list[ast.stmt], scope: Scope) -> bool:
    """Refuses a statement that is never reached: to Python a stray `yield` still counts."""
    leaves = False
    for node in statements:
        if leaves:
            raise scope.error(node, "this line is never reached")
        branches = (node.body, node.orelse) if isinstance(node, ast.If | flow.Loop) else ()
        ends = [_check_reached(branch, scope) for branch in branches]
        jumps = isinstance(node, ast.Return | ast.Break | ast.Continue)
        leaves = all(ends) if isinstance(node, ast.If) else jumps
    return leaves
