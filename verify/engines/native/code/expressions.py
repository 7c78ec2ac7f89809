"""The code for an expression."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from verify.engines.native.code import arithmetic, data, sequences, sets, simd
from verify.engines.native.code.data import Datum, Holder, Items
from verify.engines.native.code.functions import NativeFunction, Status
from verify.engines.native.code.ir import LARGEST, SMALLEST, Operand
from verify.engines.native.code.routes import Route
from verify.engines.native.code.streams import Env, Streams, bind, is_domain, parts_of, with_indexes
from verify.engines.native.memory import has_lists, width
from verify.engines.native.outcomes import Unsupported
from verify.language.tree import (
    Call,
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Field,
    For,
    Function,
    IfElse,
    Let,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import BOOL, INT, TupleType, Type, element_of


class Callees(Protocol):
    def inline_body(self, function: Function) -> Expr | None: ...

    def call(self, emitter: "Emitter", function: Function, args: Sequence[Datum]) -> Datum: ...


class Emitter:
    def __init__(self, r: NativeFunction, callees: Callees) -> None:
        self.r, self._callees = r, callees
        self.streams = Streams(r, self)

    def value(self, node: Expr, env: Env) -> Datum:
        r = self.r
        width(node.type)  # refuses Reals
        match node:
            case Var():
                return env[node]
            case Const(value=constant):
                if SMALLEST <= constant <= LARGEST:
                    return int(constant)
                r.require(0, Status.OVERFLOW)
                return r.op("freeze i64 undef")  # not a constant, which would be folded
            case Display():
                return self._display(node, [self.value(item, env) for item in node.items])
            case Field(of=of, index=index):
                return self.value(of, env)[index]
            case Let(pattern=pattern, value=value, body=body):
                return self.value(body, bind(r, pattern, self.value(value, env), value.type, env))
            case IfElse():
                return self.choice(
                    self.value(node.condition, env),
                    lambda: self.value(node.then, env),
                    lambda: self.value(node.otherwise, env),
                    node.type,
                )
            case Slice(of=of, start=start, stop=stop, step=step):
                whole = self.value(of, env)
                bounds = [self.value(part, env) if part else None for part in (start, stop, step)]
                return sequences.sliced(r, whole, bounds, element_of(node.type))
            case Comprehension():
                return self._comprehension(node, env)
            case Quantifier():
                return self._quantifier(node, env)
            case Call():
                return self.apply(node.function, [self.value(arg, env) for arg in node.args])
            case Prim():
                return self._primitive(node, env)
        raise TypeError(node)

    def apply(self, function: Function, args: Sequence[Datum]) -> Datum:
        body = self._callees.inline_body(function)
        if body is None:
            return self._callees.call(self, function, args)
        return self.value(body, self.enter(function, args))

    def inlined(self, call: Call, env: Env) -> tuple[Expr, Env] | None:
        body = self._callees.inline_body(call.function)
        if body is None:
            return None
        return body, self.enter(call.function, [self.value(arg, env) for arg in call.args])

    def enter(self, function: Function, args: Sequence[Datum]) -> Env:
        env = dict(zip(function.params, args, strict=True))
        self.r.require(self.value(function.given, env), Status.UNDEFINED)
        return env

    def choice(
        self, bit: Operand, then: Callable[[], Datum], otherwise: Callable[[], Datum], type_: Type
    ) -> Datum:
        r, result = self.r, Holder(self.r, type_)
        with r.block() as after:
            with r.when(bit):
                result.set(then())
                r.jump(after)
            result.set(otherwise())
        return result.get()

    def _display(self, node: Display, items: Sequence[Datum]) -> Datum:
        if isinstance(node.type, TupleType):
            return tuple(items)
        if len(items) == 1:
            return sequences.single(self.r, items[0], element_of(node.type))
        return data.listed(self.r, items, element_of(node.type))

    def _lanes(self, clauses: Sequence[Clause], body: Expr, env: Env) -> simd.Lanes | None:
        loop = clauses[0]
        if not (self.r.lanes and isinstance(loop, For) and simd.suits(clauses, body)):
            return None
        with self.r.trial():
            readable = self.value(loop.items, env).lanes is not None
        if not readable:
            return None
        items = self.value(loop.items, env)
        return simd.Lanes(self.r, clauses, items, lambda node: self.value(node, env))

    def _comprehension(self, node: Comprehension, env: Env) -> Items:
        r, element, loop = self.r, node.element, node.clauses[0]
        if len(node.clauses) > 1 or not isinstance(loop, For) or has_lists(element.type):
            return self._collect(node, env)
        if element.type in (INT, BOOL) and (wide := self._lanes(node.clauses, element, env)):
            return wide.items(element)
        if is_domain(loop.items):
            return self._collect(node, env)
        items, env = self.value(loop.items, env), with_indexes(r, element, env)
        address = r.allocate(items.length, width(element.type))
        with Route(r).loop(items, True) as i:
            inner = bind(r, loop.pattern, items.at(i), element_of(loop.items.type), env)
            data.put(r, address, i, self.value(element, inner), element.type)
        return data.stored(r, address, items.length, element.type)

    def _collect(self, node: Expr, env: Env) -> Items:
        with data.growing(self.r, element_of(node.type)) as found:
            self.streams.each(node, env, found.append)
        return found.items()

    def _quantifier(self, node: Quantifier, env: Env) -> Operand:
        r, loops = self.r, [i for i, c in enumerate(node.clauses) if isinstance(c, For)]
        if r.lanes and len(loops) > 1:  # the innermost loop may fit the lanes by itself
            inner = replace(node, clauses=node.clauses[loops[-1] :])
            node = replace(node, clauses=node.clauses[: loops[-1]], body=inner)
        if wide := self._lanes(node.clauses, node.body, env):
            none = wide.none(node.body, not node.universal)
            return none if node.universal else r.negate(none)

        def search(found_if: Callable[[Operand], None]) -> None:
            def inside(inner: Env) -> None:
                bit = self.value(node.body, inner)
                found_if(r.negate(bit) if node.universal else bit)

            self.streams.clauses(node.clauses, with_indexes(r, node, env), inside, None)

        found = self._finds(search)
        return r.negate(found) if node.universal else found

    def _finds(self, search: Callable[[Callable[[Operand], None]], None]) -> Operand:
        r, found = self.r, self.r.variable(1)
        with r.temporaries(), r.block() as after:
            search(lambda bit: r.jump_if(bit, after))
            found.set(0)
        return r.test("ne", found.get(), 0)

    def _primitive(self, node: Prim, env: Env) -> Datum:
        r, op, first = self.r, node.op, node.args[0] if node.args else node
        match op:
            case "and" | "or":
                return self._connective(node, env)
            case "in":
                return self._contains(self.value(first, env), node.args[1], env)
            case "sum":
                return self._sum(first, env)
            case "len" if isinstance(first, Comprehension) or is_domain(first):
                count = r.variable(0)
                self.streams.each(first, env, lambda item: count.increase())
                return count.get()
            case "min" | "max":
                return self._extreme(node, env)
            case "lists" | "partitions":
                return self._collect(node, env)
            case "concat":
                parts = [self.value(part, env) for part in parts_of(node)]
                return data.joined(r, parts, element_of(node.type))
            case "every":
                raise Unsupported("it ranges over an unbounded domain")
        args = [self.value(arg, env) for arg in node.args]
        if op in arithmetic.OPERATIONS:
            return arithmetic.OPERATIONS[op](r, *args)
        if data.signed(op):
            return data.compare(r, op, args[0], args[1], first.type)
        if op in ("least", "greatest"):
            if node.type == INT:
                return r.word("smin" if op == "least" else "smax", *args)
            better = data.compare(r, "le" if op == "least" else "ge", args[0], args[1], node.type)
            return self.choice(better, lambda: args[0], lambda: args[1], node.type)
        return self._on_lists(node, args)

    def _on_lists(self, node: Prim, args: Sequence[Datum]) -> Datum:
        r = self.r
        match node.op:
            case "len":
                return args[0].length
            case "index":
                return sequences.item_at(r, *args)
            case "range":
                return sequences.stepped(r, *args)
            case "enumerate":
                return sequences.numbered(r, *args)
            case "zip":
                return sequences.zipped(r, args)
            case "reversed":
                return sequences.backwards(r, *args)
            case "repeat":
                return sequences.repeated(r, *args)
            case "mex":
                return sets.mex(r, args[0])
            case "distinct":
                return sets.distinct(r, args[0], element_of(node.type))
            case "sorted":
                return sequences.ordered(r, args[0], element_of(node.type))
        raise Unsupported(f"it uses `{node.op}`")

    def _connective(self, node: Prim, env: Env) -> Operand:
        r, conjunction = self.r, node.op == "and"

        def search(found_if: Callable[[Operand], None]) -> None:
            for arg in node.args:
                bit = self.value(arg, env)
                found_if(r.negate(bit) if conjunction else bit)

        found = self._finds(search)
        return r.negate(found) if conjunction else found

    def _contains(self, wanted: Datum, items: Expr, env: Env) -> Operand:
        r, type_ = self.r, element_of(items.type)
        if isinstance(items, Prim) and items.op == "range":
            return sequences.in_range(r, wanted, *(self.value(arg, env) for arg in items.args))
        if isinstance(items, Var) and env[items].has:
            return env[items].has(wanted)  # type: ignore[no-any-return]
        return self._finds(
            lambda found_if: self.streams.some(
                items, env, lambda item: found_if(data.compare(r, "eq", item, wanted, type_))
            )
        )

    def _sum(self, items: Expr, env: Env) -> Operand:
        item = Var(INT, "_")
        if not isinstance(items, Comprehension):
            items = Comprehension(items.type, (For(item, items),), item)
        if wide := self._lanes(items.clauses, items.element, env):
            return wide.total(items.element)
        r, total = self.r, self.r.variable(0)
        self.streams.each(items, env, lambda n: total.set(arithmetic.add(r, total.get(), n)))
        return total.get()

    def _extreme(self, node: Prim, env: Env) -> Datum:
        r, type_, how = self.r, node.type, "lt" if node.op == "min" else "gt"
        best, found = Holder(r, type_), r.variable(0)
        if len(node.args) > 1:
            best.set(self.value(node.args[1], env))

        def consume(item: Datum) -> None:
            with r.block() as after:
                with r.when(r.test("ne", found.get(), 0)):
                    r.jump_unless(data.compare(r, how, item, best.get(), type_), after)
                best.set(data.copied(r, item, type_, r.allocate))
                found.set(1)
                if has_lists(type_):
                    keep()

        with r.keeping() as keep:
            self.streams.each(node.args[0], env, consume)
        if len(node.args) == 1:
            r.require(r.test("ne", found.get(), 0), Status.UNDEFINED)
        return best.get()
