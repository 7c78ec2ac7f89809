"""The digits of a number, and the tests for divisibility that read them."""

from verify import claim, decreases, given, show


def digit_sum(n: int) -> int:
    """The sum of the decimal digits."""
    given(n >= 0)
    return 0 if n == 0 else n % 10 + digit_sum(n // 10)


def alternating_digit_sum(n: int) -> int:
    """The last digit, less the one before it, plus the one before that, and so on."""
    given(n >= 0)
    return 0 if n == 0 else n % 10 - alternating_digit_sum(n // 10)


@claim
def casting_out_nines(n: int) -> None:
    """A number and the sum of its digits have one remainder by 9, and by 3."""
    given(n >= 0)
    show(digit_sum(n) % 9 == n % 9, digit_sum(n) % 3 == n % 3)
    decreases(n)
    if n > 0:
        casting_out_nines(n // 10)


@claim
def casting_out_elevens(n: int) -> None:
    """A number and the alternating sum of its digits have one remainder by 11."""
    given(n >= 0)
    show(alternating_digit_sum(n) % 11 == n % 11)
    decreases(n)
    if n > 0:
        casting_out_elevens(n // 10)
