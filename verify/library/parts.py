"""Games whose positions fall into independent parts: the value is the xor of the parts."""

from collections.abc import Callable
from typing import TypeVar

from verify import NormalGame, claim, given, pick, show
from verify.library.bits import (
    any_change_changes_xor_all,
    every_smaller_xor_is_reached,
    naturals,
    replaced,
    xor_all,
    xor_all_is_natural,
)
from verify.library.grundy import grundy_is_determined, is_mex_of_options
from verify.library.reachability import reachable_is_valid

P = TypeVar("P")
M = TypeVar("M")


def differ_in_one(xs: list[int], ys: list[int]) -> bool:
    """Whether ys is xs with just one item changed, to a natural number."""
    return len(xs) == len(ys) and any(
        0 <= ys[i] != xs[i] and ys == replaced(xs, i, ys[i]) for i in range(len(xs))
    )


def lowers_each_part(game: NormalGame[P, M], values: Callable[[P], list[int]], p: P) -> bool:
    """Whether some move lowers any one part to any smaller value."""
    return all(
        any(values(q) == replaced(values(p), i, v) for q in game.options(p))
        for i in range(len(values(p)))
        for v in range(max(values(p), default=0))
        if v < values(p)[i]
    )


def plays_like_nim(game: NormalGame[P, M], values: Callable[[P], list[int]], p: P) -> bool:
    """Whether each move changes the value of one part, and can lower any part to anything."""
    changes = all(differ_in_one(values(p), values(q)) for q in game.options(p))
    return naturals(values(p)) and changes and lowers_each_part(game, values, p)


@claim
def _one_change_shows(xs: list[int], ys: list[int]) -> None:
    """Lists that differ in one item have different xors."""
    given(naturals(xs), differ_in_one(xs, ys))
    show(xor_all(ys) != xor_all(xs))
    i = pick(i for i in range(len(xs)) if 0 <= ys[i] != xs[i] and ys == replaced(xs, i, ys[i]))
    any_change_changes_xor_all(xs, i, ys[i])


@claim
def _part_is_lowered(
    game: NormalGame[P, M], values: Callable[[P], list[int]], p: P, i: int, v: int
) -> None:
    """The move that lowers one part leaves the xor of the lowered list."""
    given(game.valid(p), lowers_each_part(game, values, p))
    show(
        not (0 <= i < len(values(p)) and 0 <= v < values(p)[i])
        or any(xor_all(values(q)) == xor_all(replaced(values(p), i, v)) for q in game.options(p))
    )
    if 0 <= i < len(values(p)) and 0 <= v < values(p)[i]:
        j = pick(j for j in range(len(values(p))) if j == i)
        w = pick(w for w in range(max(values(p), default=0)) if w == v)
        q = pick(q for q in game.options(p) if values(q) == replaced(values(p), j, w))
        assert replaced(values(p), j, w) == replaced(values(p), i, v)
        assert xor_all(values(q)) == xor_all(replaced(values(p), i, v))


@claim
def _smaller_xor_has_a_move(
    game: NormalGame[P, M], values: Callable[[P], list[int]], p: P, target: int
) -> None:
    """Lowering one part brings the xor to any smaller value."""
    given(game.valid(p), naturals(values(p)), lowers_each_part(game, values, p))
    show(
        not 0 <= target < xor_all(values(p))
        or any(xor_all(values(q)) == target for q in game.options(p))
    )
    if 0 <= target < xor_all(values(p)):
        xs = values(p)
        every_smaller_xor_is_reached(xs, target)
        i, v = pick(
            (i, v)
            for i in range(len(xs))
            for v in range(xs[i])
            if xor_all(replaced(xs, i, v)) == target
        )
        _part_is_lowered(game, values, p, i, v)


@claim
def _xor_is_mex(game: NormalGame[P, M], values: Callable[[P], list[int]], p: P) -> None:
    """The xor of the parts follows the rule of the mex."""
    given(game.valid(p), plays_like_nim(game, values, p))
    show(is_mex_of_options(game, lambda q: xor_all(values(q)), p))
    xs = values(p)
    xor_all_is_natural(xs)
    for q in game.options(p):
        _one_change_shows(xs, values(q))
        assert xor_all(values(q)) != xor_all(xs)
    for target in range(xor_all(xs)):
        _smaller_xor_has_a_move(game, values, p, target)
        assert any(xor_all(values(s)) == target for s in game.options(p))


@claim
def parts_add(game: NormalGame[P, M], values: Callable[[P], list[int]], p: P) -> None:
    """If the values of the parts move like heaps of Nim, then the Grundy value is their xor."""
    given(game.valid(p), all(plays_like_nim(game, values, q) for q in game.reachable(p)))
    show(game.grundy(p) == xor_all(values(p)))
    for q in game.reachable(p):
        reachable_is_valid(game, p, q)
        _xor_is_mex(game, values, q)
        assert is_mex_of_options(game, lambda r: xor_all(values(r)), q)
    grundy_is_determined(game, lambda r: xor_all(values(r)), p)
