"""Hints for a measure of a list: one that counts, one that weighs places, one that recurses."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from verify.frozen import frozen
from verify.language import build, walk
from verify.language.checking.coercion import fields
from verify.language.claims import Assert, Cases, Claim, Name, Pick, Step, Use
from verify.language.source import NOWHERE
from verify.language.tree import (
    Call,
    Comprehension,
    Expr,
    Filter,
    For,
    Function,
    IfElse,
    Let,
    Op,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import BOOL, INT, ListType, TupleType, element_of
from verify.search.counterexamples.conditions import named, substituted
from verify.search.endings.moves import Move, made_up, where_it_applies

_LIBRARY = "verify/library/measures.py::"
_NUMBERS = ListType(INT)
_PLACES = 2  # the first numbers of a move that are tried as places in the list


@frozen
class Hint:
    """Steps about one move, and the lemmas that they call. Each may call those before it."""

    lemmas: tuple[Claim, ...]
    steps: tuple[Step, ...]


def never_negative(move: Move, measure: Function) -> Hint | None:
    """By induction on the list."""
    p = move.before
    if not isinstance(p.type, ListType):
        return None
    show = build.test("ge", build.call(measure, p), build.integer(0))
    given = build.call(move.game.valid, p)
    lemma = made_up("the measure is never negative", (p,), given, show, measure=_op("len", p))
    shorter = where_it_applies(lemma, _cut(p, build.integer(1), _recurses_at_the_end(measure)))
    step = Cases(build.test("gt", _op("len", p), build.integer(0)), (shorter,), (), span=NOWHERE)
    return Hint((replace(lemma, proof=(step,)),), (where_it_applies(lemma, move.after),))


def reasons_to_fall(
    move: Move, measure: Function, find: Callable[[str], Claim | None]
) -> Iterator[Hint]:
    if not isinstance(move.before.type, ListType):
        return
    if walk.is_recursive(measure):
        yield from _by_induction(move, measure)
        return
    counts, twice = (find(_LIBRARY + name) for name in ("count_misses_one", "sum_changes_twice"))
    if not (counts and twice):
        return
    is_count = _applies("len", _written_out(build.call(measure, move.before)))
    for flags in _filters(move) if is_count else ():
        yield Hint((counts,), (where_it_applies(counts, flags),))
    for addends in _addends(move, measure):
        after = build.at([move.before], [move.after], addends)
        picks, places = _places(move)
        for pair in _pairs(places, _op("len", move.before)):
            yield Hint((twice,), (*picks, Use(twice.id, (addends, after, *pair), span=NOWHERE)))


def _filters(move: Move) -> Iterator[Expr]:
    """For each list that a move filters, 1 for an item that stays and 0 for one that goes."""
    for node in walk.nodes(_written_out(move.after)):
        match node:
            case Comprehension(clauses=(For() as loop, Filter(condition=stays))):
                flag = IfElse(INT, stays, build.integer(1), build.integer(0))
                flags = Comprehension(_NUMBERS, (loop,), flag)
                if set(walk.free_variables(flags)) <= {move.before, move.move}:
                    yield flags


def _addends(move: Move, measure: Function) -> Iterator[Expr]:
    for node in walk.nodes(_written_out(build.call(measure, move.before))):
        match node:
            case Prim(op="sum", args=(Comprehension() as addends,)) if addends.type == _NUMBERS:
                by_place = _applies("range", addends) or _applies("enumerate", addends)
                if by_place and walk.free_variables(addends) == [move.before]:
                    yield addends


def _places(move: Move) -> tuple[tuple[Step, ...], list[Expr]]:
    """Where in the list a move may happen: at its own numbers, or at an item that it lowers."""
    if isinstance(move.move.type, TupleType) or move.move.type == INT:
        parts = [move.move] if move.move.type == INT else fields(move.move)
        return (), [part for part in parts if part.type == INT][:_PLACES]
    place = Var(INT, "place")
    lowers = build.test("lt", *(_item(items, place) for items in (move.after, move.before)))
    clauses = For(place, _below(_op("len", move.before))), Filter(lowers)
    return (Pick(place, clauses, place, span=NOWHERE),), [place]


def _pairs(places: Sequence[Expr], size: Expr) -> Iterator[tuple[Expr, Expr]]:
    one, zero = build.integer(1), build.integer(0)
    for place in places[:1]:
        yield _op("greatest", _op("sub", place, one), zero), place
        yield _op("least", _op("add", place, one), _op("sub", size, one)), place
    yield from combinations(places, 2)


def _below(stop: Expr) -> Expr:
    return Prim(_NUMBERS, "range", (build.integer(0), stop, build.integer(1)))


def _by_induction(move: Move, measure: Function) -> Iterator[Hint]:
    """A move changes at most two neighbours, so two unfoldings reach lists that are equal."""
    at_the_end, peel = _recurses_at_the_end(measure), _peeling(measure)
    lemma, zero, one = _putting_back(measure, peel), build.integer(0), build.integer(1)
    lists = before, after = move.before, Var(move.before.type, "after")
    alike, first = _alike(measure), Var(INT, "first")
    second = _op("add", first, one)

    def by(width: int) -> tuple[Step, ...]:
        *peeled, end = [first, second, _op("add", second, one)][: width + 1]
        rests = [_cut(items, end, at_the_end) for items in lists]
        return (
            Use(alike.id, tuple(rests), span=NOWHERE),
            *(Use(peel.id, (items, n), span=NOWHERE) for items in lists for n in peeled),
            Use(lemma.id, (before, after, first), span=NOWHERE),
        )

    # In a lemma of its own, the list after the move is a plain variable, whose sums are small.
    legal = build.test("in", move.move, build.call(move.game.moves, before))
    played = build.test("eq", after, move.after)
    given = build.conjunction([build.call(move.game.valid, before), legal, played])
    show = build.test("lt", build.call(measure, after), build.call(measure, before))
    picks, places = _places(move)
    for place in places[:1]:
        skipped = _place(before, place, at_the_end)
        for i, start in enumerate([_op("greatest", _op("sub", skipped, one), zero), skipped]):
            has_two = build.test("lt", second, _op("len", before))
            name = Name(first, start, span=NOWHERE)
            proof = (*picks, name, Cases(has_two, by(2), by(1), span=NOWHERE))
            whole = made_up(
                f"falls at the move, {i}", (before, move.move, after), given, show, proof
            )
            use = Use(whole.id, (before, move.move, move.after), span=NOWHERE)
            yield Hint((peel, lemma, alike, whole), (use,))


def _alike(measure: Function) -> Claim:
    lists = [Var(measure.params[0].type, name) for name in ("xs", "ys")]
    show = [build.test("eq", *(build.call(measure, items) for items in lists))]
    show += [build.test("eq", *(_op("sum", xs) for xs in lists))] if _has_sums(measure) else []
    return made_up("equal lists", lists, build.test("eq", *lists), build.conjunction(show))


def _peeling(measure: Function) -> Claim:
    """The equation of the measure, and of a sum, on a list without its first `n` items."""
    at_the_end = _recurses_at_the_end(measure)
    xs, n, one = Var(measure.params[0].type, "xs"), Var(INT, "n"), build.integer(1)
    items, rest = (_cut(xs, count, at_the_end) for count in (n, _op("add", n, one)))

    def onward(node: Expr) -> Expr:
        is_recursion = isinstance(node, Call) and node.function is measure
        return build.call(measure, rest) if is_recursion else node

    body = build.at(measure.params, [items], walk.rewrite(measure.body or items, onward))
    show = [build.test("eq", build.call(measure, items), body)]
    if _has_sums(measure):
        total = _op("add", _item(xs, _place(xs, n, at_the_end)), _op("sum", rest))
        show.append(build.test("eq", _op("sum", items), total))
    given = build.test("in", n, _below(_op("len", xs)))
    proof = _asserted([build.test("eq", _cut(items, one, at_the_end), rest)])
    return made_up("one item of the measure", (xs, n), given, build.conjunction(show), proof)


def _putting_back(measure: Function, peel: Claim) -> Claim:
    """What falls on the rest of a list still falls once `k` items that agree are put back."""
    at_the_end, type_ = _recurses_at_the_end(measure), measure.params[0].type
    p, q, k, j = Var(type_, "before"), Var(type_, "after"), Var(INT, "k"), Var(INT, "j")

    def falls(old: Expr, new: Expr) -> list[Expr]:
        totals = [build.test("le", _op("sum", new), _op("sum", old))] if _has_sums(measure) else []
        return [*totals, build.test("lt", build.call(measure, new), build.call(measure, old))]

    agree = build.test("eq", *(_item(items, _place(p, j, at_the_end)) for items in (p, q)))
    given = [
        build.test("eq", _op("len", p), _op("len", q)),
        build.test("le", build.integer(0), k),
        build.test("le", k, _op("len", p)),
        Quantifier(BOOL, True, (For(j, _below(k)),), agree),
        *falls(_cut(p, k, at_the_end), _cut(q, k, at_the_end)),
    ]
    show, fewer = build.conjunction(falls(p, q)), _op("sub", k, build.integer(1))
    lemma = made_up("the measure falls", (p, q, k), build.conjunction(given), show, measure=k)
    step = [Use(peel.id, (items, fewer), span=NOWHERE) for items in (p, q)]
    step.append(Use(lemma.id, (p, q, fewer), span=NOWHERE))
    base = _asserted([build.test("eq", _cut(items, k, at_the_end), items) for items in (p, q)])
    more = build.test("gt", k, build.integer(0))
    return replace(lemma, proof=(Cases(more, tuple(step), base, span=NOWHERE),))


def _has_sums(measure: Function) -> bool:
    return measure.params[0].type == _NUMBERS and _applies("sum", measure.body)


def _applies(op: Op, expr: Expr | None) -> bool:
    return any(isinstance(node, Prim) and node.op == op for node in walk.nodes(expr))


def _place(items: Expr, count: Expr, at_the_end: bool) -> Expr:
    last = _op("sub", _op("len", items), build.integer(1))
    return _op("sub", last, count) if at_the_end else count


def _recurses_at_the_end(measure: Function) -> bool:
    """Whether it goes on to `xs[:-1]`, and not to `xs[1:]`."""
    calls = (n for n in walk.nodes(measure.body) if isinstance(n, Call) and n.function is measure)
    return any(isinstance(call.args[0], Slice) and call.args[0].stop for call in calls)


def _cut(items: Expr, count: Expr, at_the_end: bool) -> Expr:
    if not at_the_end:
        return Slice(items.type, items, count, None, None)
    kept = _op("greatest", _op("sub", _op("len", items), count), build.integer(0))
    return Slice(items.type, items, None, kept, None)


def _item(items: Expr, place: Expr) -> Expr:
    return Prim(element_of(items.type), "index", (items, place))


def _asserted(facts: Sequence[Expr]) -> tuple[Step, ...]:
    return tuple(Assert((fact,), span=NOWHERE) for fact in facts)


def _written_out(expr: Expr) -> Expr:
    """Without names, or calls of plain definitions."""

    def change(node: Expr) -> Expr:
        if isinstance(node, Let) and (names := named(node.pattern, node.value)):
            return substituted(node.body, names)
        if isinstance(node, Call) and node.function.body and not walk.is_recursive(node.function):
            names = dict(zip(node.function.params, node.args, strict=True))
            return substituted(_written_out(node.function.body), names)
        return node

    return walk.rewrite(expr, change)


def _op(op: Op, *args: Expr) -> Expr:
    return Prim(INT, op, args)
