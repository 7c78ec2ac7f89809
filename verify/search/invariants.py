"""Guessing why a loop ends without an error, and what is true when it does.

The `assert`s at the top of its body are the author's invariant. To those are added the lengths of
its lists, and what the code around the loop has made sure of. The kernel checks every guess.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from verify.kernel.termination import Descent
from verify.language import build, walk
from verify.language.checking.preamble import with_names
from verify.language.loops import Fold, loop_of
from verify.language.standard import standard_name
from verify.language.tree import (
    TRUE,
    Bind,
    Call,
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
    Var,
)
from verify.language.types import BOOL, INT, ListType, items_of, kind_of
from verify.search.measures import sizes

_MEASURES = 6
_LENGTHS = 4  # ways in which the lists of one loop may grow


def descents(loop: Function, callers: Sequence[Function]) -> Iterator[Descent]:
    """The likeliest first."""
    shape, around = loop_of(loop), _known_at_entry(loop, callers)
    return _of_for(loop, shape, around) if isinstance(shape, Fold) else _of_while(loop, around)


def has_asserts(loop: Function) -> bool:
    return "containers.asserted" in map(standard_name, walk.callees(loop.body))


def _of_for(loop: Function, fold: Fold, around: list[Expr]) -> Iterator[Descent]:
    assert loop.measure
    step = fold.step.otherwise if fold.stop and isinstance(fold.step, IfElse) else fold.step
    stated, result = _asserted(step), Var(loop.returns, "result")
    turns = Prim(INT, "greatest", (fold.counter, fold.first))

    def after(turn: Expr, state: Expr, facts: Sequence[Expr]) -> Expr:
        """What is asserted at the top of a turn is true after the one before it."""
        fact = build.bound([Bind(fold.state, state)], build.conjunction(facts))
        return build.at([fold.counter], [build.plus(turn, 1)], fact)

    for lengths in () if stated else _lengths(fold):
        if build.conjunction(lengths) is not TRUE:
            yield Descent(loop.measure, TRUE, (result, after(turns, result, lengths)))
    if not stated:
        yield Descent(loop.measure)
    kept = [build.test("or", fold.stop, fact) if fold.stop else fact for fact in stated]
    entry = [*around, after(fold.first, fold.start, stated)] if stated else around
    naturals = [build.test("ge", p, build.integer(0)) for p in loop.params[1:] if p.type == INT]
    for more, lengths in product([[], naturals][: 1 + bool(naturals)], _lengths(fold)):
        ensured = result, after(turns, result, [*lengths, *kept])
        yield Descent(loop.measure, build.conjunction([*entry, *more]), ensured)


def _lengths(fold: Fold) -> Iterator[list[Expr]]:
    """Each list keeps its length, or gains one item a turn, or does neither."""
    done = Prim(INT, "sub", (build.plus(fold.counter, -1), fold.first))
    choices = []
    for now, start in zip(fold.state, walk.children(fold.start), strict=True):
        if kind_of(now.type) == "list" and now.name != "_":
            same = _of_one_shape(now, start)
            longer = Prim(INT, "add", (build.length(start), done))
            grown = build.test("eq", build.length(now), longer)
            appends = "containers.appended" in map(standard_name, walk.callees(fold.step))
            appends |= any(getattr(node, "op", "") == "concat" for node in walk.nodes(fold.step))
            choices.append([grown, same, TRUE] if appends else [same, TRUE])
    return map(list, islice(product(*choices), _LENGTHS))


def _of_one_shape(now: Expr, start: Expr) -> Expr:
    same = build.test("eq", build.length(now), build.length(start))
    if not (isinstance(now.type, ListType) and kind_of(now.type.element) == "list"):
        return same
    i = Var(INT, "i")
    rows = _of_one_shape(build.item_at(now, i), build.item_at(start, i))
    return build.conjunction([same, build.for_all(i, build.length(now), rows)])


def _of_while(loop: Function, around: list[Expr]) -> Iterator[Descent]:
    body, result = loop.body, Var(loop.returns, "result")
    assert body
    test = body.condition if isinstance(body, IfElse) and _is_state(body.otherwise, loop) else TRUE
    stated = _asserted(body.then if isinstance(body, IfElse) and test is not TRUE else body)
    # Its own variables were made at its own line.
    state = tuple(param for param in loop.params if param.span is loop.span)
    extras = [Var(type_, "_") for type_ in items_of(loop.returns)[len(state) :]]
    fixed = [fact for fact in around if not set(walk.free_variables(fact)) & set(state)]
    ended = build.test("not", test)
    final = [*stated, ended]
    final = [build.test("or", extras[-1], build.conjunction(final))] if extras else final
    at_the_end = build.bound([Bind((*state, *extras), result)], build.conjunction(final))
    ensured = result, build.conjunction([at_the_end, _passed_over(loop, state, test, result)])
    naturals = [build.test("ge", p, build.integer(0)) for p in loop.params if p.type == INT]
    positives = [build.test("ge", p, build.integer(1)) for p in loop.params if p.type == INT]
    measures = [loop.measure] if loop.measure else [*_from_test(test), *sizes(state)][:_MEASURES]
    for more in ([], fixed, [*fixed, *naturals], [*fixed, *positives]):
        for measure in measures if more or more is not fixed else ():
            yield Descent(measure, build.conjunction([*stated, *more]), ensured)


def _passed_over(loop: Function, state: Sequence[Var], test: Expr, result: Var) -> Expr:
    """A loop that only counts up, as for a mex, stops at the first number that fails its test."""
    match state, loop.body:
        case [count], IfElse(then=Let(value=Prim(op="add", args=(old, Const(value=1))))) if (
            old is count and len(items_of(loop.returns)) == 1
        ):
            each, end = Var(INT, "each"), Field(INT, result, 0)
            tested = build.at([count], [each], test)
            before = Quantifier(BOOL, True, (For(each, build.counting(count, end)),), tested)
            return build.conjunction([build.test("le", count, end), before])
    return TRUE


def _is_state(expr: Expr, loop: Function) -> bool:
    """Whether it is what the loop leaves when its test fails."""
    items = expr.items if isinstance(expr, Display) else (TRUE,)
    return all(item in loop.params or build.written(item) in ((), False) for item in items)


def _from_test(test: Expr) -> Iterator[Expr]:
    """How far the test is from failing."""
    for part in build.conjuncts(test):
        match part:
            case Prim(op="lt" | "le" | "gt" | "ge" | "ne" as op, args=(a, b)) if a.type == INT:
                gap = Prim(INT, "sub", (b, a) if op in ("lt", "le") else (a, b))
                room = Prim(INT, "greatest", (build.plus(gap, 1), build.integer(0)))
                yield Prim(INT, "abs", (gap,)) if op == "ne" else room
            case Prim(op="in", args=(a, items)) if a.type == INT:
                beyond = build.plus(Prim(INT, "max", (items, build.integer(0))), 1)
                yield Prim(INT, "greatest", (Prim(INT, "sub", (beyond, a)), build.integer(0)))


def _asserted(turn: Expr) -> list[Expr]:
    """The conditions of the `assert`s that come before any branch."""
    names: list[Bind] = []
    found = []
    while isinstance(turn, Let):
        if condition := _condition(turn.value):
            found.append(with_names(names, condition))
        names += _apart(turn.pattern, turn.value)
        turn = turn.body
    return found


def _condition(value: Expr) -> Expr | None:
    is_assert = isinstance(value, Call) and standard_name(value.function) == "containers.asserted"
    return walk.children(value)[0] if is_assert else None


def _apart(pattern: object, value: Expr) -> list[Bind]:
    """`i, x = k, xs[k]` as two assignments, since `i` has a value at the end and `x` has none."""
    if (
        isinstance(pattern, tuple)
        and isinstance(value, Display)
        and len(pattern) == len(value.items)
    ):
        return [bind for part in map(_apart, pattern, value.items) for bind in part]
    assert isinstance(pattern, Var | tuple)
    return [Bind(pattern, value)]


def _known_at_entry(loop: Function, callers: Sequence[Function]) -> list[Expr]:
    """What is true of its parameters where it is entered: they are the caller's own variables."""
    for caller in callers:
        if caller is not loop and caller.body and loop in walk.callees(caller.body):
            path = _path(caller.body, loop) or []
            return _facts([*build.conjuncts(caller.given), *path], set(loop.params))
    return []


