"""Grundy values, in any game under normal play."""

from collections.abc import Callable
from typing import TypeVar

from verify import Game, claim, decreases, given, pick, show
from verify.library.reachability import move_shortens_play, reachable_is_closed, start_is_reachable

P = TypeVar("P")
M = TypeVar("M")


@claim
def grundy_is_natural(game: Game[P, M], p: P) -> None:
    """A Grundy value is a natural number."""
    given(game.valid(p))
    show(game.grundy(p) >= 0)


@claim
def move_changes_grundy(game: Game[P, M], p: P, q: P) -> None:
    """No move keeps the Grundy value."""
    given(game.valid(p), q in game.options(p))
    show(game.grundy(q) != game.grundy(p))


@claim
def smaller_grundy_is_reached(game: Game[P, M], p: P, value: int) -> None:
    """Some move leads to each smaller Grundy value."""
    given(game.valid(p), 0 <= value < game.grundy(p))
    show(any(game.grundy(q) == value for q in game.options(p)))


@claim
def grundy_zero_loses(game: Game[P, M], p: P) -> None:
    """The lost positions are those of Grundy value 0."""
    given(game.valid(p))
    show(game.losing(p) == (game.grundy(p) == 0))
    decreases(game.longest(p))
    if game.grundy(p) == 0:
        for q in game.options(p):
            move_shortens_play(game, p, q)
            move_changes_grundy(game, p, q)
            grundy_zero_loses(game, q)
            assert game.winning(q)
        assert game.losing(p)
    else:
        grundy_is_natural(game, p)
        smaller_grundy_is_reached(game, p, 0)
        best = pick(q for q in game.options(p) if game.grundy(q) == 0)
        move_shortens_play(game, p, best)
        grundy_zero_loses(game, best)
        assert game.winning(p)


@claim
def raise_can_be_undone(game: Game[P, M], p: P, q: P) -> None:
    """From a position of higher Grundy value, some move restores the lower one."""
    given(game.valid(p), game.valid(q), game.grundy(q) > game.grundy(p))
    show(any(game.grundy(r) == game.grundy(p) for r in game.options(q)))
    grundy_is_natural(game, p)
    smaller_grundy_is_reached(game, q, game.grundy(p))


@claim
def grundy_is_at_most_longest(game: Game[P, M], p: P) -> None:
    """A Grundy value is at most the length of the longest play."""
    given(game.valid(p))
    show(game.grundy(p) <= game.longest(p))
    decreases(game.longest(p))
    if game.grundy(p) > 0:
        smaller_grundy_is_reached(game, p, game.grundy(p) - 1)
        q = pick(q for q in game.options(p) if game.grundy(q) == game.grundy(p) - 1)
        move_shortens_play(game, p, q)
        grundy_is_at_most_longest(game, q)


def is_mex_of_options(game: Game[P, M], label: Callable[[P], int], p: P) -> bool:
    """Whether the label of p is the least natural number that no option has."""
    changes = all(label(q) != label(p) for q in game.options(p))
    reaches = all(any(label(q) == v for q in game.options(p)) for v in range(label(p)))
    return label(p) >= 0 and changes and reaches


@claim
def _labelled_below(game: Game[P, M], label: Callable[[P], int], p: P, q: P) -> None:
    """The rule of the mex settles each position that play can reach."""
    given(game.valid(p), game.valid(q), q in game.reachable(p))
    given(all(is_mex_of_options(game, label, r) for r in game.reachable(p)))
    show(game.grundy(q) == label(q))
    decreases(game.longest(q))
    assert is_mex_of_options(game, label, q)
    grundy_is_natural(game, q)
    if game.grundy(q) != label(q):
        if game.grundy(q) > label(q):
            smaller_grundy_is_reached(game, q, label(q))
            r = pick(r for r in game.options(q) if game.grundy(r) == label(q))
        else:
            value = pick(v for v in range(label(q)) if v == game.grundy(q))
            r = pick(r for r in game.options(q) if label(r) == value)
        move_changes_grundy(game, q, r)
        move_shortens_play(game, q, r)
        reachable_is_closed(game, p, q, r)
        _labelled_below(game, label, p, r)


@claim
def grundy_is_determined(game: Game[P, M], label: Callable[[P], int], p: P) -> None:
    """Labels that follow the rule of the mex are the Grundy values."""
    given(game.valid(p), all(is_mex_of_options(game, label, q) for q in game.reachable(p)))
    show(game.grundy(p) == label(p))
    start_is_reachable(game, p)
    _labelled_below(game, label, p, p)
