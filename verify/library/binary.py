"""Shifts and single bits of natural numbers, and how `^`, `&` and `|` treat them."""

from verify import claim, decreases, given, show
from verify.library.bits import xor_halves, xor_is_one_to_one
from verify.library.floors import quotient_of_quotient

ROUTINE = True


@claim
def shift_halves(a: int, d: int) -> None:
    """Shifting right is halving again and again."""
    given(d >= 1)
    show(a >> d == (a // 2) >> (d - 1))
    assert 2**d == 2 * 2 ** (d - 1)
    quotient_of_quotient(a, 2, 2 ** (d - 1))


@claim
def shift_through_xor(a: int, b: int, d: int) -> None:
    """A xor may be shifted one side at a time."""
    given(a >= 0, b >= 0, d >= 0)
    show((a ^ b) >> d == (a >> d) ^ (b >> d))
    decreases(d)
    if d > 0:
        xor_halves(a, b)
        shift_halves(a, d)
        shift_halves(b, d)
        shift_halves(a ^ b, d)
        shift_through_xor(a // 2, b // 2, d - 1)
    else:
        assert a >> d == a and b >> d == b and (a ^ b) >> d == a ^ b


@claim
def last_bit(a: int) -> None:
    """The last bit is the remainder by 2."""
    given(a >= 0)
    show(a & 1 == a % 2, a ^ 1 == a + 1 - 2 * (a % 2))


@claim
def bit_of_xor(a: int, b: int, d: int) -> None:
    """Xor adds each column of bits without a carry."""
    given(a >= 0, b >= 0, d >= 0)
    show(((a ^ b) >> d) % 2 == ((a >> d) + (b >> d)) % 2)
    shift_through_xor(a, b, d)
    xor_halves(a >> d, b >> d)


@claim
def sum_is_xor_and_carries(a: int, b: int) -> None:
    """A sum is the xor plus the carries."""
    given(a >= 0, b >= 0)
    show(a + b == (a ^ b) + 2 * (a & b), a | b == (a ^ b) + (a & b))
    decreases(a + b)
    if a + b > 0:
        sum_is_xor_and_carries(a // 2, b // 2)


@claim
def xor_is_between(a: int, b: int) -> None:
    """A xor lies between the difference and the sum."""
    given(a >= 0, b >= 0)
    show(abs(a - b) <= a ^ b <= a + b)
    decreases(a + b)
    if a + b > 0:
        xor_is_between(a // 2, b // 2)


@claim
def xor_stays_below_power(a: int, b: int, d: int) -> None:
    """Xor makes no new leading bit."""
    given(d >= 0, 0 <= a < 2**d, 0 <= b < 2**d)
    show(a ^ b < 2**d)
    decreases(d)
    if d > 0:
        assert 2**d == 2 * 2 ** (d - 1)
        xor_halves(a, b)
        xor_stays_below_power(a // 2, b // 2, d - 1)


@claim
def xor_with_higher_power(a: int, d: int) -> None:
    """Xor with a larger power of 2 is addition."""
    given(d >= 0, 0 <= a < 2**d)
    show(a ^ 2**d == a + 2**d)
    decreases(d)
    if d > 0:
        assert 2**d == 2 * 2 ** (d - 1)
        xor_halves(a, 2**d)
        xor_with_higher_power(a // 2, d - 1)


@claim
def leading_bit_lowers(a: int, s: int, d: int) -> None:
    """Xor with s lowers exactly the numbers that have the leading bit of s."""
    given(a >= 0, d >= 0, 2**d <= s < 2 ** (d + 1))
    show((a ^ s < a) == ((a >> d) & 1 == 1))
    decreases(d)
    assert 2 ** (d + 1) == 2 * 2**d
    if d > 0:
        assert 2**d == 2 * 2 ** (d - 1)
        shift_halves(a, d)
        xor_halves(a, s)
        xor_is_one_to_one(s // 2, 0, a // 2)
        leading_bit_lowers(a // 2, s // 2, d - 1)
    else:
        assert s == 1 and a >> d == a
        last_bit(a)


@claim
def shift_through_and(a: int, b: int, d: int) -> None:
    """`&` and `|` may be shifted one side at a time."""
    given(a >= 0, b >= 0, d >= 0)
    show((a & b) >> d == (a >> d) & (b >> d), (a | b) >> d == (a >> d) | (b >> d))
    decreases(d)
    if d > 0:
        assert (a & b) // 2 == a // 2 & b // 2 and (a | b) // 2 == a // 2 | b // 2
        shift_halves(a, d)
        shift_halves(b, d)
        shift_halves(a & b, d)
        shift_halves(a | b, d)
        shift_through_and(a // 2, b // 2, d - 1)
    else:
        assert a >> d == a and b >> d == b and (a & b) >> d == a & b and (a | b) >> d == a | b


@claim
def and_is_at_most(a: int, b: int) -> None:
    """`&` is at most either side, and `|` at least."""
    given(a >= 0, b >= 0)
    show(a & b <= min(a, b), a | b >= max(a, b))
    decreases(a + b)
    if a + b > 0:
        and_is_at_most(a // 2, b // 2)


@claim
def and_associates(a: int, b: int, c: int) -> None:
    """Brackets do not matter to `&`."""
    given(a >= 0, b >= 0, c >= 0)
    show((a & b) & c == a & (b & c))
    decreases(a + b + c)
    if a + b + c > 0:
        and_associates(a // 2, b // 2, c // 2)


@claim
def or_associates(a: int, b: int, c: int) -> None:
    """Brackets do not matter to `|`."""
    given(a >= 0, b >= 0, c >= 0)
    show((a | b) | c == a | (b | c))
    decreases(a + b + c)
    if a + b + c > 0:
        or_associates(a // 2, b // 2, c // 2)
