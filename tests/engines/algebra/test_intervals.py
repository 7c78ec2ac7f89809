from fractions import Fraction

import mpmath
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.engines.algebra import intervals
from verify.engines.algebra.integers import factorise, floor_root

mp = mpmath.mp.clone()
mp.dps = 1000
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def near(x):
    return mp.mpf(x.numerator) / x.denominator


@seeded
@given(st.integers(0, 10**30), st.integers(1, 12), st.integers(0, 1))
def test_floor_root_at_the_edges(root, index, below):
    assert floor_root((root + 1) ** index - below, index) == root + 1 - below


@seeded
@given(st.integers(1, 10**5), st.integers(1, 9))
def test_factors_multiply_back(number, exponent):
    left = Fraction(number**exponent)
    for factor, count in factorise(number**exponent):
        left /= factor**count
    assert left == 1


@seeded
@given(
    st.fractions(Fraction(1, 50), 50, max_denominator=50),
    st.fractions(-70, 70, max_denominator=100),
    st.sampled_from([16, 64, 256]),
)
def test_powers_are_enclosed(base, exponent, bits):
    x = intervals.around(base, bits)
    scaled = mp.ldexp(near(base) ** near(exponent), bits)
    for low, high, _ in (
        intervals.rational_power(x, exponent),
        intervals.power(x, intervals.around(exponent, bits)),
    ):
        assert low - mp.mpf(10) ** -500 <= scaled <= high + mp.mpf(10) ** -500
