"""A whole loop over a short list as a few vector instructions.

Every lane is evaluated at once. If one that is in use overflows or reads outside a list, the run
ends with `Status.LANES` and starts again without vectors, so the meaning never changes.
"""

from collections.abc import Callable, Mapping, Sequence

from verify.engines.native.code import data
from verify.engines.native.code.data import Datum, Items
from verify.engines.native.code.functions import NativeFunction, Status
from verify.engines.native.code.ir import Operand
from verify.engines.native.code.routes import Route
from verify.engines.native.code.vectors import LANE_BOUND, Counting, Vectors
from verify.language import walk
from verify.language.tree import (
    Clause,
    Const,
    Expr,
    Field,
    Filter,
    For,
    IfElse,
    Pattern,
    Prim,
    Var,
)
from verify.language.types import BOOL, INT, ListType

_WORDS = {"least": "smin", "greatest": "smax", "bitand": "and", "bitor": "or", "xor": "xor"}
_LOGIC = ("and", "or", "not")
_PLAIN = (*_WORDS, *_LOGIC, "add", "sub", "mul", "neg", "abs", "eq", "ne", "lt", "le", "gt", "ge")


def suits(clauses: Sequence[Clause], body: Expr) -> bool:
    """Whether these are one `for` and its filters, and have only what lanes can do."""
    loop, *rest = clauses
    tests = [clause.condition for clause in rest if isinstance(clause, Filter)]
    if not isinstance(loop, For) or len(tests) < len(rest):
        return False
    varying = set(walk.variables_of(loop.pattern))

    def fits(node: Expr) -> bool:
        if node.type not in (INT, BOOL):
            return False
        if varying.isdisjoint(walk.nodes(node)):
            return all(isinstance(n, Var | Const | Field | Prim) for n in walk.nodes(node))
        match node:
            case Var():
                return True
            case IfElse():
                return all(map(fits, (node.condition, node.then, node.otherwise)))
            case Prim(op="index", args=(Var(type=ListType(element=element)), index)):
                return element == INT and counts(index)
            case Prim(op="in", args=(item, whole)):
                return item.type == INT and fits(item) and varying.isdisjoint(walk.nodes(whole))
            case Prim(op="floordiv" | "mod", args=(number, Const(value=divisor))):
                return 0 < divisor < LANE_BOUND and fits(number)
            case Prim(op=op, args=args) if op in _PLAIN:
                return all(fits(arg) and (arg.type == INT or op in _LOGIC) for arg in args)
        return False

    def counts(index: Expr) -> bool:
        match index:
            case Prim(op="add" | "sub", args=(inner, Const(value=int(shift)))):
                return abs(shift) < 16 and counts(inner)
        return index is _counter(loop)

    return all(var.type in (INT, BOOL) for var in varying) and all(map(fits, [*tests, body]))


def _counter(loop: For) -> Pattern | None:
    """The variable that goes up by one, unless `Items.lanes` is missing."""
    match loop:
        case For(pattern, Prim(op="range")):
            return pattern
        case For((pattern, _), Prim(op="enumerate")):
            return pattern
    return None


