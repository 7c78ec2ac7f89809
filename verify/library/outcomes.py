"""Winning and losing, in any game."""

from collections.abc import Callable
from typing import TypeVar

from verify import Game, NormalGame, claim, decreases, given, show
from verify.library.reachability import move_shortens_play, reachable_is_closed, start_is_reachable

P = TypeVar("P")
M = TypeVar("M")


@claim
def game_is_determined(game: Game[P, M], p: P) -> None:
    """Zermelo's theorem: a position is won, lost or drawn, and only one of these."""
    given(game.valid(p))
    show(int(game.winning(p)) + int(game.losing(p)) + int(game.drawn(p)) == 1)


@claim
def no_move_loses(game: NormalGame[P, M], p: P) -> None:
    """Under normal play, a position with no move is lost."""
    given(game.valid(p), game.moves(p) == [])
    show(game.losing(p))


@claim
def won_by_some_move(game: Game[P, M], p: P) -> None:
    """A position with a move is won exactly when some move leaves a lost one."""
    given(game.valid(p), game.moves(p) != [])
    show(game.winning(p) == any(game.losing(q) for q in game.options(p)))


@claim
def lost_by_every_move(game: Game[P, M], p: P) -> None:
    """A position with a move is lost exactly when every move leaves a won one."""
    given(game.valid(p), game.moves(p) != [])
    show(game.losing(p) == all(game.winning(q) for q in game.options(p)))


def follows_the_rules(game: NormalGame[P, M], is_cold: Callable[[P], bool], p: P) -> bool:
    """Whether p is cold exactly if no move leaves a cold position."""
    return is_cold(p) == all(not is_cold(q) for q in game.options(p))


@claim
def _cold_below(game: NormalGame[P, M], is_cold: Callable[[P], bool], p: P, q: P) -> None:
    """The rules settle each position that play can reach."""
    given(game.valid(p), game.valid(q), q in game.reachable(p))
    given(all(follows_the_rules(game, is_cold, r) for r in game.reachable(p)))
    show(game.losing(q) == is_cold(q))
    decreases(game.longest(q))
    assert follows_the_rules(game, is_cold, q)
    for r in game.options(q):
        move_shortens_play(game, q, r)
        reachable_is_closed(game, p, q, r)
        _cold_below(game, is_cold, p, r)
        assert game.losing(r) == is_cold(r)


@claim
def cold_positions_lose(game: NormalGame[P, M], is_cold: Callable[[P], bool], p: P) -> None:
    """The cold positions lose, if no move joins two of them and all others have a move to one."""
    given(game.valid(p), all(follows_the_rules(game, is_cold, q) for q in game.reachable(p)))
    show(game.losing(p) == is_cold(p))
    start_is_reachable(game, p)
    _cold_below(game, is_cold, p, p)


@claim
def _counts_agree(xs: list[bool], ys: list[bool]) -> None:
    """Lists that agree at each place are true equally often."""
    given(len(xs) == len(ys), all(xs[i] == ys[i] for i in range(len(xs))))
    show(sum(1 for x in xs if x) == sum(1 for y in ys if y))


@claim
def as_many_winning_moves(g: Game[P, M], h: Game[P, M], p: P) -> None:
    """Where moves lead to positions that two games lose alike, as many win in each."""
    given(g.valid(p), all(g.losing(g.play(p, m)) == h.losing(h.play(p, m)) for m in g.moves(p)))
    show(len(g.winning_moves(p)) == sum(1 for m in g.moves(p) if h.losing(h.play(p, m))))
    _counts_agree(
        [g.losing(g.play(p, m)) for m in g.moves(p)], [h.losing(h.play(p, m)) for m in g.moves(p)]
    )
