import operator
import pickle
import re
import subprocess
import sys
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.engines.algebra.numbers import Number, divide, power, rational, small_reals, sqrt
from verify.language.values import OutOfBudget, Undecided, Undefined

mp = mpmath.mp.clone()
mp.dps = 400
TINY = mp.mpf(10) ** -150
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
R = sqrt(2)
T = power(R, R)
ONE = sqrt(3 + 2 * R) - R  # in disguise
ZERO = ONE - 1


def approximate(x):
    """Read a number's printed form with mpmath, which shares no code with the engine."""
    return eval(re.sub(r"\d+", r"mpf(\g<0>)", str(x)), {"mpf": mp.mpf, "sqrt": mp.sqrt})


def snap(x):
    return mp.nint(x) if abs(x - mp.nint(x)) < TINY else x


def reference_power(x, y):
    if x <= 0 and (y != mp.nint(y) or (x == 0 and y < 0)):
        return None
    return x**y


OPERATIONS = {
    "+": (operator.add, operator.add),
    "-": (operator.sub, operator.sub),
    "*": (operator.mul, operator.mul),
    "/": (divide, lambda x, y: x / y if y else None),
    "**": (power, reference_power),
    "sqrt": (sqrt, lambda x: mp.sqrt(x) if x >= 0 else None),
    "abs": (abs, abs),
}
leaves = st.sampled_from([*small_reals(), THIRD, 6, sqrt(5), sqrt(6), ONE, ZERO, T])
trees = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.tuples(st.sampled_from("+-*/"), inner, inner),
        st.tuples(st.just("**"), inner, leaves),
        st.tuples(st.sampled_from(["sqrt", "abs"]), inner),
    ),
    max_leaves=6,
)


def both(tree):
    """The exact value and mpmath's, after checking that they agree on being defined."""
    if not isinstance(tree, tuple):
        return tree, snap(approximate(tree))
    exact, reference = OPERATIONS[tree[0]]
    values, approximations = zip(*map(both, tree[1:]), strict=True)
    expected = reference(*approximations)
    try:
        value = exact(*values)
    except Undefined:
        assert expected is None
        raise
    assert expected is not None
    return value, snap(expected)


@seeded
@given(trees, trees)
def test_values_and_order_agree_with_mpmath(left, right):
    try:
        (x, near_x), (y, near_y) = both(left), both(right)
        answers = (x < y, x <= y, x == y, x != y, x >= y, x > y)
    except (Undefined, Undecided, OutOfBudget):
        return
    assert abs(approximate(x) - near_x) <= TINY * (1 + abs(near_x))
    gap = snap(near_x - near_y)
    assert answers == (gap < 0, gap <= 0, gap == 0, gap != 0, gap >= 0, gap > 0)


@seeded
@given(trees)
def test_rationality_agrees_with_continued_fractions(tree):
    try:
        value, near = both(tree)
        answer = rational(value)
    except (Undefined, Undecided, OutOfBudget):
        return
    guess = Fraction(int(near * 10**300), 10**300).limit_denominator(10**60)
    assert answer == (abs(near - mp.mpf(guess.numerator) / guess.denominator) < TINY)


@seeded
@given(st.integers(1, 40), st.integers(1, 40), st.sampled_from([2, 3]), st.integers(1, 200))
def test_disguised_equalities_and_near_misses_are_decided(a, b, index, digits):
    x = sqrt(a) + power(b, Fraction(1, index))
    disguised = sqrt(x * x)
    miss = disguised + Fraction(1, 10**digits)
    assert disguised == x
    assert miss > x
    assert rational(disguised - x + THIRD)
    assert not rational(disguised - x + R * Fraction(1, 10**digits))


def test_known_equalities():
    assert R + sqrt(3) == sqrt(5 + 2 * sqrt(6))
    assert power(2 + sqrt(5), THIRD) - power(sqrt(5) - 2, THIRD) == 1
    cube = power(2, THIRD)
    assert power(cube - 1, THIRD) * power(9, THIRD) == 1 - cube + cube * cube
    assert divide(1, cube - 1) == 1 + cube + cube * cube
    assert rational(ONE)


def test_large_factors_are_not_taken_for_primes():
    p, q = 1_000_003, 1_000_033
    assert sqrt(p * q) == sqrt(p) * sqrt(q)
    assert rational(sqrt(p * p * q) - p * sqrt(q))
    assert rational(power(p**3, THIRD))
    assert not rational(sqrt(p * q))
    assert divide(1, sqrt(p * p * q) + p * sqrt(q)) * 2 * p * sqrt(q) == 1


def test_a_root_is_rational_only_for_squares():
    assert [n for n in range(3000) if rational(sqrt(n))] == [k * k for k in range(55)]


