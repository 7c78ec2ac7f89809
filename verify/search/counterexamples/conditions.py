"""Reading `given` as plain conditions, each solved for one variable where that is possible."""

from collections.abc import Iterator, Mapping

from verify.language import build, walk
from verify.language.tree import Call, Const, Display, Expr, Field, Let, Op, Pattern, Prim, Var
from verify.language.types import INT, REAL, TupleType

_DEPTH = 8  # of definitions and names that are looked into
_LARGEST = 2_000  # nodes; a name that is used twice doubles the size of its value
_MIRRORED: dict[Op, Op] = {"eq": "eq", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_NEGATED: dict[Op, Op] = {"ne": "eq", "eq": "ne", "lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}


def conditions(fact: Expr, depth: int = _DEPTH) -> Iterator[Expr]:
    """Facts that follow from one, with its definitions and names written out."""
    match fact:
        case _ if not depth or sum(1 for _ in walk.nodes(fact)) > _LARGEST:
            return
        case Prim(op="and"):
            for part in fact.args:
                yield from conditions(part, depth)
        case Prim(op="not", args=(Prim(op="or", args=parts),)):
            for part in parts:
                yield from conditions(build.test("not", part), depth)
        case Prim(op="not", args=(Prim(op=op, args=sides),)) if op in _NEGATED:
            yield build.test(_NEGATED[op], *sides)
        case Prim(op="in", args=(item, Prim(op="range", args=(start, stop, Const(value=1))))):
            yield from (build.test("ge", item, start), build.test("lt", item, stop))
        case Let() if names := named(fact.pattern, fact.value):
            yield from conditions(substituted(fact.body, names), depth - 1)
        case Call(function=function) if function.body and not walk.is_recursive(function):
            body = build.conjunction([function.given, function.body])
            names = dict(zip(function.params, fact.args, strict=True))
            yield from conditions(substituted(body, names), depth - 1)
        case _:
            yield fact


def named(pattern: Pattern, value: Expr) -> dict[Var, Expr] | None:
    """What each name stands for after `pattern = value`; None if it unpacks a list."""
    if isinstance(pattern, Var):
        return {pattern: value}
    if not isinstance(value.type, TupleType):
        return None
    names: dict[Var, Expr] = {}
    for i, (part, type_) in enumerate(zip(pattern, value.type.items, strict=True)):
        if (inner := named(part, _selected(Field(type_, value, i)))) is None:
            return None
        names |= inner
    return names


def substituted(expr: Expr, names: Mapping[Var, Expr]) -> Expr:
    return walk.rewrite(expr, lambda n: names.get(n, n) if isinstance(n, Var) else _selected(n))


def _selected(node: Expr) -> Expr:
    if isinstance(node, Field) and isinstance(node.of, Display):
        return node.of.items[node.index]
    return node


def solved(fact: Expr, var: Var) -> tuple[Op, Expr, Expr] | None:
    """A comparison with all that can be moved taken away from the side that has `var`."""
    if not (isinstance(fact, Prim) and fact.op in _MIRRORED):
        return None
    op, (side, other) = fact.op, fact.args
    if mentions(other, var):
        op, side, other = _MIRRORED[op], other, side
    if mentions(other, var) or not mentions(side, var):
        return None
    while side.type in (INT, REAL):
        match side:
            case Prim(op="neg", args=(inner,)):
                op, side, other = _MIRRORED[op], inner, Prim(side.type, "neg", (other,))
            case Prim(op="add" | "mul" as it, args=(a, b)) if mentions(b, var) > mentions(a, var):
                side = Prim(side.type, it, (b, a))
            case Prim(op="add" | "sub" as it, args=(a, b)) if not mentions(b, var):
                side, other = a, Prim(side.type, "sub" if it == "add" else "add", (other, b))
            case Prim(op="sub", args=(a, b)) if not mentions(a, var):
                op, side, other = _MIRRORED[op], b, Prim(side.type, "sub", (a, other))
            case Prim(op="mul", args=(a, b)) if op == "eq" and not mentions(b, var):
                undo: Op = "floordiv" if side.type == INT else "div"
                side, other = a, Prim(side.type, undo, (other, b))
            case _:
                break
    return op, side, other


def mentions(expr: Expr, var: Var) -> bool:
    return var in walk.free_variables(expr)
