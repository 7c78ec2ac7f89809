"""True statements, or ones believed true, that the search does not prove."""

from math import isqrt

from verify import Game, Real, claim, given, show, sqrt


def is_prime(n: int) -> bool:
    return n > 1 and all(n % d != 0 for d in range(2, n))


def squares(n: int) -> list[int]:
    return [n - k * k for k in range(1, isqrt(n) + 1)]


def is_natural(n: int) -> bool:
    return n >= 0


take_a_square = Game(squares, valid=is_natural)


@claim
def bertrand(n: int):
    given(n >= 2)
    show(any(is_prime(p) for p in range(n + 1, 2 * n)))


@claim
def no_cubes_add_up(a: int, b: int, c: int):
    given(a >= 1, b >= 1, c >= 1)
    show(a**3 + b**3 != c**3)


@claim
def three_roots(a: Real, b: Real, c: Real):
    given(a > 0, b > 0, c > 0)
    show(sqrt(a / (a + b)) + sqrt(b / (b + c)) + sqrt(c / (c + a)) <= 3 / sqrt(2))


@claim
def harmonic_sums_are_not_whole(n: int, k: int):
    given(n >= 2)
    show(sum(1 / i for i in range(1, n + 1)) != k)


@claim
def lost_piles_go_on(n: int):
    given(n >= 1)
    show(any(take_a_square.losing(m) for m in range(n, 4 * n * n + 4)))
