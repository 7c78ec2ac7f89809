"""A stronger statement about sums and recursive definitions, for when induction needs more."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, pairwise, product
from math import lcm

from verify.language import build, walk
from verify.language.standard import standard_name
from verify.language.tree import TRUE, Call, Const, Display, Expr, Op, Prim, Var
from verify.language.types import INT, REAL
from verify.language.values import Undefined, Value
from verify.search import guessing
from verify.search.context import MISFITS
from verify.search.drafts import Draft, NoProof
from verify.search.forms import Sum, solved_for
from verify.search.goals import Goal
from verify.search.keys import distinct
from verify.search.lemmas.heads import Lemma
from verify.search.tactics.induction import by_induction
from verify.search.terms import (
    and_,
    as_real,
    is_op,
    op,
    operations,
    recursive_calls,
    substitute,
    variables,
)

_STATEMENTS = 2  # that are put to the solver
_DEGREE = 6
_LATEST = 20  # start that is moved
_VALUES = 24  # cases for one guess
_ACCUMULATED = (0, 1, 2, 3, 5)


def learn_signs(goal: Goal) -> Iterator[Draft]:
    """Prove that a definition is never negative. It yields nothing: later steps may need it."""
    search = goal.search
    for function in dict.fromkeys(call.function for call in recursive_calls(goal.show)):
        if function.returns != INT or standard_name(function) or function in search.tried:
            continue
        search.tried.add(function)
        given = and_(function.given, search.judge.domain(function) or TRUE)
        numbers = [op("ge", param, 0) for param in function.params if param.type == INT]
        value = build.call(function, *function.params)
        stated = function.params, and_(*numbers, given)
        with suppress(*MISFITS):
            title = "It is never negative."
            lemma = goal.lemma("sign", title, *stated, op("ge", value, 0))
            values = lemma.column(build.call(function, *lemma.params)).values()
            if values and min(values) > 0:
                lemma = goal.lemma("sign", "It is positive.", *stated, op("gt", value, 0))
            if values and min(values) >= 0:
                search.known.append(Lemma(lemma.proved(_by_first_induction).claim))
    yield from ()


def by_weakening(goal: Goal) -> Iterator[Draft]:
    """An induction that starts late has hard base cases, so start at 0 or 1 if the goal allows."""
    parts, functions = build.conjuncts(goal.claim.given), walk.functions(goal.show)
    for part, n in product(parts if any(map(walk.is_recursive, functions)) else (), goal.params):
        relation, bound = solved_for(part, n) or ("", n)
        if relation in ("ge", "gt") and isinstance(bound, Const) and 2 <= bound.value <= _LATEST:
            for lowest in (0, 1) if n.type == INT else ():
                given = and_(*(op("ge", n, lowest) if x is part else x for x in parts))
                title = "The claim holds from the start."
                lemma = goal.lemma("from_the_start", title, goal.params, given, goal.claim.show)
                if len(goal.params) <= 2 and lemma.seems_true():
                    yield Draft([lemma.proved().use(goal.params)], lemma.strategy)
                    return


def by_validity(goal: Goal) -> Iterator[Draft]:
    """What holds wherever play leads often holds of every valid position, with no induction."""
    parts = build.conjuncts(goal.given)
    for part in parts:
        match part:
            case Prim(op="in", args=(q, Call(function=f, args=(start,)))) if f.name == "reachable":
                if not (game := f.game):
                    continue
                valid = build.call(game.notions["valid"], q)
                given = and_(*(valid if x is part else x for x in parts))
                title = "It holds of every valid position."
                lemma = goal.lemma("when_valid", title, goal.params, given, goal.show, goal.cases)
                if lemma.seems_true():
                    reached = goal.search.call("reachability.reachable_is_valid", game, start, q)
                    yield Draft([reached, lemma.proved().use(goal.params)], lemma.strategy)


def by_generalising(goal: Goal) -> Iterator[Draft]:
    for lemma, args in islice(_statements(goal), _STATEMENTS):
        with suppress(*MISFITS):
            lemma.proved(_by_first_induction)
            words = f"{lemma.strategy}, to show more: {goal.search.words(lemma.claim.show)}"
            yield Draft([lemma.use(args)], words)


def _by_first_induction(goal: Goal) -> Iterator[Draft]:
    return islice(by_induction(goal), 1)


def _statements(goal: Goal) -> Iterator[tuple[Goal, Sequence[Expr]]]:
    """Each stronger statement, with the arguments at which it gives the goal."""
    for call in (c for c in recursive_calls(goal.show) if variables(c) <= set(goal.params)):
        inner = [c for c in recursive_calls(call.function.body) if c.function is call.function]
        for i, (own, arg) in enumerate(zip(call.function.params, call.args, strict=True)):
            is_fixed = isinstance(arg, Const | Display) and not variables(arg)
            if is_fixed and any(c.args[i] is not own for c in inner):
                with suppress(*MISFITS):
                    yield from _from_any_start(goal, call, arg, Var(own.type, own.name))
    for guess in (_closed_forms, _remainders, _tighter_bounds):
        with suppress(*MISFITS):
            if show := list(guess(goal)):
                title = "A stronger statement, which induction can carry."
                stated = goal.params, goal.claim.given, and_(*show), goal.cases
                yield goal.lemma("stronger", title, *stated), goal.params


def _from_any_start(
    goal: Goal, call: Call, fixed: Expr, start: Var
) -> Iterator[tuple[Goal, Sequence[Expr]]]:
    """The goal for any value of an argument that it fixes but the recursion changes."""
    params, general = (*goal.params, start), substitute(call, {fixed: start})
    values = _ACCUMULATED if start.type == INT else ((), (1,), (2, 3))
    cases = [(*case, value) for case in goal.cases[:_VALUES] for value in values]
    # Either the start can be put into the other side, or taken out of the result again.
    shows = []
    if call.type == start.type:
        joins: list[Op] = ["add", "mul", "xor"] if start.type == INT else ["concat"]
        relation, other = solved_for(goal.show, call) or ("", call)
        sides = [(start, other), (other, start)] if relation == "eq" else []
        shows = [op("eq", general, op(join, *pair)) for join, pair in product(joins, sides)]
    if call.type == start.type == INT:
        shows.append(substitute(goal.show, {call: op("sub", general, start)}))
    run = goal.search.interpreter.evaluate
    for show in shows:
        with suppress(*MISFITS):
            if all(run(show, dict(zip(params, case, strict=True))) for case in cases):
                stated = params, goal.claim.given, show, cases
                lemma = goal.lemma("from_any_start", "The same from any start.", *stated)
                yield lemma, [*goal.params, fixed]
                return


def _repeated(goal: Goal) -> list[Expr]:
    """The sums and the calls of recursive definitions that depend on the parameters alone."""
    terms = [*(n for n in walk.nodes(goal.show) if is_op(n, "sum")), *recursive_calls(goal.show)]
    return distinct(term for term in terms if set() < variables(term) <= set(goal.params))


def _column(goal: Goal, term: Expr) -> dict[int, Value]:
    """The values of a term, by those of the goal's one parameter."""
    if [param.type for param in goal.params] != [INT]:
        raise NoProof
    seen = goal.survey(goal.cases[: 3 * _VALUES], lambda case: goal.value(term, case))
    return dict(sorted((n, value) for (n,), value in seen))


