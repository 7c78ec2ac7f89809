"""Whatever a constructor simplifies, the term has the value of the operation that was asked for."""

import operator
from fractions import Fraction
from itertools import product

import pytest
from term_values import World

from verify.engines.smt import arithmetic, binders
from verify.engines.smt import terms as t
from verify.language.types import BOOL, INT, REAL

A, B = (t.node("const", (), INT, name) for name in "ab")
P = t.node("const", (), BOOL, "p")
WORLDS = [World({A: a, B: b, P: p}) for a, b, p in product(range(-2, 4), (-1, 0, 2), (False, True))]


def remainder(term, m):
    return t.node("mod", (term, t.num(m)), INT)


# Terms whose limits touch, overlap or miss one another by 1.
SMALL = [remainder(A, 2), remainder(A, 3), remainder(B, 2), remainder(A, -2), t.absolute(B)]
INTEGERS = [*map(t.num, range(-1, 3)), A, B, t.sub(A, B), t.scale(A, 2), *SMALL]
INTEGERS += [t.linear([(term, c)], k, INT) for term in SMALL[:2] for c, k in ((-1, 0), (2, 1))]
INTEGERS += [t.node(op, (SMALL[1], t.shift(SMALL[2], 1)), INT) for op in ("min", "max")]
INTEGERS += [t.ite(P, t.num(-1), t.num(2)), t.mul(A, B), remainder(A, 0)]
REALS = [t.scale(t.real(term), Fraction(1, 2)) for term in INTEGERS[:9]]
REALS += [t.ite(P, REALS[0], REALS[2])]
TRUTHS = [t.TRUE, t.FALSE, P, t.le(A, B), t.and_(P, t.le(A, B)), t.or_(P, t.eq(A, B))]
TRUTHS += map(t.not_, TRUTHS[2:])

# fmt: off
ON_NUMBERS = {
    t.add: operator.add, t.sub: operator.sub, t.mul: operator.mul, t.least: min, t.greatest: max,
    t.le: operator.le, t.lt: operator.lt, t.eq: operator.eq,
}
ON_TRUTHS = {
    t.and_: operator.and_, t.or_: operator.or_, t.implies: operator.le, t.iff: operator.eq,
}
# fmt: on


def check(term, meaning, *operands):
    low, high = t.bounds(term)
    for world in WORLDS:
        value = world.value(term)
        assert value == meaning(*map(world.value, operands)), (term, operands)
        assert low <= value <= high, term


@pytest.mark.parametrize("build", ON_NUMBERS, ids=lambda build: build.__name__)
def test_operations_on_numbers(build):
    for a, b in (*product(INTEGERS, repeat=2), *product(REALS, repeat=2)):
        check(build(a, b), ON_NUMBERS[build], a, b)


def test_connectives():
    for (build, meaning), a, b in product(ON_TRUTHS.items(), TRUTHS, TRUTHS):
        check(build(a, b), meaning, a, b)


def test_conditionals():
    branches = [*product(TRUTHS[:5], repeat=2), *product(INTEGERS[:10:3], repeat=2)]
    for condition, (a, b) in product(TRUTHS[:4], branches):
        check(t.ite(condition, a, b), lambda c, x, y: x if c else y, condition, a, b)


def test_an_integer_as_a_real():
    for term in INTEGERS:
        assert t.real(term).sort == REAL
        check(t.real(term), Fraction, term)


def test_division_by_a_number():
    for a, m in product(INTEGERS, (-2, 1, 2, 3)):
        check(arithmetic.apply("floordiv", a, t.num(m)), operator.floordiv, a, t.num(m))
        check(arithmetic.apply("mod", a, t.num(m)), operator.mod, a, t.num(m))


def test_an_equation_is_solved_only_where_that_is_exact():
    var, solved = t.variable(INT), 0
    for c, d, rest in product(range(-2, 3), (-1, 1, 2), (t.ONE, A, B, t.mul(var, A), SMALL[0])):
        term = t.linear([(var, c), (rest, d)], 0, INT)
        if point := t.solve(term, var, B):
            check(binders.substitute(term, {var: point}), int, B)
            solved += 1
    assert solved == 24


def test_terms_in_use_outlast_tidying(monkeypatch):
    monkeypatch.setattr(t, "_KEPT", 0)
    product_ = t.mul(A, B)
    t.tidy()
    assert t.mul(A, B) is product_ and t.num(0) is t.ZERO


def test_an_instance_costs_the_same_when_it_is_remembered():
    def below(i):
        return binders.forall("j", t.ZERO, i, lambda j: t.lt(t.mul(j, j), i))

    body, costs = binders.function(INT, below), []
    value = t.node("const", (), INT, "remembered")
    for _ in range(2):
        before = t.work()
        binders.call(body, value)
        costs.append(t.work() - before)
    assert costs[0] == costs[1] > 0
    with t.at_most(-1), pytest.raises(t.Unsupported):
        binders.call(body, value)
