"""Sums of games: they lie side by side, and a move is made in just one of them."""

from typing import TypeVar

from verify import Game, NormalGame, claim, decreases, given, pick, show, witness
from verify.library.bits import (
    xor_all_of_few,
    xor_associates,
    xor_cancels,
    xor_is_one_to_one,
    xor_is_zero,
    xor_lowers_one,
)
from verify.library.games import nim
from verify.library.grundy import (
    grundy_is_natural,
    grundy_zero_loses,
    move_changes_grundy,
    smaller_grundy_is_reached,
)
from verify.library.nim import nim_value
from verify.library.reachability import move_shortens_play

P = TypeVar("P")
Q = TypeVar("Q")
M = TypeVar("M")
N = TypeVar("N")


def plus(g: NormalGame[P, M], h: NormalGame[Q, N]) -> Game[tuple[P, Q], tuple[P, Q]]:
    """The sum of two games. A position is a pair, and a move is the next position."""
    return Game(
        lambda p: [(x, p[1]) for x in g.options(p[0])] + [(p[0], y) for y in h.options(p[1])],
        valid=lambda p: g.valid(p[0]) and h.valid(p[1]),
        measure=lambda p: g.longest(p[0]) + h.longest(p[1]),
    )


@claim
def _smaller_xor_is_reached(a: int, b: int, value: int) -> None:
    """A number below a xor is reached by lowering one side."""
    given(a >= 0, b >= 0, 0 <= value < a ^ b)
    show(value ^ b < a or value ^ a < b, value ^ b ^ b == value, a ^ (value ^ a) == value)
    s = value ^ (a ^ b)
    xor_cancels(value, a ^ b)
    xor_lowers_one(a, b, s)
    xor_associates(value, a, b)
    xor_associates(value, b, a)
    xor_cancels(value ^ b, a)
    xor_cancels(value ^ a, b)
    xor_cancels(value, a)
    xor_cancels(value, b)


@claim
def sprague_grundy(g: NormalGame[P, M], h: NormalGame[Q, N], p: P, q: Q) -> None:
    """The theorem of Sprague and Grundy: the value of a sum is the xor of the two values."""
    given(g.valid(p), h.valid(q))
    show(plus(g, h).grundy((p, q)) == g.grundy(p) ^ h.grundy(q))
    decreases(plus(g, h).longest((p, q)))
    a, b, value = g.grundy(p), h.grundy(q), plus(g, h).grundy((p, q))
    grundy_is_natural(g, p)
    grundy_is_natural(h, q)
    grundy_is_natural(plus(g, h), (p, q))
    if value > a ^ b:
        smaller_grundy_is_reached(plus(g, h), (p, q), a ^ b)
        r = pick(r for r in plus(g, h).options((p, q)) if plus(g, h).grundy(r) == a ^ b)
        move_shortens_play(plus(g, h), (p, q), r)
        _move_changes_xor(g, h, p, q, r)
        sprague_grundy(g, h, r[0], r[1])
    elif value < a ^ b:
        _smaller_xor_has_a_move(g, h, p, q, value)
        s = pick(s for s in plus(g, h).options((p, q)) if g.grundy(s[0]) ^ h.grundy(s[1]) == value)
        move_shortens_play(plus(g, h), (p, q), s)
        move_changes_grundy(plus(g, h), (p, q), s)
        sprague_grundy(g, h, s[0], s[1])


@claim
def _move_changes_xor(g: NormalGame[P, M], h: NormalGame[Q, N], p: P, q: Q, r: tuple[P, Q]) -> None:
    """A move changes one of the two values, and so their xor."""
    given(g.valid(p), h.valid(q), r in plus(g, h).options((p, q)))
    show(g.grundy(r[0]) ^ h.grundy(r[1]) != g.grundy(p) ^ h.grundy(q))
    grundy_is_natural(g, p)
    grundy_is_natural(h, q)
    if r[0] in g.options(p) and r[1] == q:
        move_shortens_play(g, p, r[0])
        move_changes_grundy(g, p, r[0])
        grundy_is_natural(g, r[0])
        xor_is_one_to_one(g.grundy(r[0]), g.grundy(p), h.grundy(q))
    else:
        move_shortens_play(h, q, r[1])
        move_changes_grundy(h, q, r[1])
        grundy_is_natural(h, r[1])
        xor_is_one_to_one(h.grundy(r[1]), h.grundy(q), g.grundy(p))


@claim
def _smaller_xor_has_a_move(g: NormalGame[P, M], h: NormalGame[Q, N], p: P, q: Q, v: int) -> None:
    """A move in one of the two games brings the xor to any smaller value."""
    given(g.valid(p), h.valid(q), 0 <= v < g.grundy(p) ^ h.grundy(q))
    show(any(g.grundy(r[0]) ^ h.grundy(r[1]) == v for r in plus(g, h).options((p, q))))
    a, b = g.grundy(p), h.grundy(q)
    grundy_is_natural(g, p)
    grundy_is_natural(h, q)
    _smaller_xor_is_reached(a, b, v)
    if v ^ b < a:
        smaller_grundy_is_reached(g, p, v ^ b)
        x = pick(x for x in g.options(p) if g.grundy(x) == v ^ b)
        witness((x, q))
    else:
        smaller_grundy_is_reached(h, q, v ^ a)
        y = pick(y for y in h.options(q) if h.grundy(y) == v ^ a)
        witness((p, y))


@claim
def sum_is_lost(g: NormalGame[P, M], h: NormalGame[Q, N], p: P, q: Q) -> None:
    """A sum is lost exactly when its two parts have one value."""
    given(g.valid(p), h.valid(q))
    show(plus(g, h).losing((p, q)) == (g.grundy(p) == h.grundy(q)))
    grundy_is_natural(g, p)
    grundy_is_natural(h, q)
    sprague_grundy(g, h, p, q)
    grundy_zero_loses(plus(g, h), (p, q))
    xor_is_zero(g.grundy(p), h.grundy(q))


@claim
def lost_part_changes_nothing(g: NormalGame[P, M], h: NormalGame[Q, N], p: P, q: Q) -> None:
    """Adding a lost position to a game does not change who wins."""
    given(g.valid(p), h.valid(q), h.losing(q))
    show(plus(g, h).losing((p, q)) == g.losing(p))
    grundy_zero_loses(g, p)
    grundy_zero_loses(h, q)
    sum_is_lost(g, h, p, q)


@claim
def game_is_a_nim_heap(game: NormalGame[P, M], p: P, heap: int) -> None:
    """A position cancels just one heap of Nim: the one whose size is its Grundy value."""
    given(game.valid(p), heap >= 0)
    show(plus(game, nim).losing((p, [heap])) == (heap == game.grundy(p)))
    nim_value([heap])
    xor_all_of_few(heap, 0, 0)
    sum_is_lost(game, nim, p, [heap])
