"""A loop that only gathers or adds up, as a comprehension or a `sum`."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from verify.frozen import frozen
from verify.language import build
from verify.language.checking import expressions, operators
from verify.language.checking.scope import Builtin, Closure, Scope
from verify.language.lowering import (
    assignments,
    blocks,
    callees,
    containers,
    flow,
    iterators,
    numbers,
    ownership,
    sets,
    turns,
)
from verify.language.lowering.sites import Site, note_order
from verify.language.lowering.slots import Slot, settled
from verify.language.lowering.targets import names_in
from verify.language.source import Span
from verify.language.tree import (
    Bind,
    Comprehension,
    Display,
    Expr,
    For,
    IfElse,
    Prim,
    Var,
)
from verify.language.types import INT, REAL, ListType, element_of, is_vacant, kind_of

_OPERATIONS: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.BitXor: "xor"}


@frozen
class _Addition:
    """A statement that puts one more value into a name, and does not read the name otherwise."""

    name: str
    operation: str  # "list", "set", "min", "max" or one of `_OPERATIONS`
    value: ast.expr
    mentions: int  # of the name


def _carried(node: ast.For, scope: Scope, live: flow.Liveness) -> set[str]:
    changed = flow.changed_names(node.body).union(names_in(node.target)) & scope.local.keys()
    return changed & (live.turn[node] | live.after[node])


def additions_of(node: ast.For, scope: Scope, live: flow.Liveness) -> dict[ast.stmt, _Addition]:
    """Nothing, unless they are all that one turn hands to the next."""
    carried = _carried(node, scope, live)
    each = ((statement, _addition(statement, scope)) for statement in flow.statements(node.body))
    found = {statement: one for statement, one in each if one and one.name in carried}
    for name in carried:
        own = [one for one in found.values() if one.name == name]
        only = flow.mentions([node.target, *node.body], name) == sum(one.mentions for one in own)
        if not only or len({one.operation for one in own}) != 1:
            return {}
    inner = [loop for loop in flow.statements(node.body) if isinstance(loop, flow.Loop)]
    for loop in [node, *(loop for loop in inner if found.keys() & set(flow.statements([loop])))]:
        if not isinstance(loop, ast.For) or _carried(loop, scope, live) - carried:
            return {}
        stops = not all(isinstance(jump, ast.Continue) for jump in flow.jumps(loop.body))
        if stops or (loop.orelse and loop is not node):
            return {}
    return found


def _addition(node: ast.stmt, scope: Scope) -> _Addition | None:
    match node:
        case ast.Expr(
            ast.Call(ast.Attribute(ast.Name(name), "append" | "add" as method), [value], [])
        ) if not isinstance(value, ast.Starred):
            found = _Addition(name, "list" if method == "append" else "set", value, 1)
        case ast.AugAssign(ast.Name(name), op, value) if type(op) in _OPERATIONS:
            found = _Addition(name, _OPERATIONS[type(op)], value, 1)
        case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), op, value)) if same == name:
            found = _Addition(name, _OPERATIONS.get(type(op), ""), value, 2)
        case ast.Assign(
            [ast.Name(name)],
            ast.Call(ast.Name("min" | "max" as which), [ast.Name(same), value], []),
        ) if same == name and which not in scope.local and not scope.home.lookup(which):
            found = _Addition(name, "" if isinstance(value, ast.Starred) else which, value, 2)
        case _:
            return None
    old = scope.local.get(name)
    if not isinstance(old, Var) or not found.operation:
        return None
    is_number = old.type in (INT, REAL) and found.operation not in ("list", "set")
    return found if is_number or kind_of(old.type) == found.operation else None


def gathered(
    node: ast.For,
    items: Expr,
    additions: dict[ast.stmt, _Addition],
    rest: Sequence[ast.stmt],
    scopes: tuple[Scope, Scope],
    exits: blocks.Exits,
) -> Expr:
    (scope, inside), span = scopes, turns.header(node, scopes[0])
    totals, ends, depths = {}, list[Scope](), {}
    for name, operation in sorted({(one.name, one.operation) for one in additions.values()}):
        if operation in ("list", "set"):
            ownership.require(name, 1, node, inside)
        gatherer = _Gatherer(name, additions, exits, span)
        added = gatherer.gather(node, items, inside)
        ends += gatherer.ends
        depths[name] = min(inside.owned.get(name, 0), 1 + gatherer.depth)
        if operation == "list":
            note_order(items, span, scope)
        old = scope.local[name]
        assert isinstance(old, Expr)
        totals[Var(old.type, name)] = _combined(old, operation, added, span, scope)
    binds = [Bind(Var(total.type, var.name, span=span), total) for var, total in totals.items()]
    names = {b.pattern.name: b.pattern for b in binds if isinstance(b.pattern, Var)}
    after = ownership.owning(turns.left(node, scopes, ends).plus(names), depths)
    return build.bound(binds, blocks.block([*node.orelse, *rest], after, exits), span)


def _combined(old: Expr, operation: str, added: Expr, span: Span, scope: Scope) -> Expr:
    if operation in ("list", "set"):
        added = sets.set_of(added, "set", span) if operation == "set" else added
        joined = ast.BitOr() if operation == "set" else ast.Add()
        return added if is_vacant(old.type) else operators.binary(joined, old, added, span)
    site = Site(operation, [], {}, span, scope)
    if operation in ("min", "max"):
        everything = operators.binary(ast.Add(), Display(ListType(old.type), (old,)), added, span)
        return callees.called(Closure(Builtin(operation)), [everything], span, scope)
    if operation == "sub":
        total = Prim(element_of(added.type), "sum", (added,), span=span)
        return operators.binary(ast.Sub(), old, total, span)
    operators.binary(numbers.OPERATORS[operation], old, Var(element_of(added.type), "_"), span)
    return iterators.folded(Closure(Builtin(operation)), added, old, site)


class _Gatherer:
    """Lowers the body of a loop to the list of the values that one turn puts into one name."""

    def __init__(
        self, name: str, additions: dict[ast.stmt, _Addition], exits: blocks.Exits, span: Span
    ) -> None:
        self._name, self._additions, self._span = name, additions, span
        self._nothing = containers.vacant("list", span)
        self._slot = Slot(self._nothing.type, f"what is put into `{name}`")
        self._exits = replace(exits, end=self._end, continued=self._end, special=self._special)
        self.ends: list[Scope] = []
        self.depth = ownership.ALL

    def gather(self, node: ast.For, items: Expr, scope: Scope) -> Expr:
        return settled([self._slot], lambda: self._loop(node, items, scope), self._span)

    def _loop(self, node: ast.For, items: Expr, scope: Scope) -> Expr:
        clauses, inside = turns.turn(node, items, scope)
        added = blocks.block(node.body, inside, self._exits)
        more, added = turns.as_clauses(added)
        if isinstance(added, Display) and len(added.items) == 1:
            element = added.items[0]
        elif isinstance(added, Comprehension):
            more, element = [*more, *added.clauses], added.element
        else:
            element = Var(element_of(added.type), "_")
            more.append(For(element, added))
        return Comprehension(added.type, (*clauses, *more), element, span=self._span)

    def _end(self, scope: Scope) -> Expr:
        self.ends.append(scope)
        return self._slot.fit(self._nothing, self._span)

    def _special(
        self, statements: Sequence[ast.stmt], scope: Scope, exits: blocks.Exits
    ) -> Expr | None:
        node, rest, since = statements[0], statements[1:], len(self.ends)
        if not self._additions.keys() & set(flow.statements([node])):
            return None
        if node in self._additions:
            return self._add(node, rest, scope)
        changed = flow.changed_names([node]) & scope.local.keys()
        changed -= {one.name for one in self._additions.values()}
        if isinstance(node, ast.For):
            items, inside = turns.entered(node, scope)
            if any(one.operation == "list" for one in self._additions.values()):
                note_order(items, self._span, scope)
            added = self._loop(node, items, inside)
            return self._joined(added, rest, turns.left(node, (scope, inside), self.ends[since:]))
        assert isinstance(node, ast.If)
        apart = not flow.jumps([node]) and not changed & exits.live.after[node]
        test = expressions.condition(node.test, scope)
        scope.count(node, 10)
        then, otherwise = (
            blocks.block([*branch, *([] if apart else rest)], scope, exits)
            for branch in (node.body, node.orelse)
        )
        added = IfElse(then.type, test, then, otherwise, span=scope.span(node))
        if not apart:
            return added
        owned = ownership.common(scope.owned, self.ends[since:])
        return self._joined(added, rest, blocks.forgetting(replace(scope, owned=owned), changed))

    def _add(self, node: ast.stmt, rest: Sequence[ast.stmt], scope: Scope) -> Expr:
        one = self._additions[node]
        step = assignments.Statement(node, scope, self._exits.live.after[node])
        value, added = expressions.value(one.value, step.scope), self._nothing
        if one.operation not in ("list", "set"):
            value = operators.number(value, scope.span(one.value))
        if one.name == self._name:
            self.depth = min(self.depth, step.depth(one.value))
            added = Display(ListType(value.type), (value,), span=step.span)
        step.keep(one.value)
        added = self._joined(self._slot.fit(added, step.span), rest, step.scope)
        return build.bound(step.binds, added, step.span)

    def _joined(self, added: Expr, rest: Sequence[ast.stmt], scope: Scope) -> Expr:
        later = blocks.block(rest, scope, self._exits)
        if turns.is_nothing(added) or turns.is_nothing(later):
            return later if turns.is_nothing(added) else added
        return Prim(later.type, "concat", (added, later), span=self._span)
