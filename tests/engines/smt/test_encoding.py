"""The SMT encoding agrees with the interpreter, on value and on definedness.

Variables stay symbolic, so that the folding of constants does not stand in for the encoding.
"""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import generators
import pytest
import support
from generators import INTS, TYPES, VARIABLES, Expressions
from kernel_alone import on_n, solver
from term_values import Unsearchable, World, assign, unknown

from verify.engines.smt import binders
from verify.engines.smt.attempts import Effort, decide
from verify.engines.smt.terms import Term, Unsupported
from verify.engines.smt.translation import Translator
from verify.language import build, walk
from verify.language.obligations import Obligation
from verify.language.tree import Field, Filter, For, Prim
from verify.language.types import BOOL, INT, REAL, ListType, TupleType


@pytest.fixture(params=["written out", "quantified"])
def short_ranges(request, monkeypatch):
    if request.param == "quantified":
        monkeypatch.setattr(binders, "_WRITTEN_OUT", -1)


def generated(seed, depth):
    random = Random(seed)
    returns = random.choice(TYPES[:2] * 3 + TYPES)
    function = support.function(Expressions(random).of(returns, depth), VARIABLES, returns)
    return function, lambda: list(generators.values(random, VARIABLES).values())


def compare_terms(function, cases):
    """Work the two terms out directly. Returns how often the expression was defined, or not."""
    env, seen = {p: unknown(p.name, p.type) for p in function.params}, Counter()
    defined, value = Translator({}).translate(function.body, env)
    assert not isinstance(value, Term) or value.sort == function.body.type
    for arguments in cases:
        expected, constants = support.interpreted(function, arguments), {}
        for param, argument in zip(function.params, arguments, strict=True):
            constants |= assign(env[param], argument, param.type)
        world = World(constants)
        with suppress(Unsearchable):
            found = world.read(value) if world.value(defined) else support.UNDEFINED
            assert found == expected, (function.body.span.text, arguments)
            seen[expected != support.UNDEFINED] += 1
    return seen


def pinned(expr, value):
    """Premises that leave `expr` one value, without naming a list outright."""
    if isinstance(expr.type, TupleType):
        parts = [Field(type_, expr, i) for i, type_ in enumerate(expr.type.items)]
    elif isinstance(expr.type, ListType):
        yield from pinned(Prim(INT, "len", (expr,)), len(value))
        places = map(build.integer, range(len(value)))
        parts = [Prim(expr.type.element, "index", (expr, i)) for i in places]
    else:
        yield Filter(build.test("eq", expr, build.literal(value, expr.type)))
        return
    for part, item in zip(parts, value, strict=True):
        yield from pinned(part, item)


def compare_answers(function, arguments):
    """z3 must not prove the wrong outcome. Returns whether it proves the right one."""
    body, premises = function.body, []
    for param, argument in zip(function.params, arguments, strict=True):
        if param in walk.free_variables(body):
            premises += [For(param, build.every(param.type)), *pinned(param, argument)]
    expected = support.interpreted(function, arguments)
    if expected == support.UNDEFINED:
        right = build.test("not", build.test("holds", build.defined(body)))
    else:
        right = build.test("eq", body, build.literal(expected, body.type))
    wrong = build.test("not", build.test("holds", right))

    def proves(goal):
        answer = decide(Obligation(tuple(premises), goal), solver(), Effort(3, 100_000))
        assert not solver().failures, body.span.text
        return answer.valid

    solver().failures.clear()
    assert not proves(wrong), (body.span.text, arguments)
    return proves(right)


def test_terms_of_generated_expressions(short_ranges):
    seen = Counter()
    for seed in range(500):
        function, case = generated(seed, 1 + seed % 2)
        with suppress(Unsupported):
            seen += compare_terms(function, [case() for _ in range(4)])
    assert seen[True] > 1700 and seen[False] > 80, seen


