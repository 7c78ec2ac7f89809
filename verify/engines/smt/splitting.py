"""A goal as several smaller ones. Each brings fewer terms, and so far fewer instances."""

from collections.abc import Callable, Iterator
from itertools import islice

from verify.engines.smt import binders
from verify.engines.smt import terms as t
from verify.engines.smt.terms import Term
from verify.language.types import BOOL, Type

_MOST = 150
NewConstant = Callable[[str, Type], Term]


def split(goal: Term, constant: NewConstant) -> list[Term]:
    """Goals that together imply `goal`, whatever values the new constants have."""
    # Plain arithmetic is split only here, at the top, where each part is a fact of the author's.
    tops = goal.args if goal.op == "and" and not goal.height else (goal,)
    found = (part for top in tops for part in _parts(top, constant) if part is not t.TRUE)
    parts = list(islice(found, _MOST + 1))
    return list(dict.fromkeys(parts)) if len(parts) <= _MOST else [goal]


def _parts(goal: Term, constant: NewConstant) -> Iterator[Term]:
    def under(assumption: Term, inner: Term) -> Iterator[Term]:
        return (t.implies(assumption, part) for part in _parts(inner, constant))

    goal = _unnegated(goal)
    if not _is_worth_splitting(goal):
        yield goal
    elif goal.op == "and":
        hints = t.and_(*(arg for arg in goal.args if arg.op == "hint"))
        plain = t.and_(*(arg for arg in goal.args if not arg.height and arg.op != "hint"))
        for part in (plain, *(arg for arg in goal.args if arg.height)):
            yield from under(hints, part)
    elif goal.op == "or":
        chosen = next(arg for arg in reversed(goal.args) if _is_worth_splitting(_unnegated(arg)))
        yield from under(t.not_(t.or_(*(arg for arg in goal.args if arg is not chosen))), chosen)
    elif goal.op == "ite":
        yield from under(goal.args[0], goal.args[1])
        yield from under(t.not_(goal.args[0]), goal.args[2])
    elif goal.op == "iff":
        yield from under(goal.args[0], goal.args[1])
        yield from under(goal.args[1], goal.args[0])
    else:
        value = constant("any", goal.args[0].args[0].sort)
        marked = binders.hint(goal.data, value, *goal.args[1:])
        yield from under(marked, binders.instance(goal, value))


def _unnegated(goal: Term) -> Term:
    if goal.op == "not" and goal.args[0].op in ("and", "or"):
        return (t.or_ if goal.args[0].op == "and" else t.and_)(*map(t.not_, goal.args[0].args))
    return goal


def _is_worth_splitting(goal: Term) -> bool:
    if goal.op == "or":
        return any(_is_worth_splitting(_unnegated(arg)) for arg in goal.args)
    return goal.sort == BOOL and goal.height > 0 and goal.op in ("and", "ite", "iff", "forall")
