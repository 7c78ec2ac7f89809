"""A guess at what a loop will put into a list that starts empty, or a name that starts as None.

The first turn may read such a name before the line that shows its type. So the statements are
skimmed in order, and any that makes no sense yet is passed over. The loop is then read in earnest.
"""

import ast
from contextlib import suppress

from verify.language.checking import expressions
from verify.language.checking.coercion import as_sequence
from verify.language.checking.scope import Scope
from verify.language.lowering import assignments, blocks, flow, ownership
from verify.language.source import SourceError
from verify.language.tree import Expr


def values_at_the_end(loop: flow.Loop, scope: Scope, exits: blocks.Exits) -> dict[str, Expr]:
    for node in flow.statements([loop]):
        scope = ownership.owning(scope, dict.fromkeys([*scope.local, *scope.owned], ownership.ALL))
        with suppress(SourceError):
            if isinstance(node, ast.For):
                items = as_sequence(expressions.iterable(node.iter, scope), scope.span(node), "")
                scope = scope.plus(expressions.loop_clauses(node.target, items, scope)[1])
            elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr):
                step = assignments.Statement(node, scope, set())
                blocks.carry_out(step, exits)
                scope = step.scope
    return {name: found for name, found in scope.local.items() if isinstance(found, Expr)}
