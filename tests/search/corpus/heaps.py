"""True statements about games, none with a proof."""

from verify import Game, claim, given, show
from verify.library.games import chomp, subtraction, wythoff

Pair = tuple[int, int]


def up_to(p: Pair) -> list[int]:
    return list(range(1, min(p[0], p[1]) + 1))


def remove(p: Pair, take: int) -> Pair:
    return p[0] - take, p[1]


def is_pile(p: Pair) -> bool:
    return p[0] >= 0 and p[1] >= 1


normal = Game(up_to, remove, valid=is_pile)
misere = Game(up_to, remove, valid=is_pile, misere=True)


@claim
def multiples_lose(n: int, k: int):
    given(n >= 0, k >= 1)
    show(normal.losing((n, k)) == (n % (k + 1) == 0))


@claim
def misere_rule(n: int, k: int):
    given(n >= 0, k >= 1)
    show(misere.losing((n, k)) == (n % (k + 1) == 1))


@claim
def remainder_is_the_value(n: int, k: int):
    given(n >= 0, k >= 1)
    show(normal.grundy((n, k)) == n % (k + 1))


@claim
def one_winning_move(n: int, k: int):
    given(n >= 0, k >= 1, n % (k + 1) != 0)
    show(normal.winning_moves((n, k)) == [n % (k + 1)])


@claim
def fives_lose(m: int):
    given(m >= 0)
    show(normal.losing((5 * m, 4)))


@claim
def others_win(n: int):
    given(n >= 0, n % 5 != 0)
    show(normal.winning((n, 4)))


@claim
def lost_piles_are_even(n: int):
    given(n >= 0, normal.losing((n, 3)))
    show(n % 2 == 0)


@claim
def misere_is_one_behind(n: int):
    given(n >= 0)
    show(misere.losing((n + 1, 3)) == normal.losing((n, 3)))


@claim
def lost_piles_counted(n: int):
    given(n >= 0)
    show(sum(1 for i in range(n) if normal.losing((i, 3))) == (n + 3) // 4)


@claim
def slowest_play(n: int):
    given(n >= 0)
    show(normal.longest((n, 3)) == n)


@claim
def late_period(n: int):
    given(n >= 8)
    show(subtraction.grundy((n + 3, [2, 4, 7])) == subtraction.grundy((n, [2, 4, 7])))


def two_or_three(n: int) -> list[int]:
    return [n - t for t in [2, 3] if t <= n]


def one_left_draws(n: int) -> int:
    return 0 if n == 1 else -1


drawish = Game(two_or_three, result=one_left_draws)


@claim
def draws(n: int):
    given(n >= 0)
    show(drawish.losing(n) == (n % 5 == 0), drawish.drawn(n) == (n % 5 in [1, 4]))


def reach(p: tuple[int, bool]) -> list[tuple[int, bool]]:
    n, left = p
    return [(n - t, not left) for t in range(1, 4 if left else 3) if t <= n]


partisan = Game(reach)


@claim
def longer_reach_wins(n: int):
    given(n >= 3)
    show(partisan.winning((n, True)), partisan.losing((n, False)))


def cuts(p: Pair) -> list[Pair]:
    m, n = p
    return [(k, n) for k in range(1, m)] + [(m, k) for k in range(1, n)]


def is_bar(p: Pair) -> bool:
    return p[0] >= 1 and p[1] >= 1


chocolate = Game(cuts, valid=is_bar)


@claim
def chocolate_value(m: int, n: int):
    given(m >= 1, n >= 1)
    show(chocolate.grundy((m, n)) == (m - 1) ^ (n - 1))


def lowerings(heaps: list[int]) -> list[Pair]:
    return [(i, t) for i in range(len(heaps)) for t in range(1, heaps[i] + 1)]


def lowered(heaps: list[int], move: Pair) -> list[int]:
    i, take = move
    return heaps[:i] + [heaps[i] - take] + heaps[i + 1 :]


def are_heaps(heaps: list[int]) -> bool:
    return all(heap >= 0 for heap in heaps)


def nim_sum(xs: list[int]) -> int:
    return 0 if xs == [] else xs[0] ^ nim_sum(xs[1:])


nim = Game(lowerings, lowered, valid=are_heaps)


@claim
def own_nim(heaps: list[int]):
    given(nim.valid(heaps))
    show(nim.winning(heaps) == (nim_sum(heaps) != 0))


def leave_half(n: int) -> list[int]:
    return list(range((n + 1) // 2, n))


def is_positive(n: int) -> bool:
    return n >= 1


halves = Game(leave_half, valid=is_positive)


@claim
def ones_in_binary_lose(n: int):
    given(n >= 1)
    show(halves.losing(n) == (n & (n + 1) == 0))


def mex(xs: list[int]) -> int:
    return min(v for v in range(len(xs) + 1) if v not in xs)


def split_value(n: int) -> int:
    return mex([split_value(a) ^ split_value(n - 1 - a) for a in range(n)])


@claim
def splitting_repeats(n: int):
    given(n >= 0)
    show(split_value(n + 2) == split_value(n))


def divisors(n: int) -> list[int]:
    return [d for d in range(1, n) if n % d == 0]


def less(n: int, take: int) -> int:
    return n - take


def twos(n: int) -> int:
    return 0 if n % 2 == 1 else 1 + twos(n // 2)


aliquot = Game(divisors, less, valid=is_positive)


@claim
def factors_of_two(n: int):
    given(n >= 1)
    show(aliquot.grundy(n) == twos(n))


def powers_of_two(n: int) -> list[int]:
    return [2**k for k in range(n) if 2**k <= n]


powers = Game(powers_of_two, less)


@claim
def powers_leave_thirds(n: int):
    given(n >= 0)
    show(powers.losing(n) == (n % 3 == 0))


@claim
def value_is_bounded(a: int, b: int):
    given(a >= 0, b >= 0)
    show(wythoff.grundy((a, b)) <= a + b)


@claim
def square_leaves_equal_arms(n: int):
    given(n >= 2)
    show((1, 1) in chomp.winning_moves([n] * n))


@claim
def corner_is_stolen(n: int):
    given(n >= 1)
    show(chomp.winning([n, n, n]))