def test_plain_rationals_come_back_as_such():
    values = [R * R, R - R, sqrt(Fraction(9, 4)), power(8, -THIRD), divide(6, 3), power(T, R)]
    assert values == [2, 0, Fraction(3, 2), HALF, 2, 2]
    assert list(map(type, values)) == [int, int, Fraction, Fraction, int, int]


def test_binet_formula():
    golden = divide(1 + sqrt(5), 2)
    assert divide(power(golden, 100) - power(-golden, -100), sqrt(5)) == 354224848179261915075


def test_power_laws():
    assert power(T, R) == power(R, R * R) == power(R, 2) == 2
    assert rational(power(T, R))
    assert power(T, R) != power(R, R + R)
    assert power(6, R) == power(2, R) * power(3, R)
    assert power(1 + R, R + 1) == power(1 + R, R) * (1 + R)
    assert power(ONE, R) == 1
    assert T * ONE == T
    assert divide(1 + T, 1 + T) == 1
    assert rational(divide(1 + T, 2 + 2 * T))


@pytest.mark.parametrize("x", [T, T - Fraction(3, 2), T * T, power(2, T), sqrt(1 + T)], ids=str)
def test_deep_theorems_are_not_free(x):
    with pytest.raises(Undecided):
        rational(x)


def test_closeness_is_not_equality():
    with pytest.raises(Undecided):
        operator.eq(T, T + Fraction(1, 10**2000) * (T - 1))
    assert sqrt(10**200 + 1) > 10**100
    assert power(1 + Fraction(1, 10**10), R) > 1


def test_irrationals_may_combine_to_rationals():
    assert rational(power(R, 2))
    assert rational(0 * R)
    assert rational(ZERO * T)


@pytest.mark.parametrize(
    ("operation", "args"),
    [
        (sqrt, (-2,)),
        (sqrt, (1 - R,)),
        (divide, (0, 0)),
        (divide, (ZERO, ZERO)),
        (power, (0, -1)),
        (power, (ZERO, -ONE)),
        (power, (0, HALF)),
        (power, (ZERO, R)),
        (power, (-8, THIRD)),
        (power, (-1, T)),
        (power, (-1, ONE + Fraction(1, 10**50))),
    ],
)
def test_undefined(operation, args):
    with pytest.raises(Undefined):
        operation(*args)


def test_a_base_that_is_not_positive():
    assert power(0, 0) == power(ZERO, 0) == power(ZERO, ZERO) == 1
    assert sqrt(ZERO) == power(ZERO, 3) == 0
    assert power(-2, 3 * ONE) == -8
    assert power(-1, 10**100 + 1) == -1
    assert power(power(-R, 2), HALF) == R
    assert sqrt(power(1 - R, 2)) == R - 1


def repeat(step, x):
    for _ in range(1000):
        x = step(x)


@pytest.mark.parametrize(
    "work",
    [
        lambda: power(10, 10**10),
        lambda: power(R, 10**100),
        lambda: power(2, 10**10 + HALF),
        lambda: power(2, 10**10 * R) > 3,
        lambda: power(1 + T, 10**6),
        lambda: power(sum(map(sqrt, range(60))), 50),
        lambda: repeat(lambda x: sqrt(1 + x), R),
        lambda: repeat(lambda x: power(R, x), R),
        lambda: repeat(lambda x: x + divide(1, x), T),
        lambda: rational(power(1 + R, Fraction(1, 10**30)) - power(2, Fraction(1, 10**400)) + T),
    ],
)
def test_work_is_bounded(work):
    with pytest.raises((OutOfBudget, Undecided)):
        work()


def test_numbers_work_with_the_builtins():
    assert sorted([T, 2, R, -R, HALF]) == [-R, HALF, R, T, 2]
    assert (ONE, R) < (1, T)
    assert sum([R, HALF, -R]) == HALF
    assert HALF - R == -(R - HALF)
    assert not ZERO
    assert R != "sqrt(2)"
    assert {R: 1}[pickle.loads(pickle.dumps(R))] == 1


def test_printing():
    values = [R, -R, 1 + R, T, sqrt(24), divide(1, R), HALF - power(2, THIRD)]
    assert all(isinstance(value, Number) for value in values)
    assert list(map(str, values)) == [
        "sqrt(2)",
        "-sqrt(2)",
        "1 + sqrt(2)",
        "sqrt(2) ** sqrt(2)",
        "2 * sqrt(6)",
        "sqrt(2) / 2",
        "1/2 - 2 ** (1/3)",
    ]


def test_no_heavy_library_is_loaded():
    script = (
        "import sys, verify.engines.algebra.identities\n"
        "from verify.engines.algebra.numbers import power, sqrt\n"
        "assert power(sqrt(2), sqrt(2)) < 2\n"
        "assert not {'sympy', 'mpmath'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