def test_terms_of_generated_definitions():
    seen = Counter()
    for seed in range(60):
        random = Random(seed)
        function = support.function(Expressions(random).body(INT, 1), VARIABLES, INT)
        cases = [list(generators.values(random, VARIABLES).values()) for _ in range(4)]
        with suppress(Unsupported):
            seen += compare_terms(function, cases)
    assert seen[True] > 100 and seen[False] > 20, seen


def test_the_rest_of_a_definition_must_be_defined():
    function = support.function(["v = a - 1", "return 1 // v"], {"a": INT}, INT)
    assert compare_terms(function, [[1], [2]]) == {False: 1, True: 1}


@pytest.mark.parametrize("call", ["constant(6 // n)", "inverse(n)", "guarded(n)"])
def test_a_call_needs_its_arguments_its_given_and_its_body(call):
    definitions = (
        "def constant(n: int) -> int:\n    return 1\n"
        "def inverse(n: int) -> int:\n    return 6 // n\n"
        "def guarded(n: int) -> int:\n    given(n > 0)\n    return n\n"
    )
    claim = support.claim(on_n(f"show({call} > 0)", above=definitions))
    env = {param: unknown(param.name, INT) for param in claim.params}
    defined = Translator({}).translate(claim.show, env)[0]
    assert [World(dict.fromkeys(env.values(), n)).value(defined) for n in (0, 1)] == [False, True]


def test_answers_on_generated_expressions(short_ranges):
    proved = 0
    for seed in range(1000, 1050):
        function, case = generated(seed, 1 + (seed % 4 == 0))
        proved += compare_answers(function, case())
    assert proved >= 0.85 * 50


