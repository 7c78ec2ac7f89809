"""Misère Nim, where the last move loses: Bouton's rule with one exception."""

from verify import claim, decreases, given, lists, pick, show, witness
from verify.library.bits import (
    any_change_changes_xor_all,
    every_smaller_xor_is_reached,
    naturals,
    replaced,
    xor_all,
    xor_all_is_natural,
    xor_all_replaced,
    xor_halves,
)
from verify.library.games import misere_nim


def all_small(heaps: list[int]) -> bool:
    return all(heap <= 1 for heap in heaps)


def is_cold(heaps: list[int]) -> bool:
    return xor_all(heaps) == (1 if all_small(heaps) else 0)


@claim
def xor_of_bits(a: int, b: int) -> None:
    """On 0 and 1, xor is addition without the carry."""
    given(0 <= a <= 1, 0 <= b <= 1)
    show(a ^ b == (a + b) % 2)


@claim
def small_heaps_have_small_xor(heaps: list[int]) -> None:
    """The xor of zeros and ones is 0 or 1, and it is 1 only if there is a one."""
    given(naturals(heaps), all_small(heaps))
    show(0 <= xor_all(heaps) <= 1, xor_all(heaps) == 0 or any(heap == 1 for heap in heaps))
    decreases(len(heaps))
    if len(heaps) > 0:
        small_heaps_have_small_xor(heaps[1:])
        xor_of_bits(heaps[0], xor_all(heaps[1:]))


@claim
def one_large_heap_shows(heaps: list[int], i: int, size: int) -> None:
    """If only one heap is above 1, then so is the xor."""
    given(naturals(heaps), 0 <= i < len(heaps), 0 <= size <= 1, heaps[i] > 1)
    given(all_small(replaced(heaps, i, size)))
    show(xor_all(heaps) != 0)
    small_heaps_have_small_xor(replaced(heaps, i, size))
    xor_all_replaced(heaps, i, size)
    assert heaps[i] ^ size > 1


@claim
def no_move_stays_cold(heaps: list[int], i: int, size: int) -> None:
    """Every move from a cold position leaves one that is not."""
    given(naturals(heaps), is_cold(heaps), 0 <= i < len(heaps), 0 <= size < heaps[i])
    show(not is_cold(replaced(heaps, i, size)))
    any_change_changes_xor_all(heaps, i, size)
    if all_small(heaps):
        assert all_small(replaced(heaps, i, size))
    elif all_small(replaced(heaps, i, size)):
        assert replaced(heaps, i, size)[i] == size
        j = pick(j for j in range(len(heaps)) if heaps[j] > 1)
        assert j == i or replaced(heaps, i, size)[j] == heaps[j]
        one_large_heap_shows(heaps, i, size)


@claim
def small_move_is_cold(heaps: list[int], i: int, size: int) -> None:
    """Where the winning move of Nim leaves only zeros and ones, leave the other of the two."""
    given(naturals(heaps), 0 <= i < len(heaps), 0 <= size <= 1)
    given(all_small(replaced(heaps, i, size)), xor_all(replaced(heaps, i, size)) == 0)
    show(is_cold(replaced(heaps, i, 1 - size)))
    left = replaced(heaps, i, size)
    assert replaced(left, i, 1 - size) == replaced(heaps, i, 1 - size)
    assert all_small(replaced(heaps, i, 1 - size))
    small_heaps_have_small_xor(replaced(heaps, i, 1 - size))
    any_change_changes_xor_all(left, i, 1 - size)


@claim
def some_move_is_cold(heaps: list[int]) -> None:
    """From any other position with a counter in it, some move leaves a cold one."""
    given(naturals(heaps), not is_cold(heaps), any(heap > 0 for heap in heaps))
    show(any(is_cold(replaced(heaps, i, x)) for i in range(len(heaps)) for x in range(heaps[i])))
    xor_all_is_natural(heaps)
    if all_small(heaps):
        small_heaps_have_small_xor(heaps)
        i = pick(i for i in range(len(heaps)) if heaps[i] > 0)
        assert replaced(heaps, i, 1) == heaps
        small_move_is_cold(heaps, i, 1)
        witness(i, 0)
    else:
        every_smaller_xor_is_reached(heaps, 0)
        k, x = pick(
            (k, x)
            for k in range(len(heaps))
            for x in range(heaps[k])
            if xor_all(replaced(heaps, k, x)) == 0
        )
        if all_small(replaced(heaps, k, x)):
            assert replaced(heaps, k, x)[k] == x
            j = pick(j for j in range(len(heaps)) if heaps[j] > 1)
            assert j == k or replaced(heaps, k, x)[j] == heaps[j]
            small_move_is_cold(heaps, k, x)
            witness(k, 1 - x)
        else:
            witness(k, x)


