"""The functions of `math`: the library's definitions, the shortcuts for them, and CPython agree."""

import math
from fractions import Fraction
from itertools import product

import pytest
from support import UNDEFINED, claim, entity, interpreted

from verify.engines.evaluate import interpreter
from verify.engines.evaluate.enumeration import Enumerator

CALLS = [
    *("math.comb(a, b)", "math.perm(a, b)", "math.perm(a)", "math.factorial(a)", "math.lcm(a)"),
    *("math.lcm(a, b, c)", "math.prod([a, b, c], start=2)", "pow(a, b, c)", "divmod(a, b)[1]"),
    *("math.floor(a / b)", "math.ceil(a / b)", "math.floor(a / b + c)", "math.ceil(a / b - c)"),
]


@pytest.mark.parametrize("quick", [True, False])
@pytest.mark.parametrize("call", CALLS)
def test_as_cpython(call, quick, monkeypatch):
    if not quick:
        monkeypatch.setattr(interpreter, "shortcut", lambda function, meter: None)
    f = entity(f"import math\ndef f(a: int, b: int, c: int) -> int: return {call}", "f")
    run = interpreter.Interpreter()
    for a, b, c in product(range(-3, 6), range(-3, 6), (-4, -1, 0, 1, 5)):
        try:
            expected = eval(
                call, {"math": math, "a": Fraction(a) if "/" in call else a, "b": b, "c": c}
            )
        except (ValueError, ZeroDivisionError):
            expected = UNDEFINED
        assert interpreted(f, (a, b, c), run) == expected, (a, b, c)


def test_the_floor_of_an_irrational_number():
    f = entity("import math\ndef f(n: int) -> int: return math.floor(n * sqrt(2))", "f")
    for n in (-1000, -1, 0, 5, 10**20):
        root = math.isqrt(2 * n * n)
        assert interpreted(f, (n,)) == (root if n >= 0 else -root - 1)


@pytest.mark.parametrize(
    ("lines", "counterexample"),
    [
        (["given(n != 0)", "q = 6 // n", "given(q > 1)", "show(n <= 3)", "show(q >= 2)"], None),
        (["q = 6 // n", "given(n != 0)", "show(q <= 6)"], (0,)),
        (["q = 6 // n", "show(n == n)"], (0,)),
        (["a, b = n, n + 1", "given(b > 2)", "show(a > 2)"], (2,)),
    ],
)
def test_names_and_givens_are_taken_in_order(lines, counterexample):
    stated = claim("\n    ".join(["@claim\ndef c(n: int):", *lines]))
    tally = Enumerator(stated, {}, interpreter.Interpreter()).run()
    assert tally.cases and (tally.refutation and tally.refutation.case) == counterexample
