"""Which square roots are rational."""

import math

from verify import claim, decreases, given, integers, pick, rational, reals, show, sqrt, witness


@claim(check=range(30))
def root_is_rational_only_for_squares(n: int) -> None:
    """A whole number has a rational square root exactly when it is a square."""
    given(n >= 0)
    show(rational(sqrt(n)) == (math.isqrt(n) ** 2 == n))
    m = math.isqrt(n)
    if m * m == n:
        assert sqrt(n) == m
    elif rational(sqrt(n)):
        p, q = pick((p, q) for p in integers for q in integers if q >= 1 and sqrt(n) == p / q)
        assert p == sqrt(n) * q
        assert p * p == n * q * q
        no_fraction_squares_to(n, m, p, q)


@claim
def no_fraction_squares_to(n: int, m: int, p: int, q: int) -> None:
    """A number between two neighbouring squares is not the square of a fraction, by descent."""
    given(m >= 0, m * m < n < (m + 1) * (m + 1), p >= 0, q >= 1)
    show(p * p != n * q * q)
    decreases(q)
    if p * p == n * q * q:
        assert (m * q) * (m * q) < p * p < ((m + 1) * q) * ((m + 1) * q)
        assert m * q < p < (m + 1) * q
        smaller_p, smaller_q = abs(n * q - m * p), p - m * q
        assert smaller_p * smaller_p - n * smaller_q * smaller_q == (m * m - n) * (
            p * p - n * q * q
        )
        no_fraction_squares_to(n, m, smaller_p, smaller_q)


@claim
def square_is_no_multiple_of_a_square(n: int, p: int, q: int) -> None:
    """One square is n times another only if n is a square."""
    given(n >= 0, math.isqrt(n) ** 2 != n, q != 0)
    show(p * p != n * q * q)
    no_fraction_squares_to(n, math.isqrt(n), abs(p), abs(q))


@claim
def irrational_power_can_be_rational() -> None:
    """Some irrational number to an irrational power is rational."""
    show(
        any(
            a > 0 and not rational(a) and not rational(b) and rational(a**b)
            for a in reals
            for b in reals
        )
    )
    root_is_rational_only_for_squares(2)
    r = sqrt(2)
    if rational(r**r):
        witness(r, r)
    else:
        assert (r**r) ** r == 2
        witness(r**r, r)