EDGES = {
    INT: (-3, -2, -1, 0, 1, 2, 3),
    BOOL: (False, True),
    REAL: (-2, -1, 0, Fraction(1, 4), 1, 2),
    INTS: ((), (0,), (2, 0, 1), (1, 1)),
}
NAMED = {"a": INT, "b": INT, "k": INT, "c": BOOL, "d": BOOL, "x": REAL, "y": REAL}
NAMED |= {"xs": INTS, "ys": INTS}
# fmt: off
SHARP = {
    INT: [
        "a // b", "a % b", "a // -2", "a % -2", "a // 1 + a % 1", "a // len(xs)", "a % len(xs)",
        "(a + 2) // 3", "(5 * a - b - 4) % 3", "(3 * a + 4) // 3", "(6 * a - 1) % 3",
        "min(v for v in range(len(xs) + 1) if v not in xs)",
        "min(v for v in range(len(xs) + 0) if v not in xs)",
        "min(v for v in range(len(ys) + 1) if v not in xs)",
        "min(v for v in range(1, len(xs) + 1) if v not in xs)",
        "min(v for v in range(0, len(xs) + 1, 2) if v not in xs)",
        "min(v for v in range(a) if v not in xs)",
        "min(a for v in range(len(xs) + 1) if v not in xs)",
        "min(v for v in range(len(xs) + 1) if a not in xs)",
        "max(v for v in range(len(xs) + 2) if v not in xs)",
        "len(range(a, b, 0))", "sum(6 // w for w in (v for v in xs))",
        "sum(xs[i + j + u + v - 1] for i in range(a) for j in range(a % 3 + a // 3)"
        " for u in range(a - 1) for v in range(a - 1))",
        "a // 0", "7 % 0 + a", "a ** b", "a ** 3", "0 ** a", "2 ** -1 + a", "a << b", "a >> b",
        "a ^ b", "a & b", "a | b", "isqrt(a)", "isqrt(-1) + a", "isqrt(0) + isqrt(8) + a",
        "gcd(a, b)", "abs(a)", "min(a, b)", "max(a, b)", "(2 * a) * (3 * b)", "(a + 1) * b",
        "(2 * a + 1) * (a + b)", "min(a % 3, 1)", "max(a % 3, 1)", "min(a % 3, 2)",
        "max(-len(xs), -1)", "xs[a]", "xs[0]", "xs[-1]", "xs[len(xs)]", "[5, 6, 7][a]",
        "(xs + ys + [7])[a]", "(xs if c else ys)[a]", "(xs if c else [])[a]", "range(a, b)[k]",
        "len(range(a, b, k))", "len([7] * a)", "len(xs * a)", "sum(range(a, b))", "max(xs)",
        "min(xs)", "max(xs, default=a)", "min([a, b])", "max([a, b])", "sum(sorted(xs))",
        "max(range(a, b))", "sum(xs[i] for i in range(a, b))", "sum(k for i in range(a, b))",
        "sum(xs[i + 1] for i in range(len(xs)))", "sum(xs[i - 1] for i in range(len(xs)))",
        "sum(xs[-i] for i in range(len(xs)))", "sum(xs[len(xs) - i] for i in range(len(xs)))",
        "sum(i * j for i in range(a) for j in range(i))", "sum(i for i in range(a, a + 3))",
        "sum(i for i in range(a % 3, b % 3 + 1))", "sum(u - v for u, v in [xs])",
        "sum(len(xs[:i]) for i in range(len(xs) + 2))", "1 // a if a else b", "sum(sorted(xs)[1:])",
        "sum(len(xs[i:]) for i in range(-1, a))", "sum(1 // v for v in xs if v != a)",
        "1 if 6 // a == 6 // a else 2", "len(xs[:6 // a])", "len([1 for v in [6 // a]])",
        "sum(u - v for (u, v), w in [(xs, a)])", "sum(xs[i - 1] for i in range(3))",
        "sum(i + 1 for i in range(-a, a + 3))",
    ],
    BOOL: [
        "c == d", "c == True", "False == c", "c != d", "(c if d else False)", "(True if c else d)",
        "(False if c else d)", "(d if c else True)", "c and not c", "c or not c",
        "not (c and d) or c", "not (c or d) and d", "a != 0 and b // a > 0",
        "b // a > 0 and a != 0",
        "a == 0 or b // a > 0", "-a <= b", "-2 * a + 1 <= 0", "-x <= 0", "-x < y", "a % 3 <= 1",
        "a % 3 <= 2", "a % 3 <= 0", "a % 3 == 0", "a % 3 == 2", "a % 3 >= 2", "a % -3 >= 0",
        "len(xs) <= 0", "len(xs) == 0", "-len(xs) >= 0", "-len(xs) == 0", "a - a == 1",
        "(1 if c else 3) <= 2", "min(a % 3, 1) >= 1", "max(a % 3, 1) <= 1", "max(a % 3, b) >= 1",
        "min(a % 3, b) <= 1", "a % b >= 0", "(a, b) < (k, 1)", "(a, b) <= (k, 1)", "xs < ys",
        "xs >= ys", "xs == ys", "xs == []", "[] == xs", "[a] == xs", "a in xs", "a in range(b, k)",
        "all(6 // v > 3 for v in xs)", "any(6 // v > a for v in xs)",
        "all([6 // v > 3 for v in xs])",
        "any(6 // v > a for v in [b, k])", "any(6 // v > 0 for v in ys + xs)",
        "any(6 // v > 0 for v in sorted(xs))", "any(6 // v > 0 for v in (xs if c else ys))",
        "any(6 // v > 0 for v in xs if v != a)", "any(v > a for v in xs if 6 // v > 0)",
        "any(6 // (i - j) < a for i in range(b) for j in range(i - 1, i + k))",
        "any(w > a for w in (6 // v for v in xs))", "any(u > v for u, v in [xs, ys])",
        "any(6 // w < 0 for w in [v - 1 for v in xs if v != a])", "any(True for v in [1 // a])",
        "all(c for i in range(a, b))", "all(i != k for i in range(a, b))",
        "all(i != k and i > 0 for i in range(a, b))", "all(i != k and i != 0 for i in range(a, b))",
        "any(2 * i == k for i in range(a, b))", "any(k - i == 1 for i in range(a, b))",
        "any(i + i * i == k for i in range(a, b))", "any(i == k or i > 1 for i in range(a, b))",
        "any(i <= k for i in range(a, b))",
        "all(any(i + j == k and j > 0 for j in range(i)) for i in range(a, b))",
        "any(all(j < i - 1 for j in range(a)) and i == k for i in range(b))",
        "[v for v in xs if v != a] == [b]", "[k] == [v for v in xs if v] + [7] * a",
        "[v for v in xs if v != a] == [b, k]", "[xs[i - 1] for i in range(len(xs))] == ys",
        "all(i == k for i in range(a, b))", "any(6 // v > 0 or True for v in xs)",
        "any(6 // w > a for w in (v for v in xs))", "all([6 // w > a for w in (v for v in xs)])",
        "any(i == 2 and sum(j + 1 for j in range(i)) == k for i in range(a))",
        "any(i == 2 and all(j < k for j in range(i)) for i in range(a))",
        "any(w > 0 or 6 // w < 0 for w in (v for v in xs))",
        "any(6 // w < 0 or True for w in (v for v in xs))",
        "any(True for v in xs for w in [6 // v])", "all(i != k or i != 0 for i in range(a, b))",
        "any(6 // v // (v - 1) < 9 for v in [a, b, k] if v)",
        "rational(x)", "rational(sqrt(x))", "rational(sqrt(x) + a)", "rational(a / 2)",
    ],
    REAL: [
        "x / y", "x / 2", "x / 0", "a / b", "sqrt(x)", "x ** y", "x ** a", "x ** -2", "x ** 0",
        "x ** 0.5", "x ** 2", "0.5 ** 2 * x", "(2 * a * b + 1) / 4", "sum(x for i in range(a))",
    ],
    INTS: [
        "xs[a:b]", "xs[a:]", "xs[:a]", "xs[a:b:k]", "xs[::a]", "xs[a::-1]", "xs[:a:-1]",
        "xs[3::-1]", "xs[1:][a:]", "list(range(a, 3))[b:]", "(xs + [7])[a:b]", "xs * a",
        "list(reversed(xs))", "list(range(a, b, k))", "sorted(xs)", "min(xs, ys)", "max(xs, ys)",
        "max([xs, ys])", "min([xs, ys])", "[i - v for i, v in enumerate(xs, a)]",
        "[u - v for u, v in zip(xs, ys)]", "[v for v in xs if v != a]", "[v for v in [a, b] if v]",
        "[j for i in range(a) for j in range(i)]", "[-v for v in sorted(xs)]",
        "[v + 1 for v in (xs if c else [a] + ys)]",
    ],
}
# fmt: on
EXPRESSIONS = [(text, type_) for type_, texts in SHARP.items() for text in texts]


