"""Arithmetic modulo m. That a and b are congruent is written `a % m == b % m`."""

from verify import claim, decreases, given, integers, show
from verify.library.divisibility import (
    divides_by_cofactor,
    divisible_means_multiple,
    division_is_unique,
)

ROUTINE = True


@claim
def multiples_drop_out(a: int, k: int, m: int) -> None:
    """Adding a multiple of the modulus leaves the remainder."""
    given(m >= 1)
    show((a + m * k) % m == a % m, (a + m * k) // m == a // m + k)
    division_is_unique(a + m * k, m, a // m + k, a % m)


@claim
def congruent_means_divides(a: int, b: int, m: int) -> None:
    """Two numbers have one remainder exactly when the modulus divides their difference."""
    given(m >= 1)
    show((a % m == b % m) == ((a - b) % m == 0))
    if a % m == b % m:
        divides_by_cofactor(m, a - b, a // m - b // m)
    elif (a - b) % m == 0:
        assert a == b + m * ((a - b) // m)
        multiples_drop_out(b, (a - b) // m, m)


@claim
def remainder_of_sum(a: int, b: int, m: int) -> None:
    """Terms may be reduced before they are added."""
    given(m >= 1)
    show((a + b) % m == (a % m + b % m) % m)
    assert a + b == a % m + b % m + m * (a // m + b // m)
    multiples_drop_out(a % m + b % m, a // m + b // m, m)


@claim
def remainder_of_difference(a: int, b: int, m: int) -> None:
    """Terms may be reduced before they are subtracted."""
    given(m >= 1)
    show((a - b) % m == (a % m - b % m) % m)
    assert a - b == a % m - b % m + m * (a // m - b // m)
    multiples_drop_out(a % m - b % m, a // m - b // m, m)


@claim
def remainder_of_multiple(a: int, b: int, m: int) -> None:
    """One factor may be reduced before multiplying."""
    given(m >= 1)
    show(a * b % m == a % m * b % m)
    assert a * b == a % m * b + m * (a // m * b)
    multiples_drop_out(a % m * b, a // m * b, m)


@claim
def remainder_of_product(a: int, b: int, m: int) -> None:
    """Factors may be reduced before they are multiplied."""
    given(m >= 1)
    show(a * b % m == (a % m) * (b % m) % m)
    remainder_of_multiple(a, b, m)
    remainder_of_multiple(b, a % m, m)


@claim
def congruences_add(a: int, b: int, c: int, d: int, m: int) -> None:
    """Congruences may be added."""
    given(m >= 1, a % m == b % m, c % m == d % m)
    show((a + c) % m == (b + d) % m)
    remainder_of_sum(a, c, m)
    remainder_of_sum(b, d, m)


@claim
def congruences_subtract(a: int, b: int, c: int, d: int, m: int) -> None:
    """Congruences may be subtracted."""
    given(m >= 1, a % m == b % m, c % m == d % m)
    show((a - c) % m == (b - d) % m)
    remainder_of_difference(a, c, m)
    remainder_of_difference(b, d, m)


@claim
def congruences_multiply(a: int, b: int, c: int, d: int, m: int) -> None:
    """Congruences may be multiplied."""
    given(m >= 1, a % m == b % m, c % m == d % m)
    show(a * c % m == b * d % m)
    remainder_of_product(a, c, m)
    remainder_of_product(b, d, m)
    assert (a % m) * (c % m) == (b % m) * (d % m)


@claim
def congruent_powers(a: int, b: int, n: int, m: int) -> None:
    """A congruence may be raised to a power."""
    given(m >= 1, n >= 0, a % m == b % m)
    show(a**n % m == b**n % m)
    decreases(n)
    if n > 0:
        assert a**n == a * a ** (n - 1) and b**n == b * b ** (n - 1)
        congruent_powers(a, b, n - 1, m)
        congruences_multiply(a, b, a ** (n - 1), b ** (n - 1), m)


@claim
def remainder_of_power(a: int, n: int, m: int) -> None:
    """A base may be reduced before it is raised to a power."""
    given(m >= 1, n >= 0)
    show(a**n % m == (a % m) ** n % m)
    congruent_powers(a, a % m, n, m)


@claim
def remainder_by_a_divisor(a: int, m: int, d: int) -> None:
    """The remainder by m settles the remainder by each divisor of m."""
    given(m >= 1, d >= 1, m % d == 0)
    show(a % m % d == a % d)
    assert m == d * (m // d)
    assert a == a % m + d * (m // d * (a // m))
    multiples_drop_out(a % m, m // d * (a // m), d)


@claim
def congruent_means_multiple(a: int, b: int, m: int) -> None:
    """Two numbers have one remainder exactly when they differ by a multiple of the modulus."""
    given(m >= 1)
    show((a % m == b % m) == any(a - b == m * k for k in integers))
    congruent_means_divides(a, b, m)
    divisible_means_multiple(m, a - b)
