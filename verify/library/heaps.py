"""Games on heaps, where a move splits one heap: the value is the xor of the heaps' values.

`heap_game(splits)` makes such a game. For one of your own, use `split_heaps`.
"""

from collections.abc import Callable
from typing import TypeVar

from verify import Game, NormalGame, argument, claim, given, pick, show
from verify.library.bits import xor_all
from verify.library.grundy import grundy_is_determined, is_mex_of_options
from verify.library.heap_values import (
    Split,
    copies_of,
    heap_value,
    heaps_value,
    heaps_value_is_xor_all,
    is_split,
    is_split_at,
    smaller_total_has_a_split,
    split_changes_total,
    split_gives_value,
    splits_of,
    value_after,
)
from verify.library.reachability import reachable_is_valid

M = TypeVar("M")
Heaps = list[int]


def is_split_move(game: NormalGame[Heaps, M], p: Heaps, move: M, n: int, a: int, b: int) -> bool:
    """Whether a move is legal, and turns a heap of n into a and b."""
    return move in game.moves(p) and is_split(p, n, a, b, game.play(p, move))


def moves_are_splits(
    game: NormalGame[Heaps, M],
    splits: Callable[[int], list[Split]],
    move_of: Callable[[Heaps, int, int, int, int], M],
    p: Heaps,
) -> bool:
    """Whether the moves are just the splits. `move_of(p, i, n, a, b)` splits heap i, of size n."""
    only = all(
        any(
            move == move_of(p, i, n, a, b) for i, n in enumerate(p) for a, b in splits_of(splits, n)
        )
        for move in game.moves(p)
    )
    return only and all(
        is_split_move(game, p, move_of(p, i, n, a, b), n, a, b)
        for i, n in enumerate(p)
        for a, b in splits_of(splits, n)
    )


def follows_mex(game: NormalGame[Heaps, M], splits: Callable[[int], list[Split]], p: Heaps) -> bool:
    """Whether the xor of the heaps' values is the mex of those of the options."""
    return is_mex_of_options(game, lambda q: heaps_value(splits, q), p)


@claim
def splits_follow_mex(
    game: NormalGame[Heaps, M],
    splits: Callable[[int], list[Split]],
    move_of: Callable[[Heaps, int, int, int, int], M],
    p: Heaps,
) -> None:
    """If the moves are the splits, the xor of the heaps' values follows the rule of the mex."""
    given(game.valid(p), moves_are_splits(game, splits, move_of, p))
    show(follows_mex(game, splits, p))
    heaps_value_is_xor_all(splits, p)
    for move in game.moves(p):
        i, n, a, b = pick(
            (i, n, a, b)
            for i, n in enumerate(p)
            for a, b in splits_of(splits, n)
            if move == move_of(p, i, n, a, b)
        )
        same = move_of(p, i, n, a, b)
        assert is_split_move(game, p, same, n, a, b)
        split_changes_total(splits, p, n, a, b, game.play(p, same))
        assert heaps_value(splits, game.play(p, move)) != heaps_value(splits, p)
    for target in range(heaps_value(splits, p)):
        smaller_total_has_a_split(splits, p, target)
        j, m, (c, d) = pick(
            (j, m, split)
            for j, m in enumerate(p)
            for split in splits_of(splits, m)
            if value_after(splits, p, m, split[0], split[1]) == target
        )
        best = move_of(p, j, m, c, d)
        assert is_split_move(game, p, best, m, c, d)
        split_gives_value(splits, p, m, c, d, game.play(p, best))
        assert any(heaps_value(splits, q) == target for q in game.options(p))


@claim
def heaps_add(game: NormalGame[Heaps, M], splits: Callable[[int], list[Split]], p: Heaps) -> None:
    """Where the xor of the heaps' values follows the rule of the mex, it is the Grundy value."""
    given(game.valid(p), all(follows_mex(game, splits, q) for q in game.reachable(p)))
    show(game.grundy(p) == xor_all([heap_value(splits, n) for n in p]))
    heaps_value_is_xor_all(splits, p)
    grundy_is_determined(game, lambda q: heaps_value(splits, q), p)


@claim
def _heap_comes_out(heaps: Heaps, i: int, size: int) -> None:
    """Count the heaps of one size before, at and after a place. Empty heaps do not matter."""
    given(0 <= i < len(heaps), size >= 1)
    show(
        copies_of([n for n in heaps[:i] if n > 0], size) == copies_of(heaps[:i], size),
        copies_of([n for n in heaps[i + 1 :] if n > 0], size) == copies_of(heaps[i + 1 :], size),
        copies_of(heaps, size) - int(heaps[i] == size)
        == copies_of(heaps[:i], size) + copies_of(heaps[i + 1 :], size),
    )


@argument
def check_splits(
    game: NormalGame[Heaps, M],
    splits: Callable[[int], list[Split]],
    move_of: Callable[[Heaps, int, int, int, int], M],
    p: Heaps,
) -> None:
    """Show, for one position, that the moves are just the splits."""
    for i, n in enumerate(p):
        for a, b in splits_of(splits, n):
            move = move_of(p, i, n, a, b)
            assert move in game.moves(p), "each split is a move"
            after = game.play(p, move)
            for v in range(1, max(p, default=0) + 1):
                _heap_comes_out(p, i, v)
                assert is_split_at(p, n, a, b, after, v), "the move changes no other heap"
            assert is_split_move(game, p, move, n, a, b), "the move makes no larger heap"
        assert all(
            is_split_move(game, p, move_of(p, i, n, a, b), n, a, b) for a, b in splits_of(splits, n)
        )
    assert moves_are_splits(game, splits, move_of, p), "each move is a split"


@argument
def split_heaps(
    game: NormalGame[Heaps, M],
    splits: Callable[[int], list[Split]],
    move_of: Callable[[Heaps, int, int, int, int], M],
    p: Heaps,
) -> None:
    """If the moves are the splits, then `game.grundy(p)` is the xor of each `heap_value`.

    `move_of(q, i, n, a, b)` is the move that turns heap i of q, of size n, into a and b.
    """
    for q in game.reachable(p):
        reachable_is_valid(game, p, q)
        check_splits(game, splits, move_of, q)
        splits_follow_mex(game, splits, move_of, q)
        assert follows_mex(game, splits, q)
    heaps_add(game, splits, p)


def heap_game(splits: Callable[[int], list[Split]]) -> Game[Heaps, tuple[int, int, int]]:
    """The game of some splits. A move is (which heap, the two heaps that it becomes)."""
    return Game(
        lambda p: [(i, a, b) for i, n in enumerate(p) for a, b in splits_of(splits, n)],
        lambda p, move: p[: move[0]] + [k for k in [move[1], move[2]] if k > 0] + p[move[0] + 1 :],
        valid=lambda p: all(n >= 1 for n in p),
        measure=lambda p: sum(2 * n - 1 for n in p),
        picture="heaps",
    )


@claim
def heap_game_value(splits: Callable[[int], list[Split]], heaps: Heaps) -> None:
    """The Grundy value of a game of splits is the xor of the heaps' values."""
    given(heap_game(splits).valid(heaps))
    show(heap_game(splits).grundy(heaps) == xor_all([heap_value(splits, n) for n in heaps]))
    split_heaps(heap_game(splits), splits, lambda p, i, n, a, b: (i, a, b), heaps)