class Lanes:
    """The lanes of a loop that `suits`. `scalar` evaluates what is the same in all of them."""

    def __init__(
        self,
        r: NativeFunction,
        clauses: Sequence[Clause],
        items: Items,
        scalar: Callable[[Expr], Datum],
    ) -> None:
        self._r, self._v, self._scalar = r, Vectors(r), scalar
        self._live = self._v.first(items.length)
        self._length = items.length
        self._env: Mapping[Var, Datum] = {}
        for clause in clauses:
            if isinstance(clause, Filter):
                self._live = self._v.logic("and", self._live, self._of(clause.condition))
            elif items.lanes:
                self._env = _bound(clause.pattern, items.lanes())

    def none(self, body: Expr, value: bool) -> Operand:
        """Whether no lane has this value."""
        mask = self._of(body)
        return self._v.none(mask if value else self._v.negate(mask), self._live)

    def total(self, body: Expr) -> Operand:
        v = self._v
        if isinstance(body, Const) and body.value == 1:
            return self._r.intrinsic("i64", "ctpop.i64", ("i64", v.packed(self._live)))
        return v.total(v.select(self._live, self._of(body), v.splat(0)))

    def items(self, body: Expr) -> Items:
        """For a loop without filters."""
        v, lanes = self._v, self._of(body)
        numbers = v.select(lanes, v.splat(1), v.splat(0)) if body.type == BOOL else lanes
        return data.in_lanes(self._r, numbers, self._length, body.type)

    def _forbid(self, mask: str, live: str) -> None:
        self._r.require(self._v.none(mask, live), Status.LANES)

    def _same(self, node: Expr) -> Datum:
        """What no lane changes. If it fails, a lane may not even have needed it."""
        with self._r.catch(lambda status: self._r.fail(Status.LANES)):
            value = self._scalar(node)
        return value

    def _of(self, node: Expr, live: str | None = None) -> str:
        v, live = self._v, live or self._live
        if self._env.keys().isdisjoint(walk.nodes(node)):
            return v.splat(self._same(node), 1 if node.type == BOOL else 16)
        match node:
            case Var():
                lanes = v.of(self._env[node])
                return v.test("ne", lanes, v.splat(0)) if node.type == BOOL else lanes
            case Prim(op="in", args=(item, whole)):
                return self._among(self._of(item, live), self._same(whole))
            case IfElse():
                mask = self._of(node.condition, live)
                then = self._of(node.then, v.logic("and", live, mask))
                otherwise = self._of(node.otherwise, v.logic("and", live, v.negate(mask)))
                return v.select(mask, then, otherwise, 1 if node.type == BOOL else 16)
            case Prim(op="and" | "or" as op, args=(first, *rest)):
                result = self._of(first, live)
                for arg in rest:
                    going = v.logic("and", live, result if op == "and" else v.negate(result))
                    result = v.logic(op, result, self._of(arg, going))
                return result
            case Prim(op="index", args=(whole, index)):
                return self._index(self._scalar(whole), self._counting(index), live)
            case Prim(op=op, args=args):
                return self._operation(op, [self._of(arg, live) for arg in args], live)
        raise TypeError(node)

    def _among(self, lanes: str, items: Items) -> str:
        v, r = self._v, self._r
        found = r.variable(v.splat(0, bits=1), v.bits)
        with Route(r).loop(items, True) as i:
            found.set(v.logic("or", found.get(), v.test("eq", lanes, v.splat(items.at(i)))))
        return found.get()

    def _operation(self, op: str, args: Sequence[str], live: str) -> str:
        v = self._v
        if op == "not":
            return v.negate(args[0])
        if op in ("neg", "abs"):
            negative = self._operation("sub", [v.splat(0), args[0]], live)
            return negative if op == "neg" else v.word("smax", negative, args[0])
        if how := data.signed(op):
            return v.test(how, *args)
        if op in ("floordiv", "mod"):
            self._forbid(v.test("slt", args[0], v.splat(0)), live)
            return v.word("udiv" if op == "floordiv" else "urem", *args)
        if op in _WORDS:
            return v.word(_WORDS[op], *args)
        both, name = f"{{{v.ints}, {v.bits}}}", f"s{op}.with.overflow.{v.suffix}"
        pair = self._r.intrinsic(both, name, *((v.ints, arg) for arg in args))
        self._forbid(self._r.op(f"extractvalue {both} {pair}, 1"), live)
        return self._r.op(f"extractvalue {both} {pair}, 0")

    def _counting(self, index: Expr) -> Counting:
        match index:
            case Prim(op=op, args=(inner, Const(value=int(shift)))):
                # If this wraps, it lands far outside any list.
                return Counting(self._r.word(op, self._counting(inner).first, shift), frozenset())
            case Var():
                found: Counting = self._env[index]
                return found
        raise TypeError(index)

    def _index(self, items: Items, index: Counting, live: str) -> str:
        v, vector = self._v, data.to_lanes(self._r, items)
        if items.length not in index.below:
            self._r.risks += 1
            self._forbid(v.test("uge", v.of(index), v.splat(items.length)), live)
        return v.shifted(vector, index.first)


def _bound(pattern: Pattern, value: Datum) -> dict[Var, Datum]:
    if isinstance(pattern, Var):
        return {pattern: value}
    parts = zip(pattern, value, strict=True)
    return {var: lanes for part, item in parts for var, lanes in _bound(part, item).items()}
