"""An expression as nested Python closures over a frame of variables.

No text is generated or run: each node of the typed tree becomes one small function.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from typing import TypeAlias

from verify.evaluate import primitives, unbounded
from verify.evaluate.meter import Meter
from verify.language.build import is_unbounded
from verify.language.limits import LIST_LENGTH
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
from verify.language.types import ListType, Type, element_of
from verify.language.values import Undecided, Undefined, Value

Frame: TypeAlias = list[Value]
Code: TypeAlias = Callable[[Frame], Value]
Slots: TypeAlias = Mapping[Var, int]
# Fills the frame with each combination of a comprehension's variables in turn.
Loop: TypeAlias = Callable[[Frame], Iterable[object]]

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
            case Call():
                return _apply(self._callee(node.function), [self.code(a, slots) for a in node.args])
            case Prim():
                return self._primitive(node, slots)
        raise TypeError(node)

    def stream(self, node: Expr, slots: Slots, whole: bool) -> Code:
        """The items of a list, without building it if that can be avoided.

        A comprehension is defined only if all its items are, so it is streamed only to a reader
        that takes the `whole` of it.
        """
        if isinstance(node, Comprehension) and whole:
            lenient = any(isinstance(c, For) and is_unbounded(c.items) for c in node.clauses)
            loop, inner = self._loop(node.clauses, slots, whole, lenient)
            element = self.code(node.element, inner)
            return lambda frame: (element(frame) for _ in loop(frame))
        if isinstance(node, Call) and _is_named_stream(node.function) and node.function.body:
            return self.stream(node.function.body, slots, whole)
        if not isinstance(node, Prim) or node.op not in _STREAMS:
            return self.code(node, slots)
        meter = self._meter
        if node.op in ("enumerate", "zip"):
            columns = [self.stream(arg, slots, whole=False) for arg in node.args]
            return _apply(enumerate if node.op == "enumerate" else zip, columns)
        makers: dict[str, Callable[..., Value]] = {
            "range": primitives.stepped,
            "reversed": reversed,
            "lists": lambda length, values: primitives.lists(length, values, meter),
            "partitions": primitives.partitions,
        }
        return _apply(makers[node.op], [self.code(arg, slots) for arg in node.args])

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

    def _place(self, pattern: Pattern, type_: Type, slots: dict[Var, int]) -> "_Place":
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
            _unpack(place, value(frame), frame)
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
            meter.allocate(len(items))
            return items[bounds]

        return run

    def _loop(
        self, clauses: Sequence[Clause], slots: Slots, whole: bool, lenient: bool
    ) -> tuple[Loop, Slots]:
        """A `lenient` loop, over a sample of an unbounded domain, skips what it cannot decide."""
        inner = dict(slots)
        loop: Loop = lambda frame: (None,)  # noqa: E731
        domains = sum(isinstance(c, For) and is_unbounded(c.items) for c in clauses)
        for clause in clauses:
            if isinstance(clause, Filter):
                test = self.code(clause.condition, inner)
                loop = _filtered(loop, _or_none(test) if lenient else test)
            elif isinstance(clause, Bind):
                value = self._display([clause.value], inner)
                place = self._place(clause.pattern, clause.value.type, inner)
                loop = _nested(loop, value, place, self._meter)
            else:
                type_ = element_of(clause.items.type)
                if is_unbounded(clause.items):
                    items = _constantly(unbounded.sample(type_, domains))
                else:
                    items = self.stream(clause.items, inner, whole)
                loop = _nested(loop, items, self._place(clause.pattern, type_, inner), self._meter)
        return loop, inner

    def _quantifier(self, node: Quantifier, slots: Slots) -> Code:
        sampled = any(isinstance(c, For) and is_unbounded(c.items) for c in node.clauses)
        loop, inner = self._loop(node.clauses, slots, whole=sampled, lenient=sampled)
        body, universal = self.code(node.body, inner), node.universal
        if sampled:
            test, total = _or_none(body), unbounded.always_defined(node)
            return lambda frame: unbounded.decide(node, (test(frame) for _ in loop(frame)), total)

        def run(frame: Frame) -> bool:
            for _ in loop(frame):
                if body(frame) != universal:
                    return not universal
            return universal

        return run

    def _primitive(self, node: Prim, slots: Slots) -> Code:
        op, args = node.op, node.args
        if op in _STREAMS:
            return self._collect(self._metered(node, slots))
        if op in ("sum", "min", "max"):
            return self._fold(node, slots)
        if op in ("len", "in") and isinstance(args[-1], Prim) and args[-1].op == "range":
            operands = [
                *(self.code(a, slots) for a in args[:-1]),
                self.stream(args[-1], slots, True),
            ]
            return _apply(primitives.length_of if op == "len" else lambda x, r: x in r, operands)
        parts = [self.code(arg, slots) for arg in args]
        if op in ("and", "or"):
            return _connective(op, parts)
        if op == "holds":
            return _holds(parts[0])
        if op == "index":
            return _index(*parts)
        function = self._special.get(op) or primitives.operation(node, self._meter)
        match args:
            case (Var() as left, Var() as right):
                i, j = slots[left], slots[right]
                return lambda frame: function(frame[i], frame[j])
            case (_, Const(value=constant)):
                first = parts[0]
                return lambda frame: function(first(frame), constant)
        return _apply(function, parts)

    def _fold(self, node: Prim, slots: Slots) -> Code:
        stored = isinstance(node.args[0], Var)
        items = self.code(node.args[0], slots) if stored else self._metered(node.args[0], slots)
        default = self.code(node.args[1], slots) if len(node.args) > 1 else lambda frame: None
        op, meter = node.op, self._meter

        def run(frame: Frame) -> Value:
            values = items(frame)
            if stored:
                meter.spend(len(values) >> 3)
            if op == "sum":
                return sum(values)
            found = (min if op == "min" else max)(values, default=default(frame))
            if found is None:
                raise Undefined(f"`{op}` of an empty list")
            return found

        return run


# One slot, the slots of a flat tuple, or a pattern that needs a closer look.
_Place: TypeAlias = int | slice | list["_Place"]


def _unpack(place: _Place, value: Value, frame: Frame) -> None:
    if not isinstance(place, list):
        frame[place] = value
    elif len(place) != len(value):
        raise Undefined(f"a list of {len(value)} items is unpacked into {len(place)} names")
    else:
        for part, item in zip(place, value, strict=True):
            _unpack(part, item, frame)


def _is_named_stream(function: Function) -> bool:
    """A constant such as `SIZES = range(10**9)`, which must not be built."""
    body = function.body
    plain = not function.params and isinstance(function.given, Const) and function.given.value
    return bool(plain) and isinstance(body, Prim) and body.op in ("range", "lists", "partitions")


def _constantly(value: Value) -> Code:
    return lambda frame: value


def _apply(function: Callable[..., Value], args: Sequence[Code]) -> Code:
    if len(args) == 1:
        only = args[0]
        return lambda frame: function(only(frame))
    if len(args) == 2:
        first, second = args
        return lambda frame: function(first(frame), second(frame))
    return lambda frame: function(*[arg(frame) for arg in args])


def _nested(outer: Loop, items: Code, place: _Place, meter: Meter) -> Loop:
    def run(frame: Frame) -> Iterator[None]:
        for _ in outer(frame):
            for item in items(frame):
                meter.spend(1)
                _unpack(place, item, frame)
                yield

    def run_flat(frame: Frame) -> Iterator[None]:
        for _ in outer(frame):
            for frame[place] in items(frame):  # type: ignore[index]  # noqa: B020
                meter.left -= 1
                if meter.left < 0:
                    meter.refill()
                yield

    return run if isinstance(place, list) else run_flat


def _filtered(outer: Loop, test: Code) -> Loop:
    return lambda frame: (None for _ in outer(frame) if test(frame))


def _or_none(code: Code) -> Code:
    def run(frame: Frame) -> Value:
        try:
            return code(frame)
        except Undecided:
            return None

    return run


def _connective(op: str, parts: Sequence[Code]) -> Code:
    if len(parts) == 1:
        return parts[0]
    middle = len(parts) // 2
    first, second = _connective(op, parts[:middle]), _connective(op, parts[middle:])
    if op == "and":
        return lambda frame: first(frame) and second(frame)
    return lambda frame: first(frame) or second(frame)


def _holds(code: Code) -> Code:
    def run(frame: Frame) -> Value:
        try:
            return code(frame)
        except Undefined:
            return False

    return run


def _index(whole: Code, position: Code) -> Code:
    def run(frame: Frame) -> Value:
        items, i = whole(frame), position(frame)
        try:
            return items[i]
        except IndexError:
            raise Undefined(f"an index is outside a list of {len(items)} items") from None

    return run
