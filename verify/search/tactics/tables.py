"""A claim about an entry of a table that a loop fills: it holds of every entry filled so far."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from verify.language import build, walk
from verify.language.loops import Fold, loop_of
from verify.language.tree import TRUE, Call, Expr, Field, Filter, For, Prim, Var
from verify.language.types import INT
from verify.search.context import MISFITS
from verify.search.drafts import Draft
from verify.search.goals import Goal
from verify.search.keys import distinct, key
from verify.search.steps import when
from verify.search.terms import all_, and_, at, item, op, range_, substitute, variables

_STRATEGY = "induction on the turns of a loop: it holds of each entry filled so far"


def by_filling(goal: Goal) -> Iterator[Draft]:
    for entry in distinct(node for node in walk.nodes(goal.show) if isinstance(node, Prim)):
        match entry:
            case Prim(op="index", args=(Field(of=Call() as call, index=part), place)):
                fold, named = loop_of(call.function), variables(place) or variables(call)
                if isinstance(fold, Fold) and variables(entry) <= set(goal.params):
                    for n in (p for p in goal.claim.free if p in named and p.type == INT):
                        with suppress(*MISFITS):
                            yield from _drafts(goal, entry, call, fold, part, n)


def _drafts(goal: Goal, entry: Prim, call: Call, fold: Fold, part: int, n: Var) -> Iterator[Draft]:
    turns, j, last = Var(INT, "turns"), Var(INT, "j"), call.args[0]
    first, start = (at(call.function.params, call.args, x) for x in (fold.first, fold.start))
    table, blank = item(build.call(call.function, turns, *call.args[1:]), part), item(start, part)
    place = substitute(entry.args[1], {n: j}) if variables(entry.args[1]) else j  # as for `t[-1]`
    alike = (x for x in walk.nodes(goal.show) if isinstance(x, Prim) and key(x) == key(entry))
    said = substitute(goal.show, {**dict.fromkeys(alike, build.item_at(table, place)), n: j})
    allowed = Filter(and_(op("le", j, n), substitute(goal.given, {n: j})))

    # Turn i fills entry i, or the next; and it may rely on the rest being as they were.
    for ahead, untouched in product((0, 1), (True, False)):
        filled = op("add", op("greatest", turns, first), ahead)
        kept = op("eq", build.item_at(table, j), build.item_at(blank, j))
        rest = all_([For(j, range_(filled, op("len", blank)))], kept) if untouched else TRUE
        show = and_(all_([For(j, range_(0, filled)), allowed], said), rest)
        stated = (*goal.params, turns), and_(goal.given, op("le", turns, last)), show
        lemma = goal.lemma("so_far", "It holds of each entry filled so far.", *stated)
        if lemma.seems_true():
            begins = at(goal.params, lemma.params[:-1], first)
            lemma.proved(partial(_by_turns, first=begins))
            yield Draft([lemma.use([*goal.params, last])], _STRATEGY)


def _by_turns(lemma: Goal, first: Expr) -> Iterator[Draft]:
    *fixed, turns = lemma.params
    before = lemma.use([*fixed, op("sub", turns, 1)])
    yield Draft(when(op("gt", turns, first), [before]), _STRATEGY, op("sub", turns, first))