def at_the_edges(text, type_):
    """The expression as a function of the variables that it uses, and every case."""
    used = walk.free_variables(support.function(text, NAMED, type_).body)
    function = support.function(text, {var.name: var.type for var in used}, type_)
    return function, list(product(*(EDGES[param.type] for param in function.params)))


@pytest.mark.parametrize(("text", "type_"), EXPRESSIONS, ids=[text for text, _ in EXPRESSIONS])
def test_terms_at_the_edges(text, type_, short_ranges):
    function, cases = at_the_edges(text, type_)
    assert compare_terms(function, cases).total() == len(cases)


PRINTED = {
    INT: [
        "a // b",
        "a % b",
        "a // -2",
        "a % -2",
        "a % 2",
        "min(a, b)",
        "max(a, b)",
        "a * b - 2 * a",
    ],
    BOOL: ["a <= b", "a == b", "c == d", "c or d", "c and not d", "x < y"],
    REAL: ["x / y", "x / -3 + 0.25", "x ** a", "a / 1"],
}


@pytest.mark.parametrize("type_", PRINTED, ids=str)
def test_z3_reads_each_operation_as_python_does(type_):
    proved = []
    for text in PRINTED[type_]:
        function, cases = at_the_edges(text, type_)
        chosen = Random(0).sample(cases, min(len(cases), 10))
        proved += [compare_answers(function, case) for case in chosen]
    assert sum(proved) >= 0.8 * len(proved)