@claim(check=lists(3, range(5)))
def misere_bouton(heaps: list[int]) -> None:
    """Misère Nim is lost when the xor is 0, or, with no heap above 1, when it is 1."""
    given(misere_nim.valid(heaps))
    show(misere_nim.losing(heaps) == is_cold(heaps))
    decreases(sum(heaps))
    if is_cold(heaps):
        if all_small(heaps):
            small_heaps_have_small_xor(heaps)
        k = pick(k for k in range(len(heaps)) if heaps[k] > 0)
        assert (k, 0) in misere_nim.moves(heaps)
        for i, size in misere_nim.moves(heaps):
            no_move_stays_cold(heaps, i, size)
            misere_bouton(misere_nim.play(heaps, (i, size)))
            assert misere_nim.winning(misere_nim.play(heaps, (i, size)))
        assert misere_nim.losing(heaps)
    elif any(heap > 0 for heap in heaps):
        some_move_is_cold(heaps)
        move = pick(m for m in misere_nim.moves(heaps) if is_cold(misere_nim.play(heaps, m)))
        misere_bouton(misere_nim.play(heaps, move))
        assert misere_nim.winning(heaps)
    else:
        assert misere_nim.winning(heaps)


@claim
def one_large_heap_wins(heaps: list[int]) -> None:
    """With just one heap above 1, the xor is not 0, and misère Nim is won."""
    given(naturals(heaps), sum(1 for heap in heaps if heap > 1) == 1)
    show(xor_all(heaps) != 0, misere_nim.winning(heaps))
    balance_needs_two_large(heaps)
    misere_bouton(heaps)


@claim
def _large_heaps_in_xor(heaps: list[int]) -> None:
    """The xor is above 1 with one large heap, and not with none."""
    given(naturals(heaps), sum(1 for heap in heaps if heap > 1) <= 1)
    show(xor_all(heaps) >= 0, (xor_all(heaps) > 1) == (sum(1 for heap in heaps if heap > 1) == 1))
    decreases(len(heaps))
    if len(heaps) > 0:
        rest = sum(1 for heap in heaps[1:] if heap > 1)
        assert rest >= 0 and sum(1 for heap in heaps if heap > 1) == int(heaps[0] > 1) + rest
        _large_heaps_in_xor(heaps[1:])
        xor_halves(heaps[0], xor_all(heaps[1:]))


@claim
def balance_needs_two_large(heaps: list[int]) -> None:
    """A position whose xor is 0 cannot have just one heap above 1."""
    given(naturals(heaps))
    show(xor_all(heaps) != 0 or sum(1 for heap in heaps if heap > 1) != 1)
    if sum(1 for heap in heaps if heap > 1) == 1:
        _large_heaps_in_xor(heaps)


@claim
def xor_of_small_heaps(heaps: list[int]) -> None:
    """The xor of zeros and ones is the parity of their sum."""
    given(naturals(heaps), all_small(heaps))
    show(xor_all(heaps) == sum(heaps) % 2)
    decreases(len(heaps))
    if len(heaps) > 0:
        xor_of_small_heaps(heaps[1:])
        xor_of_bits(heaps[0], xor_all(heaps[1:]))


@claim
def xor_of_ones(heaps: list[int]) -> None:
    """The xor of single counters is the parity of their number."""
    given(all(heap == 1 for heap in heaps))
    show(xor_all(heaps) == len(heaps) % 2)
    decreases(len(heaps))
    if len(heaps) > 0:
        xor_of_ones(heaps[1:])
        xor_of_bits(heaps[0], xor_all(heaps[1:]))
