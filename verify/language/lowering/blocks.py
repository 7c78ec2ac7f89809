"""The statements of a definition, as one expression."""

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from verify.frozen import frozen
from verify.language import build
from verify.language.checking import definitions, expressions
from verify.language.checking.scope import Entity, Perhaps, Scope, Unbound
from verify.language.lowering import assignments, closures, containers, flow, ownership
from verify.language.lowering.slots import Slot, settled
from verify.language.source import Span
from verify.language.tree import FALSE, Bind, Display, Expr, IfElse, Var
from verify.language.types import BOOL, ListType, Type, items_of

NEVER_ASSIGNED = Unbound()  # that very object; any other `Unbound` may hide a value
RAISED = "%raised"


@frozen
class Exits:
    """What a block is worth, for each way in which control can leave it."""

    live: flow.Liveness
    depths: list[int]  # of each value that the definition returns
    loop: Callable[[flow.Loop, Sequence[ast.stmt], Scope, "Exits"], Expr]  # with what follows it
    end: Callable[[Scope], Expr]
    returned: Callable[[Expr, Span], Expr]
    broken: Callable[[Scope], Expr] | None = None
    continued: Callable[[Scope], Expr] | None = None
    # It sees the remaining statements before each one is lowered, and may take them over.
    special: Callable[[Sequence[ast.stmt], Scope, "Exits"], Expr | None] | None = None


def block(statements: Sequence[ast.stmt], scope: Scope, exits: Exits) -> Expr:
    done: list[tuple[list[Bind], Span]] = []
    result = None
    for i, node in enumerate(statements):
        scope.count(node)
        if exits.special and (result := exits.special(statements[i:], scope, exits)):
            break
        if isinstance(node, ast.If | flow.Loop | ast.Break | ast.Continue):
            result = _branching(node, statements[i + 1 :], scope, exits)
            break
        step = assignments.Statement(node, scope, exits.live.after.get(node, set()))
        result = carry_out(step, exits)
        done.append((step.binds, step.span))
        scope = step.scope
        if result:
            break
    result = result or exits.end(scope)
    for binds, span in reversed(done):
        result = build.bound(binds, result, span)
    return result


def carry_out(step: assignments.Statement, exits: Exits) -> Expr | None:
    node, scope = step.node, step.scope
    match node:
        case ast.Return():
            written = node.value or ast.copy_location(ast.Constant(None), node)
            result = expressions.value(written, scope)
            exits.depths.append(step.depth(written))
            return exits.returned(result, scope.span(written))
        case ast.Assign() | ast.AnnAssign():
            step.assign(node)
        case ast.AugAssign():
            step.augment(node)
        case ast.Delete():
            step.delete(node)
        case ast.FunctionDef():
            definitions.check_signature(node, scope)
            step.define(node.name, closures.lifted(node, scope))
        case ast.Assert() | ast.Raise():
            test = (
                expressions.condition(node.test, scope) if isinstance(node, ast.Assert) else FALSE
            )
            checked = containers.helper("asserted", [test], BOOL, step.span, scope)
            step.binds.append(Bind(Var(BOOL, "_"), checked))
            step.scope = scope.plus({RAISED: FALSE}) if test is FALSE else scope
        case ast.Pass() | ast.Expr(value=ast.Constant(value=str())):
            pass
        case ast.Expr() if scope.builtin_called(node) in ("given", "decreases"):
            cause = "`given`, then `decreases`, come first in a definition"
            raise scope.error(node, f"{cause}; `decreases` also in a `while`")
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr=name)) as call) if (
            name in flow.MUTATORS
        ):
            step.mutate(call)
        case ast.Expr():
            expressions.value(node.value, scope)
            raise scope.error(node, "this value is not used, and a call can change nothing")
        case _:
            cause = "a definition has only assignments, `if`, loops, `def`, `assert` and `return`"
            raise scope.error(node, cause)
    return None


def _branching(node: ast.stmt, rest: Sequence[ast.stmt], scope: Scope, exits: Exits) -> Expr:
    if isinstance(node, ast.If):
        test = expressions.condition(node.test, scope)
        return conditional(test, (node.body, node.orelse), node, rest, scope, exits)
    if isinstance(node, flow.Loop):
        return exits.loop(node, rest, scope, exits)
    leave = exits.broken if isinstance(node, ast.Break) else exits.continued
    if leave is None:
        raise scope.error(node, "this is outside any loop")
    return leave(scope)


def conditional(
    test: Expr,
    branches: tuple[list[ast.stmt], list[ast.stmt]],
    node: ast.stmt,
    rest: Sequence[ast.stmt],
    scope: Scope,
    exits: Exits,
) -> Expr:
    span = scope.span(node)
    if flow.jumps(branches[0] + branches[1]):
        scope.count(node, 10)  # `rest` may be written twice, so reach the limit early
        then, otherwise = (block([*branch, *rest], scope, exits) for branch in branches)
        return IfElse(then.type, test, then, otherwise, span=span)
    # The branches only assign, so they are one assignment and `rest` is written once.
    changed = flow.changed_names(branches[0] + branches[1]) & scope.local.keys()
    sure = flow.surely_bound(branches[0]) & flow.surely_bound(branches[1])
    sure |= {name for name in changed if isinstance(scope.local[name], Expr)}
    unsure = {name for name in changed - sure if isinstance(scope.local[name], Perhaps)}
    names = sorted((sure | unsure) & changed & exits.live.after[node])
    ends: list[Scope] = []

    def branch_value(statements: list[ast.stmt]) -> Expr:
        slots = [Slot(None, f"`{name}`") for name in names]

        def end(last: Scope) -> Expr:
            ends.append(last)
            values = (carried(name, name in unsure, last, node) for name in names)
            return build.tuple_of(
                [s.fit(v, span) for s, v in zip(slots, values, strict=True)], span
            )

        inner = replace(exits, end=end, special=None)
        return settled(slots, lambda: block(statements, scope, inner), span)

    then, otherwise = map(branch_value, branches)
    values = expressions.if_else(test, then, otherwise, node, scope)
    bound, entities = variables(names, items_of(values.type), unsure, span)
    after = forgetting(scope, changed).plus(entities)
    owned = ownership.common({**scope.owned, **dict.fromkeys(names, ownership.ALL)}, ends)
    body = block(rest, replace(after, owned=owned), exits)
    return build.bound([Bind(tuple(bound), values)], body, span)


def carried(name: str, unsure: bool, scope: Scope, node: ast.stmt) -> Expr:
    """The value of a name where paths meet; if it is `unsure` to have one, a list of it."""
    entity = scope.local[name]
    if isinstance(entity, Expr):
        return Display(ListType(entity.type), (entity,)) if unsure else entity
    if unsure and isinstance(entity, Perhaps):
        return entity.holder
    if unsure and entity is NEVER_ASSIGNED:
        return containers.vacant("list", scope.span(node))
    cause = entity.cause if isinstance(entity, Unbound) else "must be one function on every path"
    raise scope.error(node, f"`{name}` {cause}")


def variables(
    names: Sequence[str], types: Iterable[Type], unsure: set[str], span: Span
) -> tuple[list[Var], dict[str, Entity]]:
    """New variables for what is `carried`, and what the names then stand for."""
    bound = [Var(type_, name, span=span) for name, type_ in zip(names, types, strict=False)]
    return bound, {var.name: Perhaps(var) if var.name in unsure else var for var in bound}


def forgetting(scope: Scope, names: Iterable[str]) -> Scope:
    """These have changed, or may have."""
    return closures.rebound(scope, {name: Unbound() for name in names})
