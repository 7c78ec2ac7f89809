"""Narrow a false statement down to the rows of a table that make it false."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from verify.language import build
from verify.language.tree import (
    TRUE,
    Call,
    Comprehension,
    Display,
    Expr,
    For,
    Function,
    IfElse,
    Let,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import BOOL, ListType, element_of

# Given `start` and `stop`, what a statement asks of those rows alone.
RowCheck: TypeAlias = Callable[[int, int], Expr]


def row_check(show: Expr, table: Var) -> RowCheck | None:
    """All that `show` asks of each row, without what it asks of the table as a whole."""
    return _check(show, frozenset([table]), frozenset())


def first_failure(holds: Callable[[int, int], bool | None], count: int) -> int | None:
    """The first wrong row, by halving, given that not all `count` rows are right."""
    low, high = 0, count
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(low, middle) is False else (middle, high)
    return low if holds(low, high) is False else None


def _check(expr: Expr, tables: frozenset[Var], entered: frozenset[Function]) -> RowCheck | None:
    """`tables` are the names that the table goes by here."""

    def inside(part: Expr, rebuild: Callable[[Expr], Expr]) -> RowCheck | None:
        check = _check(part, tables, entered)
        return (lambda start, stop: rebuild(check(start, stop))) if check else None

    match expr:
        case Prim(op="and", args=args):
            return _both([_check(arg, tables, entered) for arg in args])
        case Prim(op="or", args=(*excuses, last)):
            return inside(last, lambda part: build.test("or", *excuses, part))
        case Prim(op="not", args=(Quantifier(universal=False) as some,)):
            none = replace(some, universal=True, body=build.test("not", some.body))
            return _check(none, tables, entered)
        case Prim(op="eq", args=(left, right)) if isinstance(left.type, ListType):
            return _equal_lists(left, right, tables) or _equal_lists(right, left, tables)
        case IfElse(condition=condition, then=then, otherwise=otherwise):
            return _both(
                [
                    inside(then, lambda part: IfElse(BOOL, condition, part, TRUE)),
                    inside(otherwise, lambda part: IfElse(BOOL, condition, TRUE, part)),
                ]
            )
        case Let(pattern=pattern, value=value, body=body):
            pairs = [(pattern, value)]
            if isinstance(pattern, tuple) and isinstance(value, Display):
                pairs = list(zip(pattern, value.items, strict=False))
            tables |= {n for n, v in pairs if isinstance(n, Var) and _follows_rows(v, tables)}
            return inside(body, lambda part: Let(BOOL, pattern, value, part))
        case Call(function=function, args=args) if function.body and function not in entered:
            if any(_follows_rows(arg, tables) for arg in args):
                inlined = build.at(function.params, args, function.body)
                return _check(inlined, tables, entered | {function})
        case Quantifier(universal=True, clauses=clauses, body=body):
            for n, clause in enumerate(clauses):
                if isinstance(clause, For) and _follows_rows(_unsorted(clause.items), tables):
                    return _loop_over_rows(expr, n, For(clause.pattern, _unsorted(clause.items)))
            return inside(body, lambda part: Quantifier(BOOL, True, clauses, part))
    return None


def _both(parts: Sequence[RowCheck | None]) -> RowCheck | None:
    checks = [check for check in parts if check]
    if not checks:
        return None
    return lambda start, stop: build.conjunction([check(start, stop) for check in checks])


def _loop_over_rows(loop: Quantifier, n: int, clause: For) -> RowCheck:
    def check(start: int, stop: int) -> Expr:
        some = For(clause.pattern, _rows(clause.items, start, stop))
        return replace(loop, clauses=(*loop.clauses[:n], some, *loop.clauses[n + 1 :]))

    return check


def _equal_lists(ours: Expr, other: Expr, tables: frozenset[Var]) -> RowCheck | None:
    if _follows_rows(ours, tables) and _follows_rows(other, tables):
        return lambda *rows: build.test("eq", _rows(ours, *rows), _rows(other, *rows))
    ours = _unsorted(ours)
    if not _follows_rows(ours, tables):
        return None
    # By membership, not position, or a missing row would be blamed on the one after it.
    row = Var(element_of(ours.type), "row")
    loop = Quantifier(BOOL, True, (For(row, ours),), build.test("in", row, other))
    return _loop_over_rows(loop, 0, For(row, ours))


def _unsorted(items: Expr) -> Expr:
    if isinstance(items, Prim) and items.op in ("sorted", "reversed"):
        return items.args[0]
    return items


def _follows_rows(items: Expr, tables: frozenset[Var]) -> bool:
    """Whether element `i` of a list stands for row `i` of the table."""
    match items:
        case Var():
            return items in tables
        case Prim(op="enumerate" | "zip", args=args):
            return any(_follows_rows(arg, tables) for arg in args)
        case Prim(op="range", args=(start, Prim(op="len", args=(of,)), step)):
            bounds = getattr(start, "value", None), getattr(step, "value", None)
            return bounds == (0, 1) and _follows_rows(of, tables)
        case Comprehension(clauses=(For(items=of),)):
            return _follows_rows(of, tables)
    return False


def _rows(items: Expr, start: int, stop: int) -> Expr:
    type_ = ListType(element_of(items.type))
    return Slice(type_, items, build.integer(start), build.integer(stop), None)
