"""The positions that play can reach, in any game."""

from collections.abc import Callable
from typing import TypeVar

from verify import Game, claim, decreases, given, pick, show

ROUTINE = True

P = TypeVar("P")
M = TypeVar("M")


@claim
def move_shortens_play(game: Game[P, M], p: P, q: P) -> None:
    """A move leaves a valid position, whose longest play is shorter."""
    given(game.valid(p), q in game.options(p))
    show(game.valid(q), 0 <= game.longest(q) < game.longest(p))
    assert game.valid(q)
    assert game.longest(q) >= 0


@claim
def start_is_reachable(game: Game[P, M], p: P) -> None:
    """A position is reached by no move at all."""
    given(game.valid(p))
    show(p in game.reachable(p))


@claim
def _reached_by_a_move(game: Game[P, M], p: P, q: P) -> None:
    """What play reaches is the start, or is reached from an option."""
    given(game.valid(p))
    show(
        (q in game.reachable(p)) == (q == p or any(q in game.reachable(r) for r in game.options(p)))
    )


@claim
def reachable_is_valid(game: Game[P, M], p: P, q: P) -> None:
    """Play reaches only valid positions."""
    given(game.valid(p), q in game.reachable(p))
    show(game.valid(q))
    decreases(game.longest(p))
    if q != p:
        _reached_by_a_move(game, p, q)
        first = pick(r for r in game.options(p) if q in game.reachable(r))
        move_shortens_play(game, p, first)
        reachable_is_valid(game, first, q)


@claim
def _reached_through(game: Game[P, M], p: P, q: P, r: P) -> None:
    """What an option reaches, the position reaches."""
    given(game.valid(p), game.valid(q), r in game.reachable(q))
    show(q not in game.options(p) or r in game.reachable(p))
    if q in game.options(p):
        move = pick(m for m in game.moves(p) if game.play(p, m) == q)
        assert r in game.reachable(game.play(p, move))
        _reached_by_a_move(game, p, r)
        assert r in game.reachable(p)


@claim
def reachable_is_closed(game: Game[P, M], p: P, q: P, r: P) -> None:
    """A move from a position that play reaches leads to another."""
    given(game.valid(p), game.valid(q), q in game.reachable(p))
    show(r not in game.options(q) or r in game.reachable(p))
    decreases(game.longest(p))
    if r in game.options(q) and q == p:
        move_shortens_play(game, p, r)
        start_is_reachable(game, r)
        _reached_through(game, p, r, r)
    elif r in game.options(q):
        _reached_by_a_move(game, p, q)
        first = pick(s for s in game.options(p) if q in game.reachable(s))
        move_shortens_play(game, p, first)
        reachable_is_closed(game, first, q, r)
        _reached_through(game, p, first, r)


def is_kept(game: Game[P, M], holds: Callable[[P], bool], p: P) -> bool:
    """Whether every move from p keeps a property, if p has it."""
    return not holds(p) or all(holds(q) for q in game.options(p))


@claim
def _kept_below(game: Game[P, M], holds: Callable[[P], bool], p: P, q: P, r: P) -> None:
    """A property that moves keep passes from each position to those that it reaches."""
    given(game.valid(p), game.valid(q), q in game.reachable(p), r in game.reachable(q), holds(q))
    given(all(is_kept(game, holds, s) for s in game.reachable(p)))
    show(holds(r))
    decreases(game.longest(q))
    if r != q:
        assert is_kept(game, holds, q)
        _reached_by_a_move(game, q, r)
        first = pick(s for s in game.options(q) if r in game.reachable(s))
        move_shortens_play(game, q, first)
        reachable_is_closed(game, p, q, first)
        _kept_below(game, holds, p, first, r)


@claim
def invariant_holds(game: Game[P, M], holds: Callable[[P], bool], p: P) -> None:
    """A property of the start that every move keeps holds throughout the game."""
    given(game.valid(p), holds(p), all(is_kept(game, holds, q) for q in game.reachable(p)))
    show(all(holds(q) for q in game.reachable(p)))
    start_is_reachable(game, p)
    for q in game.reachable(p):
        _kept_below(game, holds, p, p, q)
        assert holds(q)
