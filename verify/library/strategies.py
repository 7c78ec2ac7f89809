"""Strategies that answer each move: by symmetry, or by pairing the moves."""

from collections.abc import Callable
from typing import TypeVar

from verify import Game, argument, claim, decreases, given, pick, show
from verify.library.outcomes import lost_by_every_move, won_by_some_move
from verify.library.reachability import (
    move_shortens_play,
    reachable_is_closed,
    reachable_is_valid,
    start_is_reachable,
)

P = TypeVar("P")
M = TypeVar("M")


def can_restore(game: Game[P, M], balanced: Callable[[P], bool], p: P) -> bool:
    """Whether the player to move can leave a balanced position, or has ended without a loss."""
    if game.moves(p) == []:
        return not game.losing(p)
    return any(balanced(q) for q in game.options(p))


def has_answers(game: Game[P, M], balanced: Callable[[P], bool], p: P) -> bool:
    """Whether every move from p has an answer that restores the balance."""
    if game.moves(p) == []:
        return not game.winning(p)
    return all(can_restore(game, balanced, q) for q in game.options(p))


@claim
def _answered_below(game: Game[P, M], balanced: Callable[[P], bool], p: P, q: P) -> None:
    """No balanced position that play can reach is won."""
    given(game.valid(p), game.valid(q), q in game.reachable(p), balanced(q))
    given(all(not balanced(r) or has_answers(game, balanced, r) for r in game.reachable(p)))
    show(not game.winning(q))
    decreases(game.longest(q))
    assert has_answers(game, balanced, q)
    if game.moves(q) != [] and game.winning(q):
        won_by_some_move(game, q)
        r = pick(r for r in game.options(q) if game.losing(r))
        move_shortens_play(game, q, r)
        reachable_is_closed(game, p, q, r)
        assert can_restore(game, balanced, r)
        s = pick(s for s in game.options(r) if balanced(s))
        move_shortens_play(game, r, s)
        reachable_is_closed(game, p, r, s)
        lost_by_every_move(game, r)
        _answered_below(game, balanced, p, s)


@claim
def balance_holds(game: Game[P, M], balanced: Callable[[P], bool], p: P) -> None:
    """A player who can always restore a balance does not lose."""
    given(game.valid(p), balanced(p))
    given(all(not balanced(q) or has_answers(game, balanced, q) for q in game.reachable(p)))
    show(not game.winning(p))
    start_is_reachable(game, p)
    _answered_below(game, balanced, p, p)


@argument
def mirror(
    game: Game[P, M], symmetric: Callable[[P], bool], reflect: Callable[[P, M], M], p: P
) -> None:
    """Answer each move from a symmetric position q by `reflect(q, move)`, so `p` is not won."""
    for q in game.reachable(p):
        reachable_is_valid(game, p, q)
        if symmetric(q):
            for move in game.moves(q):
                left, reply = game.play(q, move), reflect(q, move)
                if game.moves(left) == []:
                    assert not game.losing(left), "the last move does not win"
                else:
                    assert reply in game.moves(left), "the reply is legal"
                    assert symmetric(game.play(left, reply)), "the reply restores the position"
                assert can_restore(game, symmetric, left)
        assert not symmetric(q) or has_answers(game, symmetric, q)
    balance_holds(game, symmetric, p)


@argument
def pair_off(
    game: Game[P, M], paired: Callable[[P], bool], partner: Callable[[M], M], p: P
) -> None:
    """Answer each move by its partner, so `p` is not won."""
    mirror(game, paired, lambda q, move: partner(move), p)
