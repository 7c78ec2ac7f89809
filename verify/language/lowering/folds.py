"""A loop over a list, as a recursion on the number of turns. `language/loops.py` has its shape."""

from collections.abc import Sequence

from verify.frozen import frozen
from verify.language import build, walk
from verify.language.loops import FOR, STOPPED
from verify.language.source import Span
from verify.language.standard import standard_name
from verify.language.tree import (
    FALSE,
    TRUE,
    Bind,
    Call,
    Clause,
    Const,
    Display,
    Expr,
    Filter,
    Function,
    IfElse,
    Let,
    Prim,
    Var,
)
from verify.language.types import BOOL, INT, ListType


@frozen
class Turns:
    """After `binds`, turn number `counter` has this item; it goes from `first + 1` to `last`."""

    binds: list[Bind]
    counter: Var
    first: Expr
    last: Expr
    item: Expr


def turns_over(items: Expr) -> Turns:
    counter, zero = Var(INT, "turns"), build.integer(0)
    place = build.plus(counter, -1)
    match items:
        case Prim(op="range", args=(start, stop, Const(value=1))):
            binds, (start,) = build.named(start)
            if not _is_simple(stop):
                more, (stop,) = build.named(stop)
                binds += more
            return Turns(binds, counter, start, stop, place)
        case Prim(op="range", args=args):
            binds, (start, stop, step) = build.named(*args)
            last = build.length(Prim(items.type, "range", (start, stop, step), span=items.span))
            item = Prim(INT, "add", (start, Prim(INT, "mul", (place, step))))
            return Turns(binds, counter, zero, last, item)
        case Prim(op="enumerate", args=(inner, start)):
            binds, (inner, start) = build.named(inner, start)
            pair = build.tuple_of([Prim(INT, "add", (start, place)), build.item_at(inner, place)])
            return Turns(binds, counter, zero, build.length(inner), pair)
    binds, (items,) = build.named(items)
    return Turns(binds, counter, zero, build.length(items), build.item_at(items, place))


def fold(turns: Turns, state: Sequence[Var], start: Sequence[Expr], step: Expr, span: Span) -> Expr:
    """The tuple `state` after the last turn. It stays as it is once its `STOPPED` is true."""
    counter, before = turns.counter, build.tuple_of(state)
    if state and state[-1].name == STOPPED:
        step = IfElse(before.type, state[-1], before, step)
    # With no bound among its parameters, the loop for n is a step of the loop for n + 1.
    given = build.test("le", counter, turns.last) if _needs_bound(step) else TRUE
    parts = build.tuple_of([step, turns.first, *start, given])
    context = [var for var in walk.free_variables(parts) if var is not counter and var not in state]
    loop = Function(FOR, (counter, *context), before.type, span, given, _left(counter, turns.first))
    turn = Let(step.type, tuple(state), build.call(loop, build.plus(counter, -1), *context), step)
    is_done = build.test("le", counter, turns.first)
    loop.body = IfElse(before.type, is_done, build.tuple_of(start), turn)
    return build.bound(turns.binds, Call(loop.returns, loop, (turns.last, *context), span=span))


def first(clauses: Sequence[Clause], element: Expr, span: Span) -> Expr:
    """A list of the first element, if there is one. Nothing after it is evaluated."""
    type_ = ListType(element.type)
    if not clauses:
        return Display(type_, (element,))
    clause, rest = clauses[0], first(clauses[1:], element, span)
    if isinstance(clause, Filter):
        return IfElse(type_, clause.condition, rest, Display(type_, ()))
    if isinstance(clause, Bind):
        return build.bound([clause], rest)
    turns, found, state = (
        turns_over(clause.items),
        Var(type_, "_"),
        [Var(type_, "found"), Var(BOOL, STOPPED)],
    )
    any_found = build.test("ne", build.length(found), build.integer(0))
    binds = [Bind(clause.pattern, turns.item), Bind(found, rest)]
    step = build.bound(binds, build.tuple_of([found, any_found]))
    ended = fold(turns, state, [Display(type_, ()), FALSE], step, span)
    return build.bound([Bind((found, Var(BOOL, "_")), ended)], found)


def _left(counter: Var, first: Expr) -> Expr:
    is_zero = isinstance(first, Const) and first.value == 0
    return counter if is_zero else Prim(INT, "sub", (counter, first))


def _is_simple(number: Expr) -> bool:
    plain = ("add", "sub", "mul", "neg", "len")
    return all(
        isinstance(n, Var | Const) or getattr(n, "op", "") in plain for n in walk.nodes(number)
    )


def _needs_bound(step: Expr) -> bool:
    """Whether a turn beyond the last may well be undefined."""
    return any(
        (isinstance(node, Prim) and node.op == "index")
        or (
            isinstance(node, Call)
            and (standard_name(node.function) or "").startswith("containers.")
        )
        or (
            isinstance(node, Call) and node.function.name == FOR and node.function.given is not TRUE
        )
        for node in walk.nodes(step)
    )
