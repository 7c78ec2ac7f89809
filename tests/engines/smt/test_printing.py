"""z3 reads a printed term as it is meant, and takes no two different terms for one."""

from fractions import Fraction
from functools import partial
from itertools import pairwise, product

from kernel_alone import solver
from term_values import World

from verify.engines.smt import binders
from verify.engines.smt import terms as t
from verify.engines.smt.printing import Script
from verify.language.types import BOOL, INT, REAL

A, B = (t.node("const", (), INT, name) for name in "ab")
X, Y = (t.node("const", (), REAL, name) for name in "xy")
P, Q = (t.node("const", (), BOOL, name) for name in "pq")


def status(facts, universals=()):
    script = Script()
    script.assert_all(facts)
    return solver().check(script.render(script.quantified(universals)), 1_000_000).status


def has_value(term, value):
    """Built as it stands, so that no simplification settles it."""
    literal = t.boolean(value) if term.sort == BOOL else t.num(value, term.sort)
    return t.node("same", (term, literal), BOOL)


def test_each_operation_has_its_value():
    divisors = [B, t.num(2), t.num(-2), t.ite(P, t.num(-2), t.num(3)), t.greatest(B, t.num(-1))]
    terms = [t.node(op, (A, b), INT) for op in ("floordiv", "mod") for b in divisors]
    terms += [t.least(A, B), t.greatest(X, Y), t.mul(A, B), t.real(A), t.node("div", (X, Y), REAL)]
    terms += [t.linear([(A, c), (B, d)], k, INT) for c, d, k in product((-1, 2), (0, 1), (0, -3))]
    terms += [t.linear([(X, Fraction(-2, 3)), (Y, 2)], Fraction(1, 2), REAL), t.scale(X, 2)]
    terms += [t.le(A, B), t.eq(A, B), t.le(X, Y), t.eq(X, Y), t.node("is_int", (X,), BOOL)]
    terms += [t.and_(P, Q), t.or_(P, t.not_(Q)), t.iff(P, Q), binders.hint("loop", A), t.FALSE]
    for a, b in product((-3, 1, 2), (-2, 1, 2)):
        constants = {A: a, B: b, X: Fraction(a, 2), Y: Fraction(b, 2), P: a > 0, Q: b > 0}
        pins = [has_value(*pair) for pair in constants.items()]
        right = t.and_(*(has_value(term, World(constants).value(term)) for term in terms))
        assert (status([*pins, right]), status([*pins, t.not_(right)])) == ("sat", "unsat")


def test_a_comparison_under_a_quantifier():
    for compare, n in product((t.eq, t.le), range(4, 7)):
        every = binders.forall("loop", A, B, partial(compare, b=t.num(n)))
        pins = [has_value(A, 5), has_value(B, 6)]
        holds = World({A: 5, B: 6}).value(every)
        assert status([every, *pins], [every]) == ("sat" if holds else "unsat")
        assert status(pins, [every]) == "sat"


def test_opaque_terms_that_differ_can_have_different_values():
    addends = [
        lambda i: i,
        lambda i: t.shift(i, 1),
        lambda i: t.add(i, A),
        lambda i: t.add(i, B),
        lambda i: t.mul(i, i),
        lambda i: t.mul(i, A),
        lambda i: t.node("xor", (i, A), INT),
        lambda i: t.node("xor", (A, i), INT),
        lambda i: t.node("gcd", (i, A), INT),
        lambda i: t.ite(t.le(i, A), A, B),
        lambda i: t.ite(t.le(i, A), B, A),
        lambda i: binders.summation(INT, A, B, lambda j: t.node("xor", (i, j), INT)),
        lambda i: binders.summation(INT, A, B, lambda j: t.node("xor", (j, i), INT)),
    ]
    ranges = [(A, B), (t.ZERO, B), (t.ZERO, A)]
    numbers = [binders.summation(INT, *ends, addend) for addend in addends for ends in ranges]
    numbers += [t.node("call", (A,), INT, data) for data in product(("f!0", "f!1"), (0, 1))]
    numbers += [t.node("const", (), INT, name) for name in ("n!1", "n!2", "é", "ü")]
    assert status(has_value(term, i) for i, term in enumerate(numbers)) == "sat"
    universals = [binders.forall("loop", *ends, lambda i: t.le(i, A)) for ends in ranges]
    for one, other in pairwise(universals):
        assert status([one, t.not_(other)]) == "sat"
