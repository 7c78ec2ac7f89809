"""The code for a turn of a loop, which changes a list in place if its old value is not read again.

A list that the loop owns is an `Owned`. Changing it, or passing it on, uses it up. Nothing else
points into its buffer: any other expression that reads it, and gives a list, gives a copy.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from verify.engines.native.code import data
from verify.engines.native.code.buffers import Buffers
from verify.engines.native.code.data import Datum, Holder, Items
from verify.engines.native.code.expressions import Emitter
from verify.engines.native.code.streams import Env, bind
from verify.engines.native.memory import has_lists
from verify.frozen import unique
from verify.language import walk
from verify.language.standard import standard_name
from verify.language.tree import Call, Const, Display, Expr, Field, IfElse, Let, Pattern, Prim, Var
from verify.language.types import ListType, TupleType, Type

_CHANGES = ("containers.stored", "containers.appended", "containers.deleted")


@unique
class Owned:
    items: Items
    depth: int  # of loops; one further in runs many times, so it cannot use this up


class Turn:
    """`inner` writes a call that is a loop of its own, or gives None."""

    def __init__(
        self,
        emitter: Emitter,
        buffers: Buffers,
        inner: Callable[[Call, Env], Datum | None],
        in_place: bool,
    ) -> None:
        self._e, self._buffers, self._inner, self._in_place = emitter, buffers, inner, in_place
        self.depth = 0
        self.used_up: set[Owned] = set()
        self.spoilt = False  # something was read after it was used up, so this code is wrong

    def value(self, node: Expr, env: Env) -> Datum:
        """It may hold `Owned` lists."""
        if not (self._in_place and has_lists(node.type) and _owned_in(node, env)):
            return self.read(node, env)
        match node:
            case Var():
                return env[node]
            case Field():
                return self.value(node.of, env)[node.index]
            case Display(type=TupleType()):
                return tuple(self.value(item, env) for item in node.items)
            case Let():
                return self.value(node.body, self.named(node, env))
            case IfElse():
                return self._choice(node, env)
            case Call() if standard_name(node.function) in _CHANGES:
                return self._change(node, env)
            case Call() if (result := self._inner(node, env)) is not None:
                return result
        return self.read(node, env)

    def read(self, node: Expr, env: Env) -> Datum:
        """An ordinary value, which no later change can reach."""
        plain = {var: self._plain(env[var]) for var in walk.free_variables(node)}
        value = self._e.value(node, plain)
        r = self._e.r
        return data.copied(r, value, node.type, r.allocate) if _owned_in(node, env) else value

    def named(self, node: Let, env: Env) -> Env:
        is_copy = isinstance(node.value, Var) and node.value in walk.free_variables(node.body)
        value = self.read(node.value, env) if is_copy else self.value(node.value, env)
        return self._bind(node.pattern, value, node.value.type, env)

    def take(self, value: Datum, type_: Type) -> Datum:
        """The value with its lists in buffers that nothing else has: its own, or copies."""
        if isinstance(type_, TupleType):
            return tuple(map(self.take, value, type_.items))
        plain = self._plain(value)
        if not (isinstance(value, Owned) and value.depth == self.depth and self._in_place):
            return self._buffers.copy(plain, type_)
        self.used_up.add(value)
        return plain

    def own(self, taken: Datum, type_: Type) -> Datum:
        if isinstance(type_, TupleType):
            return tuple(map(self.own, taken, type_.items))
        return Owned(taken, self.depth) if isinstance(type_, ListType) else taken

    @contextmanager
    def branch(self) -> Iterator[set[Owned]]:
        """What is used up inside is so only there. Gives all of it, once the `with` ends."""
        before, self.used_up = self.used_up, set(self.used_up)
        yield self.used_up
        self.used_up = before

    def _plain(self, value: Datum) -> Datum:
        if isinstance(value, Owned):
            self.spoilt |= value in self.used_up
            return value.items
        return tuple(map(self._plain, value)) if type(value) is tuple else value

    def _bind(self, pattern: Pattern, value: Datum, type_: Type, env: Env) -> Env:
        r = self._e.r
        if isinstance(pattern, Var):
            return {**env, pattern: value}
        if not isinstance(type_, TupleType):
            return bind(
                r, pattern, data.copied(r, self._plain(value), type_, r.allocate), type_, env
            )
        for part, item, item_type in zip(pattern, value, type_.items, strict=True):
            env = self._bind(part, item, item_type, env)
        return env

    def _choice(self, node: IfElse, env: Env) -> Datum:
        r, result = self._e.r, Holder(self._e.r, node.type)
        with r.block() as after:
            with r.when(self.read(node.condition, env)), self.branch() as first:
                result.set(self.take(self.value(node.then, env), node.type))
                r.jump(after)
            result.set(self.take(self.value(node.otherwise, env), node.type))
        self.used_up |= first
        return self.own(result.get(), node.type)

    def _change(self, node: Call, env: Env) -> Owned:
        """`t[i][j] = x` is `stored(t, i, stored(t[i], j, x))`, and changes the row in place."""
        whole, last, path = self.value(node.args[0], env), node, []
        while row := _changed_row(last):
            path.append(self.read(last.args[1], env))
            last = row
        args = [self.read(arg, env) for arg in last.args[1:]]
        how = (standard_name(last.function) or "").rpartition(".")[2]
        items = self._buffers.change(self.take(whole, node.type), node.type, path, how, args)
        return Owned(items, self.depth)


def _changed_row(node: Call) -> Call | None:
    if standard_name(node.function) == _CHANGES[0]:
        match node.args[2]:
            case Call(args=(Prim(op="index", args=place), *_)) as row:
                is_change = standard_name(row.function) in _CHANGES
                return row if is_change and all(map(_same, place, node.args)) else None
    return None


def _same(a: Expr, b: Expr) -> bool:
    match a, b:
        case Const(), Const():
            return a.value == b.value
        case Prim(), Prim() if a.op == b.op and len(a.args) == len(b.args):
            return all(map(_same, a.args, b.args))
    return a is b


def _owned_in(node: Expr, env: Env) -> bool:
    return any(_holds_owned(env[var]) for var in walk.free_variables(node))


def _holds_owned(value: Datum) -> bool:
    return isinstance(value, Owned) or (type(value) is tuple and any(map(_holds_owned, value)))
