"""Bouton's theorem: Nim on any number of heaps of any size."""

from verify import claim, decreases, given, lists, pick, show
from verify.library.bits import (
    any_change_changes_xor_all,
    every_smaller_xor_is_reached,
    xor_all,
    xor_all_is_natural,
)
from verify.library.games import nim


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


@claim(check=lists(3, range(4)))
def nim_value(heaps: list[int]) -> None:
    """The Grundy value of Nim is the xor of the heaps."""
    given(nim.valid(heaps))
    show(nim.grundy(heaps) == xor_all(heaps))
    decreases(sum(heaps))
    xor_all_is_natural(heaps)
    for i, size in nim.moves(heaps):
        any_change_changes_xor_all(heaps, i, size)
        nim_value(nim.play(heaps, (i, size)))
        assert nim.grundy(nim.play(heaps, (i, size))) != xor_all(heaps)
    for value in range(xor_all(heaps)):
        every_smaller_xor_is_reached(heaps, value)
        move = pick(m for m in nim.moves(heaps) if xor_all(nim.play(heaps, m)) == value)
        nim_value(nim.play(heaps, move))
        assert nim.grundy(nim.play(heaps, move)) == value
