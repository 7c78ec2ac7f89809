"""Coin-turning games: a move turns a head to a tail, and some coins to the left of it.

A row has True for a head. `turns(i)` lists the choices of other coins to turn with coin i.
"""

from collections.abc import Callable
from typing import TypeVar

from verify import NormalGame, claim, decreases, given, pick, show, witness
from verify.library.bits import (
    any_change_changes_xor_all,
    every_smaller_xor_is_reached,
    naturals,
    replaced,
    xor_all,
    xor_all_by_items,
    xor_all_is_natural,
    xor_all_joins,
    xor_all_of_copies,
    xor_all_replaced,
)
from verify.library.grundy import grundy_is_determined, is_mex_of_options
from verify.library.mex import below_mex_is_there, mex, mex_is_least_missing
from verify.library.reachability import reachable_is_valid

M = TypeVar("M")
Row = list[bool]


def turned(row: Row, i: int, others: list[int]) -> Row:
    """The row once coin i is turned, with those of the others that are left of it."""
    return [row[j] != (j == i or (j < i and j in others)) for j in range(len(row))]


def coin_value(turns: Callable[[int], list[list[int]]], i: int) -> int:
    """The Grundy value of a lone head at place i, by the recurrence of the mex."""
    decreases(i)
    return mex(
        [
            xor_all([coin_value(turns, j) if j in others else 0 for j in range(i)])
            for others in turns(i)
        ]
    )


def coin_values(turns: Callable[[int], list[list[int]]], row: Row) -> list[int]:
    """The value of each head, and 0 for each tail."""
    return [coin_value(turns, j) if row[j] else 0 for j in range(len(row))]


def moves_are_turns(
    game: NormalGame[Row, M], turns: Callable[[int], list[list[int]]], row: Row
) -> bool:
    """Whether the options of a row are just those that `turns` allows."""
    allowed = [turned(row, i, others) for i in range(len(row)) if row[i] for others in turns(i)]
    options = game.options(row)
    return all(q in allowed for q in options) and all(q in options for q in allowed)


def _left_values(turns: Callable[[int], list[list[int]]], i: int, others: list[int]) -> list[int]:
    return [coin_value(turns, j) if j in others else 0 for j in range(i)]


def _option_values(turns: Callable[[int], list[list[int]]], i: int) -> list[int]:
    return [xor_all(_left_values(turns, i, others)) for others in turns(i)]


@claim
def _values_are_natural(turns: Callable[[int], list[list[int]]], n: int) -> None:
    """No coin has a negative value."""
    show(all(coin_value(turns, j) >= 0 for j in range(n)))
    for j in range(n):
        mex_is_least_missing(_option_values(turns, j))
        assert coin_value(turns, j) >= 0


@claim
def _padded(xs: list[int], x: int, zeros: int) -> None:
    """Zeros at the end add nothing to a xor."""
    given(naturals(xs), x >= 0, zeros >= 0)
    show(xor_all(xs + ([x] + [0] * zeros)) == xor_all(xs) ^ x)
    xor_all_of_copies(0, zeros)
    assert ([x] + [0] * zeros)[1:] == [0] * zeros
    assert xor_all([x] + [0] * zeros) == x
    xor_all_joins(xs, [x] + [0] * zeros)


@claim
def _turn_replaces_value(
    turns: Callable[[int], list[list[int]]], row: Row, i: int, others: list[int]
) -> None:
    """Equal heads cancel, so a turn acts as if it put the other coins in the place of coin i."""
    given(0 <= i < len(row), row[i])
    show(
        naturals(coin_values(turns, row)),
        xor_all(_left_values(turns, i, others)) >= 0,
        xor_all(coin_values(turns, turned(row, i, others)))
        == xor_all(replaced(coin_values(turns, row), i, xor_all(_left_values(turns, i, others)))),
    )
    before, left = coin_values(turns, row), _left_values(turns, i, others)
    _values_are_natural(turns, len(row))
    assert naturals(before) and naturals(left)
    change = left + ([coin_value(turns, i)] + [0] * (len(row) - i - 1))
    xor_all_by_items(before, change, coin_values(turns, turned(row, i, others)))
    _padded(left, coin_value(turns, i), len(row) - i - 1)
    xor_all_is_natural(left)
    xor_all_replaced(before, i, xor_all(left))


