"""Bouton's theorem: Nim on any number of heaps of any size."""

from verify import claim, decreases, given, lists, pick, show
from verify.library.bits import (
    any_change_changes_xor_all,
    every_smaller_xor_is_reached,
    replaced,
    xor_all,
    xor_all_is_natural,
    xor_lowers_an_odd_number,
    xor_with_total_balances,
)
from verify.library.games import nim


@claim
def _move_lowers(heaps: list[int], i: int, size: int) -> None:
    """Lowering one heap is a move, and leaves fewer counters."""
    given(nim.valid(heaps), 0 <= i < len(heaps), 0 <= size < heaps[i])
    show(nim.valid(replaced(heaps, i, size)), 0 <= sum(replaced(heaps, i, size)) < sum(heaps))


@claim(check=lists(3, range(6)))
def bouton(heaps: list[int]) -> None:
    """Nim is lost exactly when the xor of the heaps is 0."""
    given(nim.valid(heaps))
    show(nim.losing(heaps) == (xor_all(heaps) == 0))
    decreases(sum(heaps))
    xor_all_is_natural(heaps)
    if xor_all(heaps) == 0:
        for i, size in nim.moves(heaps):
            any_change_changes_xor_all(heaps, i, size)
            bouton(nim.play(heaps, (i, size)))
            assert nim.winning(nim.play(heaps, (i, size)))
    else:
        every_smaller_xor_is_reached(heaps, 0)
        move = pick(m for m in nim.moves(heaps) if xor_all(nim.play(heaps, m)) == 0)
        bouton(nim.play(heaps, move))


def _value_after(heaps: list[int], move: tuple[int, int]) -> int:
    return nim.grundy(replaced(heaps, move[0], move[1]))


@claim(check=lists(3, range(4)))
def nim_value(heaps: list[int]) -> None:
    """The Grundy value of Nim is the xor of the heaps."""
    given(nim.valid(heaps))
    show(nim.grundy(heaps) == xor_all(heaps))
    decreases(sum(heaps))
    xor_all_is_natural(heaps)
    value = nim.grundy(heaps)
    if value > xor_all(heaps):
        i, size = pick(m for m in nim.moves(heaps) if _value_after(heaps, m) == xor_all(heaps))
        _move_lowers(heaps, i, size)
        nim_value(replaced(heaps, i, size))
        any_change_changes_xor_all(heaps, i, size)
    elif value < xor_all(heaps):
        assert value >= 0
        every_smaller_xor_is_reached(heaps, value)
        j, left = pick(m for m in nim.moves(heaps) if xor_all(replaced(heaps, m[0], m[1])) == value)
        _move_lowers(heaps, j, left)
        assert _value_after(heaps, (j, left)) != value
        nim_value(replaced(heaps, j, left))


@claim
def winning_move_balances(heaps: list[int], i: int, size: int) -> None:
    """A move wins exactly when it replaces a heap by its xor with the nim-sum."""
    given(nim.valid(heaps), 0 <= i < len(heaps), size >= 0)
    show(nim.losing(replaced(heaps, i, size)) == (size == heaps[i] ^ xor_all(heaps)))
    best = heaps[i] ^ xor_all(heaps)
    xor_with_total_balances(heaps, i)
    bouton(replaced(heaps, i, size))
    if size != best:
        assert replaced(replaced(heaps, i, best), i, size) == replaced(heaps, i, size)
        any_change_changes_xor_all(replaced(heaps, i, best), i, size)


@claim
def _wins_in_one_heap(heaps: list[int], i: int, end: int) -> None:
    """A heap has at most one winning move."""
    given(nim.valid(heaps), 0 <= i < len(heaps), end >= 0)
    show(_wins(heaps, i, end) == int(heaps[i] ^ xor_all(heaps) < end))
    decreases(end)
    xor_all_is_natural(heaps)
    if end > 0:
        winning_move_balances(heaps, i, end - 1)
        _wins_in_one_heap(heaps, i, end - 1)


def _wins(heaps: list[int], i: int, end: int) -> int:
    return sum(1 for size in range(end) if nim.losing(replaced(heaps, i, size)))


@claim
def _wins_in_first_heaps(heaps: list[int], end: int) -> None:
    """The winning moves are as many as the heaps that the nim-sum lowers."""
    given(nim.valid(heaps), 0 <= end <= len(heaps))
    show(
        sum(_wins(heaps, i, heaps[i]) for i in range(end))
        == sum(1 for heap in heaps[:end] if heap ^ xor_all(heaps) < heap)
    )
    decreases(end)
    if end > 0:
        _wins_in_one_heap(heaps, end - 1, heaps[end - 1])
        _wins_in_first_heaps(heaps, end - 1)


@claim
def winning_moves_are_odd(heaps: list[int]) -> None:
    """A won position of Nim has an odd number of winning moves."""
    given(nim.valid(heaps), nim.winning(heaps))
    show(len(nim.winning_moves(heaps)) % 2 == 1)
    bouton(heaps)
    xor_all_is_natural(heaps)
    xor_lowers_an_odd_number(heaps, xor_all(heaps))
    _wins_in_first_heaps(heaps, len(heaps))
