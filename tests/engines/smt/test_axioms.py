"""Every axiom is true on concrete values, those outside its operation's domain included."""

from fractions import Fraction
from itertools import combinations, product

import pytest
import support
from generators import INTS
from term_values import World, assign, unknown

from verify.engines.algebra.numbers import sqrt
from verify.engines.smt import arithmetic, binders, list_axioms, lists
from verify.engines.smt import terms as t
from verify.engines.smt.translation import Translator
from verify.language.types import BOOL, INT, REAL, ListType, TupleType

VALUES = {
    INT: range(-3, 5),
    REAL: (-2, -1, 0, Fraction(1, 2), 1, 2, sqrt(2), -sqrt(2)),
    INTS: ((), (0,), (-1,), (2, 0, 1), (1, 1), (0, 3)),
    ListType(BOOL): ((True, True), (True, False), (False, False), (False, True, False)),
    ListType(INTS): ((), ((1,), ()), ((0, 1), (0, 1), (0,))),
}
NAMED = {"a": INT, "b": INT, "k": INT, "x": REAL, "y": REAL, "xs": INTS, "ys": INTS}
NAMED |= {"grid": ListType(INTS), "flags": ListType(BOOL)}
ENV = {name: unknown(name, type_) for name, type_ in NAMED.items()}


def term_of(text, type_):
    function = support.function(text, NAMED, type_)
    value = Translator({}).translate(function.body, {p: ENV[p.name] for p in function.params})[1]
    return lists.flatten(value)[0]


def subterms(*roots, closed=True):
    found = list(roots)
    for term in found:
        found += [arg for arg in term.args if arg not in found]
    return [term for term in found if not (closed and term.free)]


def facts_about(terms):
    for term in terms:
        for source in (arithmetic, list_axioms):
            yield from source.axioms(term)
            yield from source.unfoldings(term)
        if term.op == "same":
            yield t.iff(term, list_axioms.extensionality(term))
        if term.op in ("mul", "pow") and term.sort == INT:
            yield from arithmetic.residues(term, 3)
            yield from arithmetic.residues(term, 12) if term.op == "pow" else ()
        if term.op == "sum":
            yield from list_axioms.comparisons(term, None)
    for first, second in combinations(terms, 2):
        if first.op == second.op == "sum":
            yield from list_axioms.comparisons(first, second)
            yield list_axioms.one_difference(first, second)
        elif first.op == second.op and first.op in ("pow", "floordiv"):
            yield from arithmetic.relations(first, second)


def check(*roots):
    """The facts about the terms, and about the terms that those facts bring in."""
    facts = list(facts_about(subterms(*roots)))
    assert facts
    facts += facts_about([term for term in subterms(*facts) if term.op in ("prefix", "len", "at")])
    inside = set(subterms(*roots))
    used = [name for name in NAMED if lists.flatten(ENV[name])[0] in inside]
    for values, junk in product(product(*(VALUES[NAMED[name]] for name in used)), (-7, 0, 5)):
        constants = {}
        for name, value in zip(used, values, strict=True):
            constants |= assign(ENV[name], value, NAMED[name])
        world = World(constants, junk)
        for fact in facts:
            assert world.value(fact), (fact, dict(zip(used, values, strict=True)), junk)


# fmt: off
SUBJECTS = {
    INT: [
        "a // b", "a % b", "isqrt(a)", "a ** b", "a ^ b", "a & b", "a | b", "gcd(a, b)",
        "a // b + k // b", "a // b + b // k", "a ** b + a ** k", "a ** b + b ** k", "len(xs)",
        "(a + 1) * (b - 2 * k)", "(a if k else 2) * b", "gcd(a + b, b)", "sum(v % 3 for v in xs)",
        "sum(1 for v in xs if v > a)", "sum(v % 2 for v in range(a, b))",
        "xs[0] ** 20", "a // b + a // k", "2 ** a", "(-3) ** (a + 2)", "0 ** a", "5 ** (2 * a + 1)",
        "sum(-(v % 2) for v in xs)", "sum(v % 3 - 1 for v in xs)",
        "max(xs)", "min(xs)", "max(range(a, b))", "sum(xs)", "sum(xs) - 2 * sum(ys)",
        "sum(range(a, b))", "sum(xs[a:]) - sum(i * i for i in range(b))", "sorted(xs[a:])[b]",
    ],
    REAL: [
        "sqrt(x)", "x ** y", "x ** 0.5", "x ** 1.5", "x ** (1 / 3)", "x ** 20",
        "sum(x * i for i in range(a))",
    ],
    BOOL: [
        "rational(x)", "rational(x + 2 * y)", "rational(x * y)", "rational(x / y)",
        "rational(sqrt(abs(x)))", "xs == ys", "xs[:a] == ys", "grid == [xs, ys]",
        "list(zip(xs, ys)) == list(enumerate(xs))", "sorted(grid) == grid",
    ],
    INTS: ["sorted(xs)", "[v for v in xs if v != a]", "[j for i in xs for j in range(i % 3)]"],
}
# fmt: on
CASES = [(text, type_) for type_, texts in SUBJECTS.items() for text in texts]


@pytest.mark.parametrize(("text", "type_"), CASES, ids=[text for text, _ in CASES])
def test_axioms_hold(text, type_):
    check(term_of(text, type_))


def test_axioms_of_the_game_notions_hold():
    check(lists.mex(ENV["xs"]), lists.pack(lists.sort(ENV["xs"], "distinct")))


def test_positions_with_a_turn_are_put_in_order():
    check(lists.pack(lists.sort(ENV["flags"], "distinct")))


def test_distinct_items_are_counted_once():
    world = World(assign(ENV["xs"], (1, 1), INTS))
    assert world.read(lists.sort(ENV["xs"], "distinct")) == (1,)


def test_an_item_of_a_packed_list():
    packed = term_of("xs[a:]", INTS)
    check(t.node("at", (packed, ENV["b"]), INT, 0))
    pairs = term_of("list(enumerate(xs))", ListType(TupleType((INT, INT))))
    check(*(t.node("at", (pairs, ENV["b"]), INT, column) for column in (0, 1)))


@pytest.mark.parametrize(
    "inner",
    [
        "[i for i in range(a) if range(9)[j + a - 2 - i] > 0] == xs",
        "max(range(9)[j + a - 2 - i] for i in range(a)) == 0",
    ],
)
def test_axioms_hold_at_an_instance_outside_its_range(inner):
    """An index is simplified as if `j` were in its range, but an instance can put it anywhere."""
    quantifier = term_of(f"all({inner} for j in range(b))", BOOL)
    instance = binders.call(quantifier.args[0], t.num(-1))
    check(*(term for term in subterms(instance) if term.op == "the"))


def test_the_remainders_of_powers_come_round():
    for base, m in product((-2, 0, 2, 3, 6), range(2, 13)):
        facts = t.and_(*arithmetic.residues(arithmetic.apply("pow", t.num(base), ENV["a"]), m))
        for a in range(-3, 14):
            assert World({ENV["a"]: a}).value(facts), (base, m, a)


def test_a_power_that_was_not_worked_out():
    check(t.node("rpow", (ENV["x"], t.num(1, REAL)), REAL))


def test_a_rational_sum_says_nothing_of_one_part_in_three():
    parts = [unknown(name, REAL) for name in "uvw"]
    facts = t.and_(*arithmetic.axioms(arithmetic.apply("rational", t.add(*parts))))
    for values in product((1, sqrt(2), -sqrt(2)), repeat=3):
        assert World(zip(parts, values, strict=True)).value(facts), values
