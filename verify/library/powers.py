"""Powers with a natural exponent."""

from verify import Real, claim, decreases, given, show
from verify.library.divisibility import divides_by_cofactor, divides_multiple

ROUTINE = True


@claim
def exponents_add(a: int, m: int, n: int) -> None:
    """To multiply powers of one base, add the exponents."""
    given(m >= 0, n >= 0)
    show(a ** (m + n) == a**m * a**n)
    decreases(n)
    if n > 0:
        assert a ** (m + n) == a * a ** (m + n - 1) and a**n == a * a ** (n - 1)
        exponents_add(a, m, n - 1)


@claim
def exponents_multiply(a: int, m: int, n: int) -> None:
    """To raise a power to a power, multiply the exponents."""
    given(m >= 0, n >= 0)
    show((a**m) ** n == a ** (m * n))
    decreases(n)
    if n > 0:
        assert (a**m) ** n == a**m * (a**m) ** (n - 1)
        exponents_multiply(a, m, n - 1)
        exponents_add(a, m, m * (n - 1))


@claim
def power_of_product(a: int, b: int, n: int) -> None:
    """A power of a product is the product of the powers."""
    given(n >= 0)
    show((a * b) ** n == a**n * b**n)
    decreases(n)
    if n > 0:
        assert (a * b) ** n == a * b * (a * b) ** (n - 1)
        assert a**n == a * a ** (n - 1) and b**n == b * b ** (n - 1)
        power_of_product(a, b, n - 1)


@claim
def power_of_one(n: int) -> None:
    """The powers of 1 are 1, and those of -1 alternate."""
    given(n >= 0)
    show(1**n == 1, (-1) ** n == (1 if n % 2 == 0 else -1))
    decreases(n)
    if n > 0:
        power_of_one(n - 1)


@claim
def power_is_zero(a: int, n: int) -> None:
    """Only a positive power of 0 is 0."""
    given(n >= 0)
    show((a**n == 0) == (a == 0 and n >= 1))
    decreases(n)
    if n > 0:
        assert a**n == a * a ** (n - 1)
        power_is_zero(a, n - 1)


@claim
def power_rises_with_base(a: int, b: int, n: int) -> None:
    """A larger base has a larger power."""
    given(0 <= a < b, n >= 1)
    show(0 <= a**n < b**n)
    decreases(n)
    assert a**n == a * a ** (n - 1) and b**n == b * b ** (n - 1)
    if n > 1:
        power_rises_with_base(a, b, n - 1)
        assert a * a ** (n - 1) <= a * b ** (n - 1) < b * b ** (n - 1)


@claim
def power_rises_with_exponent(a: int, m: int, n: int) -> None:
    """A larger exponent gives a larger power."""
    given(a >= 2, 0 <= m < n)
    show(a**m < a**n)
    assert a**m < a * a**m <= a**n


@claim
def lower_power_divides(a: int, m: int, n: int) -> None:
    """A power divides the higher powers of its base."""
    given(a != 0, 0 <= m <= n)
    show(a**n % a**m == 0, a**n // a**m == a ** (n - m))
    power_is_zero(a, m)
    exponents_add(a, m, n - m)
    divides_by_cofactor(a**m, a**n, a ** (n - m))


@claim
def divides_power(d: int, a: int, n: int) -> None:
    """A divisor of a number divides its positive powers."""
    given(d != 0, a % d == 0, n >= 1)
    show(a**n % d == 0)
    assert a**n == a * a ** (n - 1)
    divides_multiple(d, a, a ** (n - 1))


@claim
def powers_of_a_divisor(d: int, a: int, n: int) -> None:
    """If d divides a, then each power of d divides that power of a."""
    given(d != 0, a % d == 0, n >= 0)
    show(a**n % d**n == 0)
    assert a == d * (a // d)
    power_is_zero(d, n)
    power_of_product(d, a // d, n)
    divides_by_cofactor(d**n, a**n, (a // d) ** n)


@claim
def difference_divides_powers(a: int, b: int, n: int) -> None:
    """a - b divides the difference of their n-th powers."""
    given(a != b, n >= 0)
    show((a**n - b**n) % (a - b) == 0)
    decreases(n)
    if n > 0:
        assert a**n == a * a ** (n - 1) and b**n == b * b ** (n - 1)
        difference_divides_powers(a, b, n - 1)
        q = (a ** (n - 1) - b ** (n - 1)) // (a - b)
        assert a ** (n - 1) == b ** (n - 1) + (a - b) * q
        divides_by_cofactor(a - b, a**n - b**n, a * q + b ** (n - 1))
    else:
        divides_by_cofactor(a - b, a**n - b**n, 0)


@claim
def sum_divides_odd_powers(a: int, b: int, n: int) -> None:
    """a + b divides the sum of their n-th powers, for odd n."""
    given(a + b != 0, n >= 0, n % 2 == 1)
    show((a**n + b**n) % (a + b) == 0)
    power_of_one(n)
    power_of_product(-1, b, n)
    assert (-b) ** n == -(b**n)
    difference_divides_powers(a, -b, n)


@claim
def power_less_one_divides(a: int, m: int, n: int) -> None:
    """If m divides n, then a ** m - 1 divides a ** n - 1."""
    given(a >= 2, m >= 1, n >= 0, n % m == 0)
    show((a**n - 1) % (a**m - 1) == 0)
    k = n // m
    assert n == m * k and k >= 0
    exponents_multiply(a, m, k)
    power_of_one(k)
    difference_divides_powers(a**m, 1, k)


@claim
def geometric_sum(a: int, n: int) -> None:
    """The sum of a geometric series."""
    given(n >= 0)
    show((a - 1) * sum(a**k for k in range(n)) == a**n - 1)
    decreases(n)
    if n > 0:
        assert a**n == a * a ** (n - 1)
        assert sum(a**k for k in range(n)) == sum(a**k for k in range(n - 1)) + a ** (n - 1)
        geometric_sum(a, n - 1)


@claim
def real_geometric_sum(x: Real, n: int) -> None:
    """The sum of a geometric series of real numbers."""
    given(n >= 0)
    show((x - 1) * sum(x**k for k in range(n)) == x**n - 1)
    decreases(n)
    if n > 0:
        assert x**n == x * x ** (n - 1)
        assert sum(x**k for k in range(n)) == sum(x**k for k in range(n - 1)) + x ** (n - 1)
        real_geometric_sum(x, n - 1)


@claim
def bernoulli(x: Real, n: int) -> None:
    """Bernoulli's inequality."""
    given(x >= -1, n >= 0)
    show((1 + x) ** n >= 1 + n * x)
    decreases(n)
    if n > 0:
        assert (1 + x) ** n == (1 + x) * (1 + x) ** (n - 1)
        bernoulli(x, n - 1)
        assert (1 + x) * (1 + x) ** (n - 1) >= (1 + x) * (1 + (n - 1) * x)
        assert (n - 1) * x * x >= 0
