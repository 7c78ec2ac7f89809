"""Every word of format 1, every option of a claim and every kind of step."""

from math import gcd, isqrt

from verify import (
    Game, Real, argument, claim, decreases, given, integers, lists, partitions, pick, rational,
    reals, show, sqrt, witness,
)

from games import stones as rules
from games.stones import stones as normal

Pile = int
START = 9


def size(pile: Pile) -> int:
    return pile


def tie(pile: Pile) -> int:
    return 0


misere = Game(rules.moves, rules.play, valid=rules.valid, measure=size, misere=True)
friendly = Game(rules.moves, rules.play, valid=rules.valid, result=tie)


def triangle(n: int) -> int:
    given(n >= 0)
    decreases(n)
    return 0 if n == 0 else n + triangle(n - 1)


@claim
def games():
    show(
        misere.losing(START),
        friendly.drawn(START),
        normal.grundy(6) == 2,
        normal.options(2) == [1, 0],
        normal.reachable(2) == [0, 1, 2],
    )


@claim
def domains():
    show(
        list(lists(1, range(2))) == [[0], [1]],
        list(partitions(2, 1)) == [[1], [1, 1]],
        gcd(12, 18) == 6 and isqrt(17) == 4 and triangle(4) == 10,
        sqrt(2) * sqrt(8) == 4 and rational(0.5),
    )


@argument
def steps_up(n: int):
    assert n < n + 1 < n + 2, "a chain"


@claim(check=range(10), budget=2)
def unbounded(n: int):
    show(any(m > n for m in integers))
    steps_up(n)
    chosen = pick(m for m in [n, n + 1] if m > n)
    larger = chosen + 1
    witness(larger)


@claim
def halves(x: Real):
    show(any(y + y == x for y in reals))
    witness(x / 2)


@claim(expect="refuted")
def roots(x: Real, pair: tuple[int, bool], items: list[int]):
    given(pair == (1, True), items == [])
    show(sqrt(x * x) == x)


@claim(expect="flawed", at="sign")
def squares(n: int):
    show(n * n >= 0)
    assert n >= 0, "sign"


@claim(cited="Euler's theorem on sums of two cubes", budget=0.02)
def cubes(a: int, b: int, c: int):
    given(a > 0, b > 0, c > 0)
    show(a * a * a + b * b * b != c * c * c)
    assert a + b > 0


@claim(expect="checked", check=[(3, 4, 5)], budget=0.02)
def uncited_cubes(a: int, b: int, c: int):
    given(a > 0, b > 0, c > 0)
    show(a * a * a + b * b * b != c * c * c)
    assert a + b > 0
