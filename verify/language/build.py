"""Small constructors for typed trees."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from verify.language.claims import Claim
from verify.language.source import NOWHERE, Span
from verify.language.tree import (
    TRUE,
    Bind,
    Call,
    Clause,
    Const,
    Display,
    Expr,
    Filter,
    For,
    Function,
    Let,
    Op,
    Prim,
    Quantifier,
    Var,
)
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, Type, element_of
from verify.language.values import Value


def literal(value: Value, type_: Type) -> Expr:
    """The tree of a value. A Real must be rational."""
    if isinstance(type_, TupleType):
        return Display(type_, tuple(map(literal, value, type_.items)))
    if isinstance(type_, ListType):
        return Display(type_, tuple(literal(item, type_.element) for item in value))
    return Const(type_, Fraction(value) if type_ == REAL else value)


def written(expr: Expr) -> Value | None:
    """The value of a tree that is written out."""
    if not isinstance(expr, Display):
        return expr.value if isinstance(expr, Const) else None
    items = tuple(map(written, expr.items))
    return None if None in items else items


def integer(value: int) -> Expr:
    return Const(INT, value)


def test(op: Op, *args: Expr, span: Span = NOWHERE) -> Expr:
    return Prim(BOOL, op, args, span=span)


def call(function: Function, *args: Expr) -> Expr:
    return Call(function.returns, function, args)


def conjunction(parts: Sequence[Expr], span: Span = NOWHERE) -> Expr:
    kept = [part for part in parts if part is not TRUE]
    if len(kept) <= 1:
        return kept[0] if kept else TRUE
    return test("and", *kept, span=span)


def conjuncts(expr: Expr) -> list[Expr]:
    if isinstance(expr, Prim) and expr.op == "and":
        return [part for arg in expr.args for part in conjuncts(arg)]
    return [] if expr is TRUE else [expr]


def tuple_of(items: Sequence[Expr], span: Span = NOWHERE) -> Expr:
    return Display(TupleType(tuple(item.type for item in items)), tuple(items), span=span)


def every(type_: Type) -> Expr:
    return Prim(ListType(type_, "domain"), "every", ())


def bound(binds: Sequence[Bind], body: Expr, span: Span | None = None) -> Expr:
    """`body` after the assignments, one by one."""
    for each in reversed(binds):
        body = Let(body.type, each.pattern, each.value, body, span=span or body.span)
    return body


def after(first: Expr, result: Expr) -> Expr:
    """`result`, but undefined where `first` is."""
    return bound([Bind(Var(first.type, "_"), first)], result)


def named(*exprs: Expr) -> tuple[list[Bind], list[Expr]]:
    """Variables for expressions that are used more than once, or inside a loop."""
    names = [expr if isinstance(expr, Var | Const) else Var(expr.type, "_") for expr in exprs]
    pairs = zip(names, exprs, strict=True)
    return [Bind(name, e) for name, e in pairs if isinstance(name, Var) and name is not e], [*names]


def length(items: Expr) -> Expr:
    return Prim(INT, "len", (items,))


def item_at(items: Expr, place: Expr, span: Span = NOWHERE) -> Expr:
    return Prim(element_of(items.type), "index", (items, place), span=span)


def counting(start: Expr, stop: Expr) -> Expr:
    return Prim(ListType(INT, "range"), "range", (start, stop, integer(1)))


def for_all(place: Var, count: Expr, fact: Expr) -> Expr:
    return Quantifier(BOOL, True, (For(place, counting(integer(0), count)),), fact)


def plus(number: Expr, more: int) -> Expr:
    return Prim(INT, "add" if more > 0 else "sub", (number, integer(abs(more))))


def at(params: Sequence[Var], args: Sequence[Expr], body: Expr) -> Expr:
    """`body` with `params` bound to `args`, all at once."""
    return Let(body.type, tuple(params), tuple_of(args), body, span=body.span)


def defined(expr: Expr) -> Expr:
    """True where `expr` has a value, and undefined elsewhere."""
    return Let(BOOL, Var(expr.type, "_"), expr, TRUE, span=expr.span)


def descends(params: Sequence[Var], args: Sequence[Expr], measure: Expr, old: Expr) -> Expr:
    """`0 <= new < old`, where `new` is `measure` with `params` bound to `args`."""
    new = at(params, args, measure)
    return conjunction([test("le", integer(0), new), test("lt", new, old)])


def instance(goal: Quantifier, values: Sequence[Expr]) -> Expr:
    """That `values`, one for each `for` of `goal`, are in its domain and satisfy its body."""
    fact, pending = goal.body, list(values)
    for clause in reversed(goal.clauses):
        match clause:
            case Filter(condition):
                fact = conjunction([condition, fact])
            case Bind(pattern, value):
                fact = Let(BOOL, pattern, value, fact)
            case For(pattern, items):
                value = pending.pop()
                fact = Let(BOOL, pattern, value, fact)
                if not is_unbounded(items):
                    fact = conjunction([test("in", value, items), fact])
    return fact


def is_unbounded(items: Expr) -> bool:
    return isinstance(items, Prim) and items.op == "every"


def has_unbounded(clauses: Sequence[Clause]) -> bool:
    return any(isinstance(clause, For) and is_unbounded(clause.items) for clause in clauses)


def subject(clause: Clause) -> Expr:
    """The expression that a clause evaluates."""
    if isinstance(clause, Filter):
        return clause.condition
    return clause.items if isinstance(clause, For) else clause.value


def fix(claim: Claim, values: Sequence[Value]) -> Claim:
    """Give `claim.tied` the values read from a lesson, as if they were written in `given`."""
    fixed = tuple(literal(v, p.type) for p, v in zip(claim.tied, values, strict=True))
    premises = [test("eq", p, v) for p, v in zip(claim.tied, fixed, strict=True)]
    given = conjunction([*premises, claim.given], claim.given.span)
    return replace(claim, fixed=fixed, given=given)
