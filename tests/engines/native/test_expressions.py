"""Native code and the interpreter agree on whether an expression has a value, and on which."""

from itertools import product
from random import Random

import generators
import pytest
import support
from generators import INTS, TYPES, VARIABLES, Expressions
from seeding import seeds

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.meter import Meter
from verify.engines.native.engine import Engine
from verify.engines.native.outcomes import Doubt, Unsupported
from verify.language import build
from verify.language.types import BOOL, INT
from verify.language.values import OutOfBudget

OVERFLOW = "overflow"
EDGES = [0, 1, -1, 2, -3, 7, 62, 63, 64, 2**32, 3037000499**2, 3037000500, 2**62]
EDGES += [2**63 - 1, 2**63 - 2, -(2**63), 1 - 2**63]


class VectorEngine(Engine):
    """Vectors are for solvers; this tries them on any expression."""

    def __init__(self, lanes):
        super().__init__()
        self.lanes = lanes

    def _write(self, emitter, expr, variables):
        emitter.r.lanes = self.lanes if emitter._callees._guesses.lanes else 0
        super()._write(emitter, expr, variables)


def compiled(function, lanes=0):
    engine, call = VectorEngine(lanes), build.call(function, *function.params)

    def run(*arguments):
        try:
            return engine.evaluate(call, dict(zip(function.params, arguments, strict=True)), 10**8)
        except Doubt as doubt:
            return OVERFLOW if doubt.overflow else support.UNDEFINED

    return run


def agree(lines, returns, random, big=False, lanes=None):
    function = support.function(lines, VARIABLES, returns)
    run = compiled(function, random.choice([0, 0, 8]) if lanes is None else lanes)
    for turn in range(25):
        # Large numbers come last, since vectors are given up once they fail to fit.
        arguments = tuple(generators.values(random, VARIABLES, big and turn > 5).values())
        try:
            expected = support.interpreted(function, arguments, Interpreter(Meter(20_000)))
        except OutOfBudget:
            continue
        found = run(*arguments)
        # `repr` tells True from 1.
        assert repr(found) == repr(expected) or (found == OVERFLOW and big), (lines, arguments)


@seeds(120)
def test_expressions(seed):
    random = Random(seed)
    returns = random.choice(TYPES)
    agree(Expressions(random, without=("**",)).of(returns, 3), returns, random)


@seeds(40)
def test_expressions_near_the_edge_of_a_word(seed):
    random = Random(seed)
    returns = random.choice([INT, INT, BOOL, INTS])
    agree(Expressions(random, big=True).of(returns, 2), returns, random, big=True)


@seeds(15)
def test_definitions_with_statements(seed):
    random = Random(seed)
    returns = random.choice(TYPES)
    agree(Expressions(random, without=("**",)).body(returns, 1), returns, random)


def lane_expression(random, type_, depth):
    """Only what vectors can do, over the item `x` and its index `i`."""
    if depth == 0:
        leaves = ["x", "i", "a", "1", "16000", "xs[i]", "ys[i]", "xs[i - 1]", "ys[i + 1]", "xs[b]"]
        return random.choice(leaves) if type_ == "I" else random.choice(["c", "(x > i)"])
    forms = {
        "I": ["I + I", "I - I", "-I", "abs(I)", "min(I, I)", "max(I, I)", "I ^ I", "I if B else I"],
        "B": ["I < I", "I == I", "I >= I", "B and B", "B or B", "not B", "B if B else B"],
    }
    parts = random.choice(forms[type_])
    inner = (lane_expression(random, c, random.randrange(depth)) if c in "IB" else c for c in parts)
    return f"({''.join(inner)})"


@seeds(50)
def test_loops_in_vectors(seed):
    random = Random(seed)
    number, test, other = (lane_expression(random, type_, 2) for type_ in "IBB")
    loop = random.choice(
        [
            "i, x in enumerate(xs)",
            "i, x in enumerate(ys[1:], b)",
            "x in ys for i in range(len(xs))",
            "x in xs for i in range(a, b)",
            "i, x in zip(xs, ys)",
            "i, x in enumerate(xs[b:] + [a] + ys[1:-1])",
        ]
    )
    text, returns = random.choice(
        [
            (f"[{number} for {loop}]", INTS),
            (f"xs[:a] + [b] + [{number} for {loop}]", INTS),
            (f"sum({number} for {loop} if {test})", INT),
            (f"sum(1 for {loop} if {test})", INT),
            (f"all({test} for {loop} if {other})", BOOL),
            (f"any({test} for {loop})", BOOL),
        ]
    )
    agree(text, returns, random, big=random.random() < 0.3, lanes=random.choice([8, 16]))


