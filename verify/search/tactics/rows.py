"""A double sum, row by row: each row adds as much as the other side grows."""

from collections.abc import Iterator
from dataclasses import replace

from verify.language import walk
from verify.language.tree import Clause, Comprehension, Const, Expr, For, Prim, Var
from verify.language.types import REAL
from verify.search.drafts import Draft
from verify.search.forms import solved_for
from verify.search.goals import Goal
from verify.search.steps import when
from verify.search.terms import and_, as_real, is_op, op, substitute, variables


def by_rows(goal: Goal) -> Iterator[Draft]:
    for total, loop, row in _double_sums(goal.show):
        relation, other = (
            solved_for(goal.show, total) or solved_for(goal.show, as_real(total)) or ("", total)
        )
        match loop if relation == "eq" else None:
            case For(Var() as place, Prim(op="range", args=(low, high, Const(value=1)))):
                last = substitute(row, {place: op("sub", high, 1)})
                for n in (n for n in goal.params if n in variables(high) - variables(row, low)):
                    yield from _by_the_last(goal, n, last, other, op("sub", high, low))


def _double_sums(fact: Expr) -> Iterator[tuple[Expr, Clause, Expr]]:
    """Each with its outer loop, and the sum of one row."""
    for total in walk.nodes(fact):
        match total:
            case Prim(op="sum" | "len", args=(Comprehension(clauses=(loop, For(), *_)) as items,)):
                yield total, loop, replace(total, args=(replace(items, clauses=items.clauses[1:]),))
            case Prim(op="sum", args=(Comprehension(clauses=(loop,), element=row),)):
                yield from [(total, loop, row)] if is_op(row, "sum") else ()


def _by_the_last(goal: Goal, n: Var, last: Expr, other: Expr, rows: Expr) -> Iterator[Draft]:
    fewer = [op("sub", p, 1) if p is n else p for p in goal.params]
    last = as_real(last) if other.type == REAL else last
    grows, has_rows = op("eq", last, op("sub", other, goal.at(other, fewer))), op("gt", rows, 0)
    stated = goal.params, and_(goal.claim.given, has_rows), grows, goal.cases
    lemma = goal.lemma("row", "The last row makes up the difference.", *stated)
    if lemma.seems_true():
        before = when(goal.at(goal.claim.given, fewer), [goal.use(fewer)])
        steps = when(has_rows, [lemma.proved().use(goal.params), *before])
        yield Draft(steps, f"induction on {n.name}, row by row", rows)
