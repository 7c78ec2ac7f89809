"""The sum of a list of positions of one game."""

from typing import TypeVar

from verify import Game, NormalGame, claim, decreases, given, pick, show, witness
from verify.library.bits import (
    any_change_changes_xor_all,
    every_smaller_xor_is_reached,
    naturals,
    replaced,
    xor_all,
    xor_all_is_natural,
)
from verify.library.grundy import grundy_is_natural, move_changes_grundy, smaller_grundy_is_reached
from verify.library.reachability import move_shortens_play

P = TypeVar("P")
M = TypeVar("M")


def _next(game: NormalGame[P, M], p: P) -> list[P]:
    """The options. Every one passes the test, which shows the solver why the sum ends."""
    return [q for q in game.options(p) if 0 <= game.longest(q) < game.longest(p)]


def copies(game: NormalGame[P, M]) -> Game[list[P], tuple[int, P]]:
    """Any number of copies of a game. A move is (which copy, its next position)."""
    return Game(
        lambda ps: [(i, q) for i, p in enumerate(ps) for q in _next(game, p)],
        lambda ps, move: ps[: move[0]] + [move[1]] + ps[move[0] + 1 :],
        valid=lambda ps: all(game.valid(p) for p in ps),
        measure=lambda ps: sum(max(game.longest(p), 0) for p in ps),
    )


def _values(game: NormalGame[P, M], ps: list[P]) -> list[int]:
    return [game.grundy(p) for p in ps]


def _moved(ps: list[P], move: tuple[int, P]) -> list[P]:
    return ps[: move[0]] + [move[1]] + ps[move[0] + 1 :]


@claim
def _values_are_natural(game: NormalGame[P, M], ps: list[P]) -> None:
    """No copy has a negative value."""
    given(copies(game).valid(ps))
    show(naturals(_values(game, ps)))
    for p in ps:
        grundy_is_natural(game, p)
        assert game.grundy(p) >= 0


@claim
def _move_replaces_value(game: NormalGame[P, M], ps: list[P], i: int, q: P) -> None:
    """A move changes the value of one copy."""
    given(copies(game).valid(ps), 0 <= i < len(ps), game.valid(q))
    show(
        xor_all(_values(game, _moved(ps, (i, q))))
        == xor_all(replaced(_values(game, ps), i, game.grundy(q)))
    )
    assert _values(game, _moved(ps, (i, q))) == replaced(_values(game, ps), i, game.grundy(q))


@claim
def _move_changes_xor(game: NormalGame[P, M], ps: list[P], i: int, q: P) -> None:
    """No move keeps the xor of the values."""
    given(copies(game).valid(ps), 0 <= i < len(ps), q in game.options(ps[i]))
    show(xor_all(_values(game, _moved(ps, (i, q)))) != xor_all(_values(game, ps)))
    move_shortens_play(game, ps[i], q)
    move_changes_grundy(game, ps[i], q)
    grundy_is_natural(game, q)
    _values_are_natural(game, ps)
    any_change_changes_xor_all(_values(game, ps), i, game.grundy(q))
    _move_replaces_value(game, ps, i, q)


@claim
def _move_is_in_one_copy(game: NormalGame[P, M], ps: list[P], move: tuple[int, P]) -> None:
    """A move of the sum is a move of one copy, and so changes the xor."""
    given(copies(game).valid(ps), move in copies(game).moves(ps))
    show(xor_all(_values(game, _moved(ps, move))) != xor_all(_values(game, ps)))
    i, p, q = pick((i, p, q) for i, p in enumerate(ps) for q in _next(game, p) if (i, q) == move)
    assert ps[i] == p and q in game.options(p)
    _move_changes_xor(game, ps, i, q)


@claim
def _smaller_xor_has_a_move(game: NormalGame[P, M], ps: list[P], target: int) -> None:
    """A move in one copy brings the xor to any smaller value."""
    given(copies(game).valid(ps), 0 <= target < xor_all(_values(game, ps)))
    show(any(xor_all(_values(game, _moved(ps, m))) == target for m in copies(game).moves(ps)))
    xs = _values(game, ps)
    _values_are_natural(game, ps)
    every_smaller_xor_is_reached(xs, target)
    i, v = pick(
        (i, v)
        for i in range(len(xs))
        for v in range(xs[i])
        if xor_all(replaced(xs, i, v)) == target
    )
    smaller_grundy_is_reached(game, ps[i], v)
    q = pick(q for q in game.options(ps[i]) if game.grundy(q) == v)
    move_shortens_play(game, ps[i], q)
    _move_replaces_value(game, ps, i, q)
    assert replaced(xs, i, game.grundy(q)) == replaced(xs, i, v)
    witness((i, q))


@claim
def copies_add(game: NormalGame[P, M], ps: list[P]) -> None:
    """The value of a sum of any number of positions is the xor of their values."""
    given(copies(game).valid(ps))
    show(copies(game).grundy(ps) == xor_all([game.grundy(p) for p in ps]))
    decreases(copies(game).longest(ps))
    value, total = copies(game).grundy(ps), xor_all(_values(game, ps))
    _values_are_natural(game, ps)
    xor_all_is_natural(_values(game, ps))
    grundy_is_natural(copies(game), ps)
    if value > total:
        smaller_grundy_is_reached(copies(game), ps, total)
        move = pick(
            m for m in copies(game).moves(ps) if copies(game).grundy(_moved(ps, m)) == total
        )
        _move_is_in_one_copy(game, ps, move)
        move_shortens_play(copies(game), ps, _moved(ps, move))
        copies_add(game, _moved(ps, move))
    elif value < total:
        _smaller_xor_has_a_move(game, ps, value)
        best = pick(
            m for m in copies(game).moves(ps) if xor_all(_values(game, _moved(ps, m))) == value
        )
        move_changes_grundy(copies(game), ps, _moved(ps, best))
        move_shortens_play(copies(game), ps, _moved(ps, best))
        copies_add(game, _moved(ps, best))
