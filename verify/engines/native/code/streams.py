"""Loops over lists that are never built: the code for each item goes inside the loop."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, TypeAlias

from verify.engines.native.code import sequences, sets
from verify.engines.native.code.data import Datum, Items
from verify.engines.native.code.functions import NativeFunction, Status
from verify.engines.native.code.routes import Route
from verify.language import walk
from verify.language.tree import (
    Bind,
    Call,
    Clause,
    Comprehension,
    Const,
    Expr,
    Filter,
    For,
    IfElse,
    Let,
    Pattern,
    Prim,
    Var,
)
from verify.language.types import INT, ListType, TupleType, Type, element_of

Env: TypeAlias = Mapping[Var, Datum]
Consumer: TypeAlias = Callable[[Datum], None]

_COPIES = 6  # of the code for an item, when it follows each side of a `+` or an `if`


class Values(Protocol):
    def value(self, node: Expr, env: Env) -> Datum: ...

    def inlined(self, call: Call, env: Env) -> tuple[Expr, Env] | None: ...


def bind(r: NativeFunction, pattern: Pattern, value: Datum, type_: Type, env: Env) -> Env:
    if isinstance(pattern, Var):
        return {**env, pattern: value}
    if isinstance(type_, ListType):
        r.require(r.test("eq", value.length, len(pattern)), Status.UNDEFINED)
        value = [value.at(i) for i in range(len(pattern))]
    types = type_.items if isinstance(type_, TupleType) else [element_of(type_)] * len(pattern)
    for part, item, item_type in zip(pattern, value, types, strict=True):
        env = bind(r, part, item, item_type, env)
    return env


def with_indexes(r: NativeFunction, loop: Expr, env: Env) -> Env:
    """`env`, with an index for each list of ints that is searched inside `loop`."""
    for node in walk.nodes(loop):
        match node:
            case Prim(op="in", args=(Expr(type=type_), Var() as name)) if type_ == INT:
                items = env.get(name)
                if items and items.address is not None and not items.has:
                    env = {**env, name: sets.indexed(r, items)}
    return env


def parts_of(node: Expr) -> list[Expr]:
    """The lists that a chain of `+` joins."""
    if isinstance(node, Prim) and node.op == "concat":
        return [part for arg in node.args for part in parts_of(arg)]
    return [node]


def is_domain(node: Expr) -> bool:
    return isinstance(node, Prim) and node.op in ("lists", "partitions")


class Streams:
    def __init__(self, r: NativeFunction, values: Values) -> None:
        self._r, self._values, self._value = r, values, values.value
        self._copies = 1

    def each(
        self, node: Expr, env: Env, consume: Consumer, route: Route | None = None, last: bool = True
    ) -> None:
        """For a consumer that takes every item. `last` says that it has no loop of its own."""
        r, route = self._r, route or Route(self._r)
        match node:
            case Comprehension(clauses=clauses, element=element):
                env = with_indexes(r, node, env)
                self.clauses(clauses, env, lambda e: consume(self._value(element, e)), route, last)
            case Let(pattern=pattern, value=value, body=body):
                inner = bind(r, pattern, self._value(value, env), value.type, env)
                self.each(body, inner, consume, route, last)
            case Call() if found := self._values.inlined(node, env):
                self.each(*found, consume, route, last)
            case IfElse() if self._copies * 2 <= _COPIES:
                test = self._value(node.condition, env)
                self._copies *= 2
                for bit, side in ((test, node.then), (r.negate(test), node.otherwise)):
                    with r.when(bit):
                        self.each(side, env, consume, route, last)
                self._copies //= 2
            case Prim(op="concat") if self._copies * len(parts := parts_of(node)) <= _COPIES:
                self._copies *= len(parts)
                for index, part in enumerate(parts):
                    with route.part(index, (len(parts) - 1).bit_length()):
                        self.each(part, env, consume, route, last)
                self._copies //= len(parts)
            case Prim(op="partitions", args=(height, widest)):
                bounds = self._value(height, env), self._value(widest, env)
                sequences.each_partition(r, *bounds, consume)
            case Prim(op="lists", args=(length, values)):
                count, kind = self._value(length, env), element_of(values.type)
                choices = self._value(values, env)
                if not _rises(values):
                    choices = sets.distinct(r, choices, kind)
                sequences.each_list(r, count, choices, kind, consume)
            case _:
                self.over(self._value(node, env), consume, route, last)

    def over(self, items: Items, consume: Consumer, route: Route, last: bool = True) -> None:
        if items.length != 0:
            with route.loop(items, last) as index:
                consume(items.at(index))

    def some(self, node: Expr, env: Env, consume: Consumer) -> None:
        """For a consumer that may stop early. A list is undefined if any of its items is."""
        if (isinstance(node, Prim) and node.op != "concat") or self.is_total(node, env):
            self.each(node, env, consume)
        else:
            self.over(self._value(node, env), consume, Route(self._r))

    def is_total(self, node: Expr, env: Env) -> bool:
        """Whether the code for a list has no place at which it could be undefined."""
        before = self._r.risks
        with self._r.trial():
            self.each(node, env, lambda item: None)
        return self._r.risks == before

    def clauses(
        self,
        clauses: Sequence[Clause],
        env: Env,
        inside: Callable[[Env], None],
        route: Route | None,
        last: bool = True,
    ) -> None:
        """Without a route, `inside` may stop early."""
        if not clauses:
            inside(env)
            return
        r, rest = self._r, clauses[1:]

        def onward(inner: Env) -> None:
            self.clauses(rest, inner, inside, route, last)

        match clauses[0]:
            case Filter(condition):
                with r.when(self._value(condition, env)):
                    onward(env)
            case Bind(pattern, value):
                onward(bind(r, pattern, self._value(value, env), value.type, env))
            case For(pattern, items):

                def consume(item: Datum) -> None:
                    onward(bind(r, pattern, item, element_of(items.type), env))

                if route:
                    innermost = last and not any(isinstance(clause, For) for clause in rest)
                    self.each(items, env, consume, route, innermost)
                else:
                    self.some(items, env, consume)


def _rises(node: Expr) -> bool:
    match node:
        case Prim(op="range", args=(_, _, Const(value=step))):
            return step > 0
    return False
