"""`for` and `while`, as recursive definitions over the names that one turn hands to the next."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from verify.language import build, walk
from verify.language.checking import definitions, expressions, operators
from verify.language.checking.coercion import coerce
from verify.language.checking.scope import Scope
from verify.language.definedness import is_plainly_defined
from verify.language.loops import STOPPED, WHILE
from verify.language.lowering import (
    blocks,
    closures,
    containers,
    flow,
    folds,
    foresight,
    gathering,
    ownership,
    searching,
)
from verify.language.lowering.sites import note_order
from verify.language.lowering.slots import Slot, settled
from verify.language.lowering.targets import names_in, pattern, reshaped
from verify.language.lowering.turns import entered, header, late_reads
from verify.language.source import SourceError, Span
from verify.language.tree import Bind, Call, Const, Display, Expr, Function, IfElse, Prim, Var
from verify.language.types import BOOL, INT, ListType, is_vacant, parts_of


def lowered(node: flow.Loop, rest: Sequence[ast.stmt], scope: Scope, exits: blocks.Exits) -> Expr:
    if isinstance(node, ast.While) and (counted := _counting(node, scope)):
        for names in (exits.live.turn, exits.live.after):
            names[counted] = names[node]
        node = counted
    if isinstance(node, ast.While):
        loop = _Loop(node, scope, exits)
        return loop.then(loop.as_while(node), rest)
    items, inside = entered(node, scope)
    # A comprehension, a `sum` or an `any` needs no invariant, and the engines know more of it.
    if additions := gathering.additions_of(node, scope, exits.live):
        return gathering.gathered(node, items, additions, rest, (scope, inside), exits)
    if (ending := searching.one_ending(node, scope, exits.live)) is not None:
        return searching.searched(node, items, ending, rest, (scope, inside), exits)
    note_order(items, header(node, scope), scope)
    loop = _Loop(node, inside, exits)
    if loop.stops and operators.is_generator(items) and not is_plainly_defined(items):
        raise scope.error(node.iter, "this loop may stop early; wrap its generator in `list(...)`")
    items = operators.read_in_part(items, scope.span(node.iter)) if loop.stops else items
    ended = loop.as_fold(node, operators.listed(items) if operators.is_generator(items) else items)
    loop.owned = {name: own for name, own in loop.owned.items() if not name.startswith("%")}
    loop.owned |= {name: cap for name, cap in scope.owned.items() if name.startswith("%")}
    return loop.then(ended, rest)


def _counting(node: ast.While, scope: Scope) -> ast.For | None:
    """`while i < n: ...; i += 1` is a `for`, which surely ends and is open to induction on n."""
    match node.test:
        case ast.Compare(ast.Name(name) as counter, [ast.Lt() | ast.LtE() as op], [bound]):
            pass
        case _:
            return None
    steps = [each for each in node.body if _is_increment(each, name)]
    others = flow.changed_names(each for each in node.body if each not in steps)
    skips = any(isinstance(jump, ast.Continue) for jump in flow.jumps(node.body))
    if len(steps) != 1 or skips or name in others or scope.builtin_called(node.body[0]):
        return None
    if "range" in scope.local or scope.home.lookup("range"):
        return None
    ints = all(expressions.value(side, scope).type == INT for side in (counter, bound))
    if not ints or late_reads(bound, scope) & {name, *others}:
        return None
    stop = ast.BinOp(bound, ast.Add(), ast.Constant(1)) if isinstance(op, ast.LtE) else bound
    items = ast.Call(ast.Name("range", ast.Load()), [counter, stop], [])
    loop = ast.For(
        ast.Name(name, ast.Store()), ast.copy_location(items, node.test), node.body, node.orelse
    )
    return ast.fix_missing_locations(ast.copy_location(loop, node))


def _is_increment(node: ast.stmt, name: str) -> bool:
    match node:
        case ast.AugAssign(ast.Name(target), ast.Add(), ast.Constant(int(step))):
            return target == name and step == 1 and step is not True
    return False


class _Loop:
    """Its state is the names that it carries; then, if need be, a list of the value that it
    returns, and whether it has stopped early.
    """

    def __init__(self, node: flow.Loop, scope: Scope, exits: blocks.Exits) -> None:
        self.node, self.scope, self.exits, self.span = node, scope, exits, header(node, scope)
        targets = names_in(node.target) if isinstance(node, ast.For) else []
        self.changed = (flow.changed_names(node.body) | set(targets)) & scope.local.keys()
        self.names = sorted(self.changed & (exits.live.turn[node] | exits.live.after[node]))
        self.unsure = {name for name in self.names if not isinstance(scope.local[name], Expr)}
        self.start = [blocks.carried(n, n in self.unsure, scope, node) for n in self.names]
        jumps = flow.jumps(node.body)
        self.returns = any(isinstance(jump, ast.Return) for jump in jumps)
        self.breaks = any(isinstance(jump, ast.Break) for jump in jumps)
        self.stops = self.returns or self.breaks
        self.slots = [Slot(v.type, f"`{n}`") for n, v in zip(self.names, self.start, strict=True)]
        self.result = Slot(containers.vacant("list", self.span).type)
        self.owned = dict(scope.owned)
        self._owners = Slot(None, "who owns each list")
        self._ends: list[Scope] = []

    def as_fold(self, node: ast.For, items: Expr) -> Expr:
        turns = folds.turns_over(items)

        def attempt() -> tuple[list[Var], Expr]:
            state, scope = self._turn()
            target, item = reshaped(node.target, turns.item, scope)
            bound, names = pattern(target, item.type, scope)
            exits = self._exits(state, lambda last: self._state(state, last, stopped=False))
            step = blocks.block(node.body, closures.rebound(scope, names), exits)
            self._check_owners()
            return state, build.bound([Bind(bound, item)], step)

        state, step = self._settled(attempt)
        return folds.fold(
            turns, state, [*self._first(), *self._extras(None, False)], step, self.span
        )

    def as_while(self, node: ast.While) -> Expr:
        loop = Function(WHILE, (), INT, self.span)

        def attempt() -> tuple[list[Var], Expr]:
            state, scope = self._turn()
            own, statements = state[: len(self.names)], list(node.body)
            loop.returns = build.tuple_of(state).type

            def again(last: Scope) -> Expr:
                return build.call(loop, *self._values(own, last, self.names))

            test = expressions.condition(node.test, scope)
            if measure := definitions.take_measure(statements, scope):
                # The last turn may take it below 0.
                loop.measure = Prim(INT, "greatest", (build.plus(measure, 1), build.integer(0)))
            turn = blocks.block(statements, scope, self._exits(state, again))
            self._check_owners()
            done = build.tuple_of([*own, *self._extras(None, False)])
            return own, turn if _is_true(test) else IfElse(done.type, test, turn, done)

        own, body = self._settled(attempt)
        read = walk.free_variables(build.tuple_of([body, loop.measure or body]))
        context = [var for var in read if var not in own]

        def with_context(node: Expr) -> Expr:
            is_again = isinstance(node, Call) and node.function is loop
            return build.call(loop, *walk.children(node), *context) if is_again else node

        loop.params, loop.body = (*own, *context), walk.rewrite(body, with_context)
        return Call(loop.returns, loop, (*self._first(), *context), span=self.span)

    def then(self, ended: Expr, rest: Sequence[ast.stmt]) -> Expr:
        """What follows the loop, whose final state is `ended`."""
        node, exits, (state, scope) = self.node, self.exits, self._turn()
        endless = isinstance(node, ast.While) and _is_true(scope.read.get(node.test))
        after = None
        if node.orelse and self.breaks:
            after = blocks.conditional(state[-1], ([], node.orelse), node, rest, scope, exits)
        elif self.breaks or not (endless and self.returns):
            after = blocks.block([*node.orelse, *rest], scope, exits)
        if self.returns:
            returned = state[len(self.names)]
            result = exits.returned(build.item_at(returned, build.integer(0)), self.span)
            test = operators.truth(returned, self.span)
            after = IfElse(result.type, test, result, after, span=self.span) if after else result
        assert after
        return build.bound([Bind(tuple(state), ended)], after, self.span)

    def _settled(self, attempt: Callable[[], tuple[list[Var], Expr]]) -> tuple[list[Var], Expr]:
        slots = [*self.slots, self.result, self._owners]
        try:
            return settled(slots, attempt, self.span)
        except SourceError:
            if not self._foresee():
                raise
        self._ends = []
        return settled(slots, attempt, self.span)

    def _foresee(self) -> bool:
        """Whether the type of some name that starts empty has been learnt."""
        pairs = zip(self.names, self.slots, strict=True)
        empty = {
            name: slot for name, slot in pairs if any(map(is_vacant, parts_of(slot.type or INT)))
        }
        found = foresight.values_at_the_end(self.node, self._turn()[1], self.exits) if empty else {}
        for name, slot in empty.items():
            slot.widened = False
            if name in found and name not in self.unsure:
                with suppress(SourceError):
                    slot.fit(found[name], self.span)
        return any(slot.widened for slot in empty.values())

    def _turn(self) -> tuple[list[Var], Scope]:
        """New variables for the state, and the scope in which the names stand for them."""
        types = [slot.type or INT for slot in self.slots]
        state, entities = blocks.variables(self.names, types, self.unsure, self.span)
        if self.returns:
            state.append(Var(self.result.type or INT, "_"))
        if self.stops:
            state.append(Var(BOOL, STOPPED))
        scope = blocks.forgetting(self.scope, self.changed).plus(entities)
        lost = self.changed - set(self.names) | self.unsure
        return state, replace(scope, owned={n: v for n, v in self.owned.items() if n not in lost})

    def _exits(self, state: list[Var], again: Callable[[Scope], Expr]) -> blocks.Exits:
        def returned(value: Expr, span: Span) -> Expr:
            extras = self._extras(Display(ListType(value.type), (value,), span=span), True)
            return build.tuple_of([*state[: len(self.names)], *extras])

        def broken(last: Scope) -> Expr:
            return self._state(state, last, stopped=True)

        return replace(
            self.exits, end=again, returned=returned, broken=broken, continued=again, special=None
        )

    def _state(self, state: list[Var], last: Scope, stopped: bool) -> Expr:
        wanted = self.exits.live.after[self.node] if stopped else self.names
        return build.tuple_of([*self._values(state, last, wanted), *self._extras(None, stopped)])

    def _values(
        self, state: list[Var], last: Scope, wanted: Sequence[str] | set[str]
    ) -> list[Expr]:
        """The values at the end of a turn. One that nothing will read is left as it was."""
        unread = {n: self.owned[n] for n in self.changed & self.owned.keys() if n not in wanted}
        self._ends.append(ownership.owning(last, unread))
        values = [
            blocks.carried(name, name in self.unsure, last, self.node) if name in wanted else old
            for name, old in zip(self.names, state, strict=False)
        ]
        return [slot.fit(value, self.span) for slot, value in zip(self.slots, values, strict=True)]

    def _extras(self, returned: Expr | None, stopped: bool) -> list[Expr]:
        value = returned or containers.vacant("list", self.span)
        result = [self.result.fit(value, value.span)] if self.returns else []
        return [*result, Const(BOOL, stopped)] if self.stops else []

    def _first(self) -> list[Expr]:
        pairs = zip(self.start, self.slots, strict=True)
        return [coerce(value, slot.type or INT, self.span, slot.what) for value, slot in pairs]

    def _check_owners(self) -> None:
        """The next turn owns only what this one has left it."""
        owned = ownership.common(self.owned, self._ends)
        self._owners.widened, self.owned, self._ends = owned != self.owned, owned, []


def _is_true(test: Expr | None) -> bool:
    return isinstance(test, Const) and bool(test.value)
