from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.search.synthesis.rules import guesses, is_linear


def tabulated(names, source, side):
    return {
        point: eval(source, dict(zip(names, point, strict=True)))
        for point in product(range(side), repeat=len(names))
    }


@pytest.mark.parametrize(
    ("names", "source"),
    [
        ("n", "n % 7 in [0, 2]"),
        ("n", "n >= 17"),
        ("n", "n == 3"),
        ("n", "n % 4"),
        ("n", "n // 2"),
        ("n", "n & (n + 1) == 0"),
        ("n", "[0, 1, 0, 1, 2][n % 5]"),
        ("n", "n < 2 or (n >= 4 and n % 3 == 0)"),
        ("n", "[7, 8][n] if n < 2 else n % 3"),
        ("n", "n >= 7 and n % 3 == 0"),
        ("ab", "a == b"),
        ("ab", "b == a + 1"),
        ("ab", "a >= 2 * b"),
        ("ab", "(a + b) % 3 == 0"),
        ("ab", "a % (b + 1) == 1"),
        ("ab", "b % (a + 1)"),
        ("ab", "a ^ b"),
        ("ab", "a % 3 == b % 4"),
        ("ab", "(a % 3) ^ (b % 4)"),
        ("ab", "a % 2 == 0 and b % 3 == 1"),
        ("ab", "(a, b) in [(0, 1), (1, 0)] or (a == b and max(a, b) >= 2)"),
        ("ab", "(a, b) in [(0, 0), (5, 1), (7, 2)]"),
        ("ab", "(b == a + 1 and b % 2 == 1) or (a == b + 2 and b % 3 == 0)"),
        ("abc", "a ^ b ^ c == 0"),
        ("abc", "a + b == c"),
        ("abc", "(a + b + c) % 4 == 1"),
    ],
)
def test_the_first_guess_is_the_rule_behind_the_table(names, source):
    table = tabulated(names, source, {1: 60, 2: 16, 3: 8}[len(names)])
    assert next(guesses(list(names), table)).source == source


@pytest.mark.parametrize(
    ("names", "source"),
    [("n", "n * n % 61 < 30"), ("n", "n * n"), ("ab", "(a * a + b * b * b) % 23 < 9")],
)
def test_there_is_no_guess_without_a_pattern(names, source):
    assert not list(guesses(list(names), tabulated(names, source, 60 if len(names) == 1 else 16)))


def test_each_row_of_a_bounded_variable_has_its_own_start_and_period():
    source = "(b == 0 and a % 2 == 0) or (b in [1, 3] and a >= 9 and a % 5 in [1, 3])"
    table = {(a, b): eval(source) for a in range(60) for b in range(4)}
    assert next(guesses("ab", table)).source == source


def test_a_rule_on_bits_has_a_longer_one_in_linear_arithmetic():
    table = tabulated("ab", "a ^ b == 1", 24)
    short, long = (next(guesses("ab", table, linear=linear)) for linear in (False, True))
    assert (short.source, is_linear(short), is_linear(long)) == ("a ^ b == 1", False, True)
    assert all(eval(long.source, {"a": 100, "b": b}) == (b == 101) for b in range(200))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.booleans(), min_size=24, max_size=24))
def test_any_finite_table_has_a_rule_that_is_written_truly(cells):
    table = dict(zip(product(range(2), range(3), range(4)), cells, strict=True))
    rules = list(guesses("abc", table, bounded="abc"))
    assert rules
    for rule, point in product(rules, table):
        assert eval(rule.source, dict(zip("abc", point, strict=True))) == table[point]


def assert_sources_mean_what_they_predict(names, table, beyond):
    rules = list(guesses(names, table))
    assert rules
    for rule in rules:
        assert not rule.misses(table)
        for point in beyond:
            assert eval(rule.source, dict(zip(names, point, strict=True))) == rule.at(point)


CELLS = st.sampled_from([st.booleans(), st.integers(0, 3)])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.data(), CELLS, st.integers(-3, 3))
def test_every_eventual_period_is_found_and_written_truly(data, cells, low):
    start = data.draw(st.lists(cells, max_size=8))
    values = (start + data.draw(st.lists(cells, min_size=1, max_size=9)) * 60)[:60]
    table = {(n,): value for n, value in enumerate(values, low)}
    assert_sources_mean_what_they_predict(["n"], table, [(n,) for n in range(low, 150)])


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.data(), CELLS, st.integers(2, 4), st.integers(2, 4))
def test_every_tiling_is_found_and_written_truly(data, cells, m, k):
    tile = data.draw(st.lists(cells, min_size=m * k, max_size=m * k))
    table = {(a, b): tile[a % m * k + b % k] for a, b in product(range(12), repeat=2)}
    assert_sources_mean_what_they_predict(["a", "b"], table, list(product((0, 1, 5, 31), repeat=2)))
