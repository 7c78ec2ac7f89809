"""Formulas and measures that fit the small cases of a goal, as typed expressions."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import product
from operator import mul

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.interpreter import Env
from verify.language import build, walk
from verify.language.tree import Call, Const, Expr, Prim
from verify.language.types import BOOL, INT, ListType, Type
from verify.language.values import Undefined, Value
from verify.search.drafts import NoProof
from verify.search.forms import Sum
from verify.search.goals import CASES, Goal
from verify.search.keys import distinct, key
from verify.search.synthesis import choices, grammar, rules
from verify.search.synthesis.samples import spread
from verify.search.terms import is_op, variables

_QUANTITIES = 6


def formula(
    goal: Goal, rows: Sequence[tuple[Env, Collection[Value]]], type_: Type, branches: int = 5
) -> Expr | None:
    """An expression in the variables of the rows, with one of the allowed values on each."""
    rows = spread(rows)
    if not rows or not all(allowed for _, allowed in rows):
        return None
    envs, run = [env for env, _ in rows], goal.search.interpreter
    meanings: dict[str, Expr] = {f"v{i}": var for i, var in enumerate(envs[0])}
    columns = [(f"v{i}", var, [env[var] for env in envs]) for i, var in enumerate(envs[0])]
    atoms = [atom for name, var, its in columns for atom in grammar.features(name, var.type, its)]
    for name, var, its in columns:
        atoms += grammar.items(name, its, atoms) if var.type == ListType(INT) else []
    numbers = [n for n in walk.nodes(goal.show, goal.given) if isinstance(n, Prim | Call)]
    numbers = [n for n in numbers if n.type == INT and set() < variables(n) <= envs[0].keys()]
    for number in distinct(n for n in numbers if not walk.games(n))[:_QUANTITIES]:
        with suppress(Undefined):
            name = f"v{len(meanings)}"
            atoms.append(grammar.Term(name, tuple(run.evaluate(number, env) for env in envs), 2))
            meanings[name] = number
    moduli = {key(n.args[1]) for n in numbers if is_op(n, "mod", "floordiv")}
    dividing = {name for name, meaning in meanings.items() if key(meaning) in moduli}
    atoms = [replace(atom, is_modulus=atom.text in dividing) for atom in atoms]
    if not atoms:
        raise NoProof
    terms = grammar.Grammar(atoms, run.meter, _constants(goal))
    text = choices.fit(terms, [allowed for _, allowed in rows], type_, branches)
    return goal.parsed(text, meanings) if text else None


def affine(rows: Sequence[tuple[Env, Collection[int]]]) -> Expr:
    """Some of the variables added or subtracted, and a number: an allowed value on each row."""
    (env, allowed), *_ = rows
    for signs in sorted(product((0, 1, -1), repeat=len(env)), key=lambda its: -its.count(0)):
        sums = [sum(map(mul, signs, known.values())) for known, _ in rows]
        for number in (value - sums[0] for value in allowed):
            if all(total + number in its for total, (_, its) in zip(sums, rows, strict=True)):
                found = Sum(INT).plus((), number)
                for var, sign in zip(env, signs, strict=True):
                    found.plus((var,), sign)
                return found.over() or build.integer(0)
    raise NoProof


def rule(
    goal: Goal, columns: Sequence[tuple[Expr, Sequence[Value]]], values: Sequence[Value]
) -> Expr:
    """An expression in some numbers and truth values that has exactly these values."""
    meanings = {f"v{i}": expr for i, (expr, _) in enumerate(columns)}
    points = list(zip(*(its for _, its in columns), strict=True)) or [()] * len(values)
    table = dict(zip(points, values, strict=True))
    if [table[point] for point in points] != list(values):
        raise NoProof
    if found := next(rules.guesses(list(meanings), table), None):
        return goal.parsed(found.source, meanings)
    atoms = [grammar.Term(f"v{i}", tuple(its)) for i, (_, its) in enumerate(columns)]
    terms = grammar.Grammar(atoms, goal.search.interpreter.meter)
    type_ = BOOL if isinstance(values[0], bool) else INT
    if not (text := choices.fit(terms, [[value] for value in values], type_, 3)):
        raise NoProof
    return goal.parsed(text, meanings)


def falling(
    goal: Goal, descents: Iterable[tuple[Case, Case]], guesses: Iterable[Expr]
) -> Expr | None:
    """The first guess that falls from the first case of each pair to the second."""
    pairs = spread(list(descents), 4 * CASES)
    for guess in guesses:
        with suppress(Undefined):
            measure = cache(partial(goal.value, guess))
            if all(0 <= measure(new) < measure(old) for old, new in pairs):
                return guess
    return None


def _constants(goal: Goal) -> list[int]:
    """The whole numbers that the goal and its definitions mention."""
    parts = goal.show, goal.given
    nodes = walk.nodes(*parts, *(f.body for f in walk.functions(*parts) if not f.game))
    found = (int(n.value) for n in nodes if isinstance(n, Const) and n.type == INT)
    return [n for n in dict.fromkeys(found) if n not in (0, 1, 2)][:4]