@pytest.mark.parametrize(
    "text",
    [
        *(f"a {op} b" for op in ("+", "-", "*", "//", "%", "&", "|", "^", "**", "<<", ">>")),
        *("-a", "abs(a)", "isqrt(a)", "gcd(a, b)", "a // 4", "a % 8", "a // -1", "a % -3"),
    ],
)
def test_arithmetic_is_exact_or_overflows(text):
    function = support.function(text, {"a": INT, "b": INT}, INT)
    run = compiled(function)
    for a, b in product(EDGES, repeat=2):
        try:
            expected = support.interpreted(function, (a, b))
        except OutOfBudget:
            expected = 2**64
        fits = expected == support.UNDEFINED or -(2**63) <= expected < 2**63
        found = run(a, b)
        assert found == (expected if fits else OVERFLOW) or (
            found == OVERFLOW and (-(2**63) in (a, b) or "<<" in text)
        ), (a, b)


@pytest.mark.parametrize(
    "text",
    [
        "1 if a in range(7, b, -2) else 2 if 63 in range(a, 2**40, b) else 0",
        "len(range(a, b))",
        "range(a, b, 3)[-1]",
        "len(range(5, a, b))",
        "sum([1, 2, 3][a:b:b])",
    ],
)
def test_ranges_and_slices_with_extreme_bounds(text):
    function = support.function(text, {"a": INT, "b": INT}, INT)
    run = compiled(function)
    for a, b in product(EDGES, repeat=2):
        found = run(a, b)
        python = support.cpython(support.definition(text, {"a": INT, "b": INT}, INT))["f"]
        if found != OVERFLOW:
            assert found == support.executed(python, function, (a, b)), (a, b)
        else:
            assert max(abs(a), abs(b)) >= 2**62


@pytest.mark.parametrize(
    "text",
    [
        "any([x > 0 for x in [1 // k for k in range(1, -1, -1)]])",
        "1 in [1 // k for k in [1, 0]]",
        "any(x == 1 for x in [1] + [[0][k] for k in range(2)])",
    ],
)
def test_a_list_is_undefined_even_if_its_reader_stops_early(text):
    assert compiled(support.function(text, {"a": INT}, BOOL))(0) == support.UNDEFINED


def test_a_definition_too_long_to_compile_is_refused():
    text = f"[{', '.join(f'a // (a + {k})' for k in range(3000))}]"
    with pytest.raises(Unsupported, match="too long"):
        compiled(support.function(text, {"a": INT}, INTS))(1)


def test_long_lists_of_lists_survive_the_loops_that_make_them():
    text = "sorted([p + [len(p)] for p in partitions(a, 6) if sum(p) % 3 != 0], reverse=True)"
    function = support.function(text, {"a": INT}, "list[list[int]]")
    assert compiled(function)(6) == support.interpreted(function, (6,))


def test_recursion_is_remembered_and_may_be_deep():
    text = support.definition(
        "[f(n - 1)[1], sum(f(n - 1)) % 1009] if n else [0, 1]", {"n": INT}, INTS
    )
    a, b = 0, 1
    for _ in range(300_000):
        a, b = b, (a + b) % 1009
    assert compiled(support.entity(text, "f"))(300_000) == (a, b)


def test_a_definition_that_never_returns_is_in_doubt_every_time():
    run = compiled(support.entity("def f(n: int) -> int:\n    return f(n) if n == 3 else n", "f"))
    assert [run(3), run(2), run(3)] == [support.UNDEFINED, 2, support.UNDEFINED]


@pytest.mark.parametrize(
    "text", ["len([0] * a + [1])", "len(sorted(range(a)))", "len(lists(a, [1]))"]
)
def test_a_huge_list_meets_the_memory_limit(text):
    with pytest.raises(OutOfBudget, match="memory limit"):
        compiled(support.function(text, {"a": INT}, INT))(2**62)


@pytest.mark.parametrize("text", ["a / 2 > 1", "any(k > a for k in integers)"])
def test_reals_and_unbounded_domains_are_refused(text):
    with pytest.raises(Unsupported):
        compiled(support.function(text, {"a": INT}, BOOL))(1)
