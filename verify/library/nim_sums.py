"""Why a game of two to four independent parts has the xor of their values for its own."""

from verify import claim, given, pick, show
from verify.library.bits import (
    xor_associates,
    xor_cancels,
    xor_is_one_to_one,
    xor_lowers_one,
    xor_swaps,
)


@claim
def one_side_changes_xor(a: int, b: int, c: int, d: int) -> None:
    """If two xors agree on one side only, they differ."""
    given(a >= 0, b >= 0, c >= 0, d >= 0)
    show((a == c) == (b == d) or a ^ b != c ^ d)
    xor_is_one_to_one(a, c, b)
    xor_is_one_to_one(b, d, a)


@claim
def lowering_one_of_two(a: int, b: int, target: int) -> None:
    """Lowering one of two numbers can bring their xor to any smaller value."""
    given(a >= 0, b >= 0, 0 <= target < a ^ b)
    show(any(x ^ b == target for x in range(a)) or any(a ^ x == target for x in range(b)))
    change = target ^ (a ^ b)
    xor_cancels(target, a ^ b)
    xor_lowers_one(a, b, change)
    xor_swaps(a, b, change)
    xor_associates(a, b, change)
    if a ^ change < a:
        x = pick(x for x in range(a) if x == a ^ change)
        assert x ^ b == target
    else:
        x = pick(x for x in range(b) if x == b ^ change)
        assert a ^ x == target


@claim
def lowering_one_of_three(a: int, b: int, c: int, target: int) -> None:
    """The same for three numbers."""
    given(a >= 0, b >= 0, c >= 0, 0 <= target < a ^ b ^ c)
    show(
        any(x ^ b ^ c == target for x in range(a))
        or any(a ^ x ^ c == target for x in range(b))
        or any(a ^ b ^ x == target for x in range(c))
    )
    lowering_one_of_two(a ^ b, c, target)
    if any(x ^ c == target for x in range(a ^ b)):
        lower = pick(x for x in range(a ^ b) if x ^ c == target)
        lowering_one_of_two(a, b, lower)


@claim
def lowering_one_of_four(a: int, b: int, c: int, d: int, target: int) -> None:
    """The same for four numbers."""
    given(a >= 0, b >= 0, c >= 0, d >= 0, 0 <= target < a ^ b ^ c ^ d)
    show(
        any(x ^ b ^ c ^ d == target for x in range(a))
        or any(a ^ x ^ c ^ d == target for x in range(b))
        or any(a ^ b ^ x ^ d == target for x in range(c))
        or any(a ^ b ^ c ^ x == target for x in range(d))
    )
    lowering_one_of_two(a ^ b ^ c, d, target)
    if any(x ^ d == target for x in range(a ^ b ^ c)):
        lower = pick(x for x in range(a ^ b ^ c) if x ^ d == target)
        lowering_one_of_three(a, b, c, lower)
