"""Staircase Nim: coins move down one step, and off the board from step 0."""

from verify import Game, claim, decreases, given, pick, show
from verify.library.bits import (
    any_change_changes_xor_all,
    every_smaller_xor_is_reached,
    naturals,
    replaced,
    xor_all,
    xor_all_is_natural,
)
from verify.library.reachability import move_shortens_play


def _slides(steps: list[int]) -> list[tuple[int, int]]:
    return [(i, n) for i in range(len(steps)) for n in range(1, steps[i] + 1)]


def _slide(steps: list[int], move: tuple[int, int]) -> list[int]:
    i, n = move
    if i == 0:
        return [steps[0] - n] + steps[1:]
    return steps[: i - 1] + [steps[i - 1] + n, steps[i] - n] + steps[i + 1 :]


def _height(steps: list[int]) -> int:
    return sum((i + 1) * steps[i] for i in range(len(steps)))


staircase_nim = Game(_slides, _slide, valid=naturals, measure=_height, picture="heaps")
"""A position lists the coins on each step, from the lowest; a move is (which step, how many)."""


@claim
def _slide_changes_one(steps: list[int], i: int, n: int, left: int) -> None:
    """A move changes just one of every other step."""
    given(naturals(steps), 0 <= i < len(steps), 1 <= n <= steps[i])
    given(left == (steps[i] - n if i % 2 == 0 else steps[i - 1] + n))
    show(
        xor_all(_slide(steps, (i, n))[::2]) == xor_all(replaced(steps[::2], i // 2, left)),
        xor_all(_slide(steps, (i, n))[::2]) != xor_all(steps[::2]),
    )
    assert _slide(steps, (i, n))[::2] == replaced(steps[::2], i // 2, left)
    any_change_changes_xor_all(steps[::2], i // 2, left)


@claim
def staircase_rule(steps: list[int]) -> None:
    """Staircase Nim is lost exactly when the xor of every other step is 0."""
    given(staircase_nim.valid(steps))
    show(staircase_nim.losing(steps) == (xor_all(steps[::2]) == 0))
    decreases(staircase_nim.longest(steps))
    heaps = steps[::2]
    xor_all_is_natural(heaps)
    if xor_all(heaps) == 0:
        for i, n in staircase_nim.moves(steps):
            _slide_changes_one(steps, i, n, steps[i] - n if i % 2 == 0 else steps[i - 1] + n)
            move_shortens_play(staircase_nim, steps, _slide(steps, (i, n)))
            staircase_rule(_slide(steps, (i, n)))
            assert staircase_nim.winning(_slide(steps, (i, n)))
        assert staircase_nim.losing(steps)
    else:
        every_smaller_xor_is_reached(heaps, 0)
        j, left = pick(
            (j, left)
            for j in range(len(heaps))
            for left in range(heaps[j])
            if xor_all(replaced(heaps, j, left)) == 0
        )
        after = staircase_nim.play(steps, (2 * j, steps[2 * j] - left))
        _slide_changes_one(steps, 2 * j, steps[2 * j] - left, left)
        move_shortens_play(staircase_nim, steps, after)
        staircase_rule(after)
        assert staircase_nim.winning(steps)