def _closed_forms(goal: Goal) -> Iterator[Expr]:
    """A polynomial for a term that the goal does not already equate with something."""
    terms = _repeated(goal)
    terms += [lower for term in terms for lower in _with_smaller_constants(term)]
    for term in terms:
        if term.type == INT and (coefficients := _polynomial(_column(goal, term))):
            if len(terms) == 1 and (solved_for(goal.show, term) or [""])[0] == "eq":
                return
            scale, total = lcm(*(c.denominator for c in coefficients)), Sum(INT)
            for k, c in enumerate(coefficients):
                total.plus(goal.params * k, c * scale)
            yield op("eq", op("mul", scale, term) if scale > 1 else term, total.over() or term)


def _with_smaller_constants(term: Expr) -> Iterator[Expr]:
    """`f(n, 1)` and `f(n, 0)` for `f(n, 2)`, since its recursion may lead there."""
    for arg in term.args if isinstance(term, Call) else ():
        if isinstance(arg, Const) and arg.type == INT and arg.value < _DEGREE:
            yield from (substitute(term, {arg: build.integer(k)}) for k in range(int(arg.value)))


def _polynomial(column: dict[int, Value]) -> list[Fraction] | None:
    """Its coefficients, lowest first, by Newton's interpolation."""
    coefficients, basis = [Fraction(0)] * (_DEGREE + 2), [Fraction(1)]

    def at(polynomial: Sequence[Fraction], n: int) -> Fraction:
        return sum((c * n**k for k, c in enumerate(polynomial)), Fraction(0))

    for n, value in islice(column.items(), _DEGREE + 1):
        weight = (value - at(coefficients, n)) / at(basis, n)
        coefficients[: len(basis)] = [
            c + weight * b for c, b in zip(coefficients, basis, strict=False)
        ]
        basis = [low - n * high for low, high in pairwise([Fraction(0), *basis, Fraction(0)])]
    fits = len(column) > 2 * _DEGREE and all(at(coefficients, n) == v for n, v in column.items())
    return coefficients if fits else None


def _remainders(goal: Goal) -> Iterator[Expr]:
    """The cycle of remainders of a term that the goal divides."""
    for node in walk.nodes(goal.show):
        match node:
            case Prim(op="mod", args=(top, Const())) if variables(top) <= set(goal.params):
                repeats = recursive_calls(top) or "pow" in operations(top)
                if repeats and len(set((column := _column(goal, node)).values())) > 1:
                    cycle = guessing.rule(goal, [(goal.params[0], [*column])], [*column.values()])
                    yield op("eq", node, cycle)


def _tighter_bounds(goal: Goal) -> Iterator[Expr]:
    """For a sum below a constant: a slack that shrinks by at least as much as the sum grows."""
    for low in (term for term in _repeated(goal) if term.type == REAL):
        relation, high = solved_for(goal.show, low) or ("", low)
        if relation not in ("lt", "le") or variables(high):
            return
        column, limit, n = _column(goal, low), goal.value(high, goal.cases[0]), goal.params[0]
        if not all(isinstance(value, int | Fraction) for value in (limit, *column.values())):
            return
        bottoms = n, op("add", n, 1), op("pow", 2, n), op("pow", 3, n)
        for top, bottom in product((1, 2, Fraction(1, 2), 3), bottoms):
            with suppress(Undefined):
                slack = op("div", build.literal(top, REAL), as_real(bottom))
                slacks = _column(goal, slack)
                totals = [limit, *(column[k] + slacks[k] for k in column if k in slacks)]
                if all(before >= after for before, after in pairwise(totals)):
                    yield op("le", low, op("sub", high, slack))
                    return