def _path(node: Expr, loop: Function) -> list[Bind | Expr] | None:
    """The assignments and tests on the way to the call."""
    if isinstance(node, Call) and node.function is loop:
        return []
    ways: list[tuple[list[Bind | Expr], Expr]] = [([], child) for child in walk.children(node)]
    if isinstance(node, Let):
        ways[-1] = [*_apart(node.pattern, node.value)], node.body
    if isinstance(node, IfElse):
        ways[1:] = [
            ([node.condition], node.then),
            ([build.test("not", node.condition)], node.otherwise),
        ]
    for steps, child in ways:
        if (rest := _path(child, loop)) is not None:
            return [*steps, *rest]
    return None


def _facts(path: Sequence[Bind | Expr], params: set[Var]) -> list[Expr]:
    names: list[Bind] = []
    facts: list[Expr] = []
    for step in path:
        if isinstance(step, Expr):
            facts.append(with_names(names, step))
        elif condition := _condition(step.value):
            facts.append(with_names(names, condition))
        elif isinstance(step.pattern, Var) and step.pattern in params:
            facts.append(with_names(names, _like(step.pattern, step.value)))
        elif not params.intersection(walk.variables_of(step.pattern)):
            names.append(step)
    usable = (fact for fact in facts if params.issuperset(walk.free_variables(fact)))
    return [fact for fact in usable if not any(map(walk.is_recursive, walk.functions(fact)))]


def _like(var: Var, value: Expr) -> Expr:
    is_list = kind_of(var.type) == "list"
    return _of_one_shape(var, value) if is_list else build.test("eq", var, value)
