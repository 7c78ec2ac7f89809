"""An expression as nested Python closures over a frame of variables.

No text is generated or run: each node of the typed tree becomes one small function.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import TypeAlias

from verify.engines.evaluate import causes, costs, frames, primitives, unbounded
from verify.engines.evaluate.frames import Code, Frame, Place
from verify.engines.evaluate.meter import Meter
from verify.language import walk
from verify.language.build import has_unbounded, is_unbounded
from verify.language.limits import LIST_LENGTH
from verify.language.standard import standard_name
from verify.language.tree import (
    Bind,
    Call,
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Field,
    Filter,
    For,
    Function,
    IfElse,
    Let,
    Pattern,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import INT, ListType, Type, element_of
from verify.language.values import Undefined, Value

Slots: TypeAlias = Mapping[Var, int]

_STREAMS = ("range", "enumerate", "zip", "reversed", "lists", "partitions")


class Compiler:
    """Compiles the expressions of one frame; `size` is how many slots they need."""

    def __init__(
        self,
        variables: Sequence[Var],
        meter: Meter,
        callee: Callable[[Function], Callable[..., Value]],
        special: Mapping[str, Callable[..., Value]],
    ) -> None:
        self.slots: Slots = {var: i for i, var in enumerate(variables)}
        self.size = len(variables)
        self._meter, self._callee, self._special = meter, callee, special

    def code(self, node: Expr, slots: Slots) -> Code:
        match node:
            case Var():
                return itemgetter(slots[node])
            case Const(value=constant):
                return lambda frame: constant
            case Display(items=items):
                return self._display(items, slots)
            case Field(of=of, index=index):
                whole = self.code(of, slots)
                return lambda frame: whole(frame)[index]
            case IfElse(condition=c, then=a, otherwise=b):
                test, then, otherwise = (self.code(part, slots) for part in (c, a, b))
                return lambda frame: then(frame) if test(frame) else otherwise(frame)
            case Let():
                return self._let(node, slots)
            case Slice():
                return self._slice(node, slots)
            case Comprehension():
                return self._collect(self.stream(node, slots, whole=True))
            case Quantifier():
                return self._quantifier(node, slots)
            case Call(args=(fact,)) if standard_name(node.function) == "containers.asserted":
                return frames.required(self.code(fact, slots), causes.of_assertion(node))
            case Call():
                return frames.apply(
                    self._callee(node.function), [self.code(a, slots) for a in node.args]
                )
            case Prim():
                return self._primitive(node, slots)
        raise TypeError(node)

    def stream(self, node: Expr, slots: Slots, whole: bool) -> Code:
        """The items of a list, without building it if that can be avoided.

        A comprehension is defined only if all its items are, so it is streamed only to a reader
        that takes the `whole` of it.
        """
        if isinstance(node, Comprehension) and whole:
            return self._loop(node.clauses, node.element, slots, whole, skips=False)
        if isinstance(node, Call) and _is_named_stream(node.function) and node.function.body:
            return self.stream(node.function.body, slots, whole)
        if not isinstance(node, Prim) or node.op not in _STREAMS:
            return self.code(node, slots)
        meter = self._meter
        if node.op in ("enumerate", "zip"):
            columns = [self.stream(arg, slots, whole=False) for arg in node.args]
            numbered = partial(primitives.numbered, meter)
            return frames.apply(numbered if node.op == "enumerate" else zip, columns)
        makers: dict[str, Callable[..., Value]] = {
            "range": partial(primitives.counting, meter),
            "reversed": reversed,
            "lists": partial(primitives.lists, meter, costs.of_reading(node.args[-1].type, meter)),
            "partitions": partial(primitives.partitions, meter),
        }
        return frames.apply(makers[node.op], [self.code(arg, slots) for arg in node.args])

    def _collect(self, stream: Code) -> Code:
        meter = self._meter

        def run(frame: Frame) -> Value:
            items = tuple(islice(stream(frame), LIST_LENGTH + 1))
            if len(items) > 64:
                meter.allocate(len(items))
            return items

        return run

    def _metered(self, node: Expr, slots: Slots) -> Code:
        """A stream that is paid for as it is read."""
        item = Var(element_of(node.type), "_")
        if not isinstance(node, Comprehension):
            node = Comprehension(node.type, (For(item, node),), item)
        return self.stream(node, slots, whole=True)

    def _display(self, items: Sequence[Expr], slots: Slots) -> Code:
        if all(isinstance(item, Const) for item in items):
            constant = tuple(item.value for item in items if isinstance(item, Const))
            return lambda frame: constant
        if len(items) > 1 and all(isinstance(item, Var) for item in items):
            return itemgetter(*(slots[item] for item in items if isinstance(item, Var)))
        parts = [self.code(item, slots) for item in items]
        if len(parts) == 2:
            first, second = parts
            return lambda frame: (first(frame), second(frame))
        return lambda frame: tuple([part(frame) for part in parts])

    def _place(self, pattern: Pattern, type_: Type, slots: dict[Var, int]) -> Place:
        """Give the variables of a pattern new slots."""
        if isinstance(pattern, Var):
            slots[pattern] = self.size
            self.size += 1
            return slots[pattern]
        start = self.size
        if not isinstance(type_, ListType) and all(isinstance(part, Var) for part in pattern):
            for part in pattern:
                self._place(part, type_, slots)
            return slice(start, self.size)
        types = getattr(type_, "items", None) or [element_of(type_)] * len(pattern)
        return [self._place(part, t, slots) for part, t in zip(pattern, types, strict=True)]

    def _let(self, node: Let, slots: Slots) -> Code:
        inner = dict(slots)
        value = self.code(node.value, slots)
        place = self._place(node.pattern, node.value.type, inner)
        body = self.code(node.body, inner)

        def run(frame: Frame) -> Value:
            frames.unpack(place, value(frame), frame)
            return body(frame)

        def run_flat(frame: Frame) -> Value:
            frame[place] = value(frame)  # type: ignore[index]
            return body(frame)

        return run if isinstance(place, list) else run_flat

    def _slice(self, node: Slice, slots: Slots) -> Code:
        whole, meter = self.code(node.of, slots), self._meter
        start, stop, step = (
            self.code(part, slots) if part else lambda frame: None
            for part in (node.start, node.stop, node.step)
        )

        def run(frame: Frame) -> Value:
            items, bounds = whole(frame), slice(start(frame), stop(frame), step(frame))
            if bounds.step == 0:
                raise Undefined("the step of a slice is 0")
            kept = items[bounds]
            if len(kept) > 64:
                meter.allocate(len(kept))
            return kept

        return run

    def _loop(
        self, clauses: Sequence[Clause], element: Expr, slots: Slots, whole: bool, skips: bool
    ) -> Code:
        """Yields `element` for each combination of a comprehension's variables.

        Over a sample of an unbounded domain, a filter that cannot be decided counts as false. An
        element that cannot be decided is None if the loop `skips`.
        """
        inner = dict(slots)
        domains = sum(has_unbounded([clause]) for clause in clauses)
        stages: list[tuple[Code, Place, list[Code]]] = []
        for clause in clauses:
            if isinstance(clause, Filter):
                test = self.code(clause.condition, inner)
                stages = stages or [_single_turn()]
                stages[-1][2].append(frames.or_none(test) if domains else test)
                continue
            if isinstance(clause, Bind):
                type_, items = clause.value.type, self._display([clause.value], inner)
            elif is_unbounded(clause.items):
                type_ = element_of(clause.items.type)
                items = frames.constantly(unbounded.sample(type_, domains))
            else:
                type_, items = (
                    element_of(clause.items.type),
                    self.stream(clause.items, inner, whole),
                )
            stages.append((items, self._place(clause.pattern, type_, inner), []))
        result, cost = self.code(element, inner), costs.of_code(tuple(clauses), element)
        *outers, (items, place, tests) = stages or [_single_turn()]
        outer = None
        for each, where, filters in outers:
            outer = frames.loop(outer, each, where, _all(filters), None, cost, self._meter)
        result = frames.or_none(result) if skips else result
        return frames.loop(outer, items, place, _all(tests), result, cost, self._meter)

    def _quantifier(self, node: Quantifier, slots: Slots) -> Code:
        sampled = has_unbounded(node.clauses)
        values = self._loop(node.clauses, node.body, slots, whole=sampled, skips=sampled)
        if sampled:
            decide = self._special["unbounded"]
            free = [(var, slots[var]) for var in walk.free_variables(node)]
            return lambda frame: decide(node, {var: frame[i] for var, i in free}, values(frame))
        return frames.apply(all if node.universal else any, [values])

    def _primitive(self, node: Prim, slots: Slots) -> Code:
        op, args = node.op, node.args
        if op in _STREAMS:
            return self._collect(self._metered(node, slots))
        if op in ("sum", "min", "max"):
            return self._fold(node, slots)
        if op in ("len", "in") and isinstance(args[-1], Prim) and args[-1].op == "range":
            numbers = frames.apply(primitives.stepped, [self.code(a, slots) for a in args[-1].args])
            operands = [*(self.code(arg, slots) for arg in args[:-1]), numbers]
            return frames.apply(
                primitives.length_of if op == "len" else lambda x, r: x in r, operands
            )
        parts = [self.code(arg, slots) for arg in args]
        if op in ("and", "or"):
            return frames.connective(op, parts)
        if op == "holds":
            return frames.holds(parts[0])
        if op == "index":
            return frames.index(parts[0], parts[1], causes.of_index(node))
        if op in primitives.GROWING and node.type == INT:
            large = partial(primitives.paid_for, self._meter, op == "mul")
            return _sized(primitives.VALUES[op], parts[0], parts[1], large)
        function = self._special.get(op) or primitives.operation(node, self._meter)
        match args:
            case (Var() as left, Var() as right):
                i, j = slots[left], slots[right]
                return lambda frame: function(frame[i], frame[j])
            case (_, Const(value=constant)):
                first = parts[0]
                return lambda frame: function(first(frame), constant)
        return frames.apply(function, parts)

    def _fold(self, node: Prim, slots: Slots) -> Code:
        source, meter = node.args[0], self._meter
        lazy = isinstance(source, Comprehension | Call) or getattr(source, "op", "") in _STREAMS
        # Items that are costly to compare are paid for as a list; others stream past.
        if lazy and not costs.of_reading(node.type, meter):
            items = self._metered(source, slots)
        else:
            items = frames.apply(primitives.read(source.type, meter), [self.code(source, slots)])
        default = [self.code(arg, slots) for arg in node.args[1:]]
        return frames.apply(primitives.fold(node, meter), [items, *default])


def _is_named_stream(function: Function) -> bool:
    """A constant such as `SIZES = range(10**9)`, which must not be built."""
    body = function.body
    plain = not function.params and isinstance(function.given, Const) and function.given.value
    return bool(plain) and isinstance(body, Prim) and body.op in ("range", "lists", "partitions")


def _single_turn() -> tuple[Code, Place, list[Code]]:
    """A loop that binds nothing, for clauses that do not start with a `for`."""
    return frames.constantly([()]), [], []


def _all(tests: Sequence[Code]) -> Code | None:
    return frames.connective("and", tests) if tests else None


def _sized(
    function: Callable[[int, int], int], first: Code, second: Code, large: Callable[[int], int]
) -> Code:
    def run(frame: Frame) -> int:
        result = function(first(frame), second(frame))
        return result if result.bit_length() < costs.FREE_BITS else large(result)

    return run
