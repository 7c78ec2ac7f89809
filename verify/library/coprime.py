"""Numbers with no common factor: cancelling, inverses, and the Chinese remainder theorem."""

from math import gcd

from verify import claim, decreases, given, integers, pick, show, witness
from verify.library.arithmetic import inverse
from verify.library.congruences import (
    congruent_means_divides,
    multiples_drop_out,
    remainder_of_multiple,
)
from verify.library.divisibility import (
    divides_by_cofactor,
    divides_multiple,
)
from verify.library.gcds import bezout, coprime_by_combination, gcd_divides, gcd_is_determined


@claim
def coprime_divides_other_factor(d: int, a: int, b: int) -> None:
    """A divisor of a product that is coprime to one factor divides the other."""
    given(d != 0, gcd(d, a) == 1, a * b % d == 0)
    show(b % d == 0)
    bezout(d, a)
    x, y = pick((x, y) for x in integers for y in integers if d * x + a * y == 1)
    q = a * b // d
    assert a * b == d * q
    assert b == b * (d * x + a * y) == d * (b * x) + a * b * y == d * (b * x + q * y)
    divides_by_cofactor(d, b, b * x + q * y)


@claim
def coprime_divisors_multiply(a: int, b: int, n: int) -> None:
    """If two coprime numbers divide n, then so does their product."""
    given(a != 0, b != 0, gcd(a, b) == 1, n % a == 0, n % b == 0)
    show(n % (a * b) == 0)
    q = n // a
    assert n == a * q
    coprime_divides_other_factor(b, a, q)
    assert q == b * (q // b)
    divides_by_cofactor(a * b, n, q // b)


@claim
def coprime_to_product(n: int, a: int, b: int) -> None:
    """A number that is coprime to two others is coprime to their product."""
    given(gcd(n, a) == 1, gcd(n, b) == 1)
    show(gcd(n, a * b) == 1)
    bezout(n, a)
    x, y = pick((x, y) for x in integers for y in integers if n * x + a * y == 1)
    bezout(n, b)
    u, v = pick((u, v) for u in integers for v in integers if n * u + b * v == 1)
    assert a * y * (n * u + b * v) == a * y
    assert n * (x + a * y * u) + a * b * (y * v) == n * x + a * y * (n * u + b * v)
    coprime_by_combination(n, a * b, x + a * y * u, y * v)


@claim
def coprime_to_power(n: int, a: int, k: int) -> None:
    """A number that is coprime to another is coprime to its powers."""
    given(gcd(n, a) == 1, k >= 0)
    show(gcd(n, a**k) == 1)
    decreases(k)
    if k == 0:
        coprime_by_combination(n, a**k, 0, 1)
    else:
        assert a**k == a * a ** (k - 1)
        coprime_to_power(n, a, k - 1)
        coprime_to_product(n, a, a ** (k - 1))


@claim
def coprime_to_divisor(n: int, a: int, d: int) -> None:
    """A number that is coprime to another is coprime to its divisors."""
    given(gcd(n, a) == 1, d != 0, a % d == 0)
    show(gcd(n, d) == 1)
    bezout(n, a)
    x, y = pick((x, y) for x in integers for y in integers if n * x + a * y == 1)
    assert a == d * (a // d)
    coprime_by_combination(n, d, x, a // d * y)


@claim
def gcd_ignores_coprime_factor(c: int, a: int, n: int) -> None:
    """A factor that is coprime to n adds nothing to a gcd with n."""
    given(n != 0, gcd(c, n) == 1)
    show(gcd(c * a, n) == gcd(a, n))
    g = pick(g for g in integers if g == gcd(a, n))
    gcd_divides(a, n)
    divides_multiple(g, a, c)
    bezout(a, n)
    x, y = pick((x, y) for x in integers for y in integers if a * x + n * y == g)
    bezout(c, n)
    u, v = pick((u, v) for u in integers for v in integers if c * u + n * v == 1)
    assert a * x * (c * u + n * v) == a * x
    assert c * a * (x * u) + n * (y + a * x * v) == a * x * (c * u + n * v) + n * y
    gcd_is_determined(c * a, n, x * u, y + a * x * v, g)


@claim
def coprime_factor_cancels(c: int, a: int, b: int, m: int) -> None:
    """A factor that is coprime to the modulus cancels from a congruence."""
    given(m >= 1, gcd(m, c) == 1, c * a % m == c * b % m)
    show(a % m == b % m)
    congruent_means_divides(c * a, c * b, m)
    assert c * (a - b) == c * a - c * b
    coprime_divides_other_factor(m, c, a - b)
    congruent_means_divides(a, b, m)


@claim
def inverse_exists(a: int, m: int) -> None:
    """A number that is coprime to the modulus has an inverse."""
    given(m >= 2, gcd(a, m) == 1)
    show(any(a * x % m == 1 for x in range(m)))
    bezout(a, m)
    x, y = pick((x, y) for x in integers for y in integers if a * x + m * y == 1)
    assert x * a == 1 + m * -y
    multiples_drop_out(1, -y, m)
    remainder_of_multiple(x, a, m)
    witness(x % m)


@claim
def _solution_reduces(x: int, r: int, s: int, m: int, n: int) -> None:
    """If some number has two remainders, then one below the product of the moduli has."""
    given(m >= 1, n >= 1, x % m == r, x % n == s)
    show(any(y % m == r and y % n == s for y in range(m * n)))
    assert m * n >= 1
    y = pick(y for y in range(m * n) if y == x % (m * n))
    k = pick(k for k in integers if k == x // (m * n))
    assert x == y + m * (n * k) == y + n * (m * k)
    multiples_drop_out(y, n * k, m)
    multiples_drop_out(y, m * k, n)
    witness(y)


@claim
def chinese_remainder(a: int, b: int, m: int, n: int) -> None:
    """Any two remainders by coprime moduli belong to some one number."""
    given(m >= 1, n >= 1, gcd(m, n) == 1)
    show(any(x % m == a % m and x % n == b % n for x in range(m * n)))
    bezout(m, n)
    u, v = pick((u, v) for u in integers for v in integers if m * u + n * v == 1)
    x = a + m * (u * (b - a))
    assert x == b + n * (v * (a - b))
    multiples_drop_out(a, u * (b - a), m)
    multiples_drop_out(b, v * (a - b), n)
    _solution_reduces(x, a % m, b % n, m, n)


@claim
def chinese_remainder_is_unique(x: int, y: int, m: int, n: int) -> None:
    """Numbers that agree by two coprime moduli agree by their product."""
    given(m >= 1, n >= 1, gcd(m, n) == 1, x % m == y % m, x % n == y % n)
    show(x % (m * n) == y % (m * n))
    assert m * n >= 1
    congruent_means_divides(x, y, m)
    congruent_means_divides(x, y, n)
    coprime_divisors_multiply(m, n, x - y)
    congruent_means_divides(x, y, m * n)


@claim
def modular_inverse(a: int, m: int) -> None:
    """`pow(a, -1, m)` is the inverse of a."""
    given(m >= 2, gcd(a, m) == 1)
    show(a * pow(a, -1, m) % m == 1)
    inverse_exists(a, m)
    x = pick(x for x in range(m) if a * x % m == 1)
    congruent_means_divides(a * x, 1, m)
    assert 0 <= inverse(a, m) < m and (a * inverse(a, m) - 1) % m == 0
    y = pick(y for y in range(m) if y == inverse(a, m))
    congruent_means_divides(a * y, 1, m)
    assert a * y % m == 1 and y % m == y
    assert pow(a, -1, m) == y