@claim
def _turn_changes_xor(
    turns: Callable[[int], list[list[int]]], row: Row, i: int, others: list[int]
) -> None:
    """No turn keeps the xor of the heads."""
    given(0 <= i < len(row), row[i], others in turns(i))
    show(xor_all(coin_values(turns, turned(row, i, others))) != xor_all(coin_values(turns, row)))
    k = pick(k for k in range(len(turns(i))) if turns(i)[k] == others)
    assert _left_values(turns, i, turns(i)[k]) == _left_values(turns, i, others)
    mex_is_least_missing(_option_values(turns, i))
    assert xor_all(_left_values(turns, i, others)) != coin_value(turns, i)
    _turn_replaces_value(turns, row, i, others)
    any_change_changes_xor_all(coin_values(turns, row), i, xor_all(_left_values(turns, i, others)))


@claim
def _smaller_xor_has_a_turn(turns: Callable[[int], list[list[int]]], row: Row, target: int) -> None:
    """Some turn brings the xor of the heads to any smaller value."""
    given(0 <= target < xor_all(coin_values(turns, row)))
    show(
        any(
            row[i] and xor_all(coin_values(turns, turned(row, i, others))) == target
            for i in range(len(row))
            for others in turns(i)
        )
    )
    values = coin_values(turns, row)
    _values_are_natural(turns, len(row))
    every_smaller_xor_is_reached(values, target)
    i, v = pick(
        (i, v)
        for i in range(len(values))
        for v in range(values[i])
        if xor_all(replaced(values, i, v)) == target
    )
    below_mex_is_there(_option_values(turns, i), v)
    others = pick(others for others in turns(i) if xor_all(_left_values(turns, i, others)) == v)
    _turn_replaces_value(turns, row, i, others)
    witness(i, others)


@claim
def _xor_is_mex(
    game: NormalGame[Row, M], turns: Callable[[int], list[list[int]]], row: Row
) -> None:
    """The xor of the heads follows the rule of the mex."""
    given(game.valid(row), moves_are_turns(game, turns, row))
    show(is_mex_of_options(game, lambda q: xor_all(coin_values(turns, q)), row))
    _values_are_natural(turns, len(row))
    xor_all_is_natural(coin_values(turns, row))
    for q in game.options(row):
        i, others = pick(
            (i, others)
            for i in range(len(row))
            for others in turns(i)
            if row[i] and turned(row, i, others) == q
        )
        _turn_changes_xor(turns, row, i, others)
        assert coin_values(turns, q) == coin_values(turns, turned(row, i, others))
        assert xor_all(coin_values(turns, q)) != xor_all(coin_values(turns, row))
    for target in range(xor_all(coin_values(turns, row))):
        _smaller_xor_has_a_turn(turns, row, target)
        j, rest = pick(
            (j, rest)
            for j in range(len(row))
            for rest in turns(j)
            if row[j] and xor_all(coin_values(turns, turned(row, j, rest))) == target
        )
        best = pick(r for r in game.options(row) if r == turned(row, j, rest))
        assert coin_values(turns, best) == coin_values(turns, turned(row, j, rest))
        assert any(xor_all(coin_values(turns, r)) == target for r in game.options(row))


@claim
def coins_add(game: NormalGame[Row, M], turns: Callable[[int], list[list[int]]], row: Row) -> None:
    """In a coin-turning game, the Grundy value is the xor of the values of the heads."""
    given(game.valid(row), all(moves_are_turns(game, turns, q) for q in game.reachable(row)))
    show(game.grundy(row) == xor_all(coin_values(turns, row)))
    for q in game.reachable(row):
        reachable_is_valid(game, row, q)
        _xor_is_mex(game, turns, q)
        assert is_mex_of_options(game, lambda r: xor_all(coin_values(turns, r)), q)
    grundy_is_determined(game, lambda r: xor_all(coin_values(turns, r)), row)
