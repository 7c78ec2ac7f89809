"""Greatest common divisors, Bezout's identity, and numbers with no common factor."""

from math import gcd, lcm

from verify import claim, decreases, given, integers, pick, show, witness
from verify.library.divisibility import (
    divides_by_cofactor,
    divides_combination,
    divides_multiple,
    divisor_is_at_most,
    mutual_divisors_agree,
)


@claim
def _euclid_step(a: int, b: int, x: int, y: int) -> None:
    """A combination of b and the remainder is a combination of a and b."""
    given(b != 0)
    show(a * y + b * (x - a // b * y) == b * x + a % b * y)
    assert a % b == a - b * (a // b)


@claim
def bezout(a: int, b: int) -> None:
    """Bezout's identity: the gcd of two numbers is a combination of them."""
    show(any(a * x + b * y == gcd(a, b) for x in integers for y in integers))
    decreases(abs(b))
    if b == 0:
        witness(1 if a >= 0 else -1, 0)
    else:
        g = gcd(b, a % b)
        assert gcd(a, b) == g
        bezout(b, a % b)
        x, y = pick((x, y) for x in integers for y in integers if b * x + a % b * y == g)
        _euclid_step(a, b, x, y)
        witness(y, x - a // b * y)


@claim
def gcd_divides(a: int, b: int) -> None:
    """The gcd is positive, and divides both numbers."""
    given(a != 0 or b != 0)
    show(gcd(a, b) >= 1, a % gcd(a, b) == 0, b % gcd(a, b) == 0)
    assert gcd(a, b) >= 1


@claim
def gcd_is_at_most(a: int, b: int) -> None:
    """The gcd is no larger than a number that it divides."""
    given(a != 0)
    show(1 <= gcd(a, b) <= abs(a))
    gcd_divides(a, b)
    divisor_is_at_most(gcd(a, b), a)


@claim
def common_divisor_divides_gcd(d: int, a: int, b: int) -> None:
    """Every common divisor divides the gcd."""
    given(d != 0, a % d == 0, b % d == 0)
    show(gcd(a, b) % d == 0)
    bezout(a, b)
    x, y = pick((x, y) for x in integers for y in integers if a * x + b * y == gcd(a, b))
    divides_combination(d, a, b, x, y)


@claim
def gcd_is_greatest(d: int, a: int, b: int) -> None:
    """No common divisor is above the gcd."""
    given(d != 0, a != 0 or b != 0, a % d == 0, b % d == 0)
    show(abs(d) <= gcd(a, b))
    gcd_divides(a, b)
    common_divisor_divides_gcd(d, a, b)
    divisor_is_at_most(d, gcd(a, b))


@claim
def gcd_divides_combination(a: int, b: int, x: int, y: int) -> None:
    """The gcd divides every combination."""
    given(a != 0 or b != 0)
    show((a * x + b * y) % gcd(a, b) == 0)
    gcd_divides(a, b)
    divides_combination(gcd(a, b), a, b, x, y)


@claim
def gcd_is_determined(a: int, b: int, x: int, y: int, d: int) -> None:
    """A positive common divisor that is also a combination is the gcd."""
    given(d >= 1, a * x + b * y == d, a % d == 0, b % d == 0)
    show(gcd(a, b) == d)
    assert a != 0 or b != 0
    gcd_divides_combination(a, b, x, y)
    common_divisor_divides_gcd(d, a, b)
    mutual_divisors_agree(gcd(a, b), d)


@claim
def coprime_by_combination(a: int, b: int, x: int, y: int) -> None:
    """Two numbers that combine to 1 have no common factor."""
    given(a * x + b * y == 1)
    show(gcd(a, b) == 1)
    gcd_is_determined(a, b, x, y, 1)


@claim
def gcd_of_a_divisor(d: int, n: int) -> None:
    """The gcd of d and n is d exactly when d divides n."""
    given(d >= 1)
    show((gcd(d, n) == d) == (n % d == 0))
    if n % d == 0:
        assert gcd(n, d) == gcd(d, 0)


@claim
def gcd_ignores_multiples(a: int, b: int, k: int) -> None:
    """Adding a multiple of one number to the other leaves the gcd."""
    show(gcd(a + b * k, b) == gcd(a, b))
    if b != 0:
        bezout(a, b)
        x, y = pick((x, y) for x in integers for y in integers if a * x + b * y == gcd(a, b))
        gcd_divides(a, b)
        gcd_divides_combination(a, b, 1, k)
        gcd_is_determined(a + b * k, b, x, y - k * x, gcd(a, b))


@claim
def gcd_scales(k: int, a: int, b: int) -> None:
    """A common factor comes out of a gcd."""
    given(k >= 0)
    show(gcd(k * a, k * b) == k * gcd(a, b))
    if k >= 1 and (a != 0 or b != 0):
        g = gcd(a, b)
        bezout(a, b)
        x, y = pick((x, y) for x in integers for y in integers if a * x + b * y == gcd(a, b))
        gcd_divides(a, b)
        assert a == g * (a // g) and b == g * (b // g) and k * g >= 1
        divides_by_cofactor(k * g, k * a, a // g)
        divides_by_cofactor(k * g, k * b, b // g)
        gcd_is_determined(k * a, k * b, x, y, k * g)


@claim
def _cofactors_are_coprime(g: int, u: int, v: int, a: int, b: int) -> None:
    """What is left of two numbers beside their gcd has no common factor."""
    given(g >= 1, a == g * u, b == g * v, gcd(a, b) == g)
    show(gcd(u, v) == 1)
    bezout(a, b)
    x, y = pick((x, y) for x in integers for y in integers if a * x + b * y == g)
    assert g * (u * x + v * y - 1) == a * x + b * y - g
    coprime_by_combination(u, v, x, y)


@claim
def lowest_terms(a: int, b: int) -> None:
    """Dividing two numbers by their gcd leaves no common factor."""
    given(a != 0 or b != 0)
    show(gcd(a // gcd(a, b), b // gcd(a, b)) == 1)
    g = gcd(a, b)
    gcd_divides(a, b)
    _cofactors_are_coprime(g, a // g, b // g, a, b)


@claim
def combinations_are_multiples_of_gcd(a: int, b: int, c: int) -> None:
    """a x + b y = c has a solution in integers exactly when the gcd divides c."""
    given(a != 0 or b != 0)
    show(any(a * x + b * y == c for x in integers for y in integers) == (c % gcd(a, b) == 0))
    gcd_divides(a, b)
    if c % gcd(a, b) == 0:
        _multiple_of_gcd_is_combination(a, b, c // gcd(a, b), c)
    elif any(a * x + b * y == c for x in integers for y in integers):
        x, y = pick((x, y) for x in integers for y in integers if a * x + b * y == c)
        gcd_divides_combination(a, b, x, y)


@claim
def _multiple_of_gcd_is_combination(a: int, b: int, k: int, c: int) -> None:
    """Every multiple of the gcd is a combination."""
    given(c == gcd(a, b) * k)
    show(any(a * x + b * y == c for x in integers for y in integers))
    bezout(a, b)
    x, y = pick((x, y) for x in integers for y in integers if a * x + b * y == gcd(a, b))
    assert a * (x * k) + b * (y * k) == c
    witness(x * k, y * k)


@claim
def gcd_times_lcm(a: int, b: int) -> None:
    """The gcd times the least common multiple is the size of the product."""
    show(gcd(a, b) * lcm(a, b) == abs(a * b))
    if a != 0 and b != 0:
        gcd_divides(a, b)
        divides_multiple(gcd(a, b), a, b if a * b > 0 else -b)
        assert abs(a * b) % gcd(a, b) == 0


@claim
def _cofactor_remains(g: int, m: int, a: int, b: int) -> None:
    """If a divisor of b is taken out of a b, then a divides what is left."""
    given(g >= 1, a >= 1, b >= 1, b % g == 0, g * m == abs(a * b))
    show(m >= 1, m % a == 0)
    v = pick(v for v in integers if v == b // g)
    assert b == g * v and g * m == a * b
    assert g * (m - a * v) == 0
    divides_by_cofactor(a, m, v)


@claim
def lcm_is_common_multiple(a: int, b: int) -> None:
    """Both numbers divide their least common multiple."""
    given(a >= 1, b >= 1)
    show(lcm(a, b) >= 1, lcm(a, b) % a == 0, lcm(a, b) % b == 0)
    gcd_divides(a, b)
    gcd_times_lcm(a, b)
    _cofactor_remains(gcd(a, b), lcm(a, b), a, b)
    _cofactor_remains(gcd(a, b), lcm(a, b), b, a)


@claim
def lcm_divides_common_multiples(a: int, b: int, n: int) -> None:
    """The least common multiple divides every common multiple."""
    given(a >= 1, b >= 1, n % a == 0, n % b == 0)
    show(n % lcm(a, b) == 0)
    g, m = pick((g, m) for g in integers for m in integers if g == gcd(a, b) and m == lcm(a, b))
    gcd_times_lcm(a, b)
    bezout(a, b)
    x, y = pick((x, y) for x in integers for y in integers if a * x + b * y == g)
    _multiple_of_lcm(a, b, g, m, n, x, y)


@claim
def _multiple_of_lcm(a: int, b: int, g: int, m: int, n: int, x: int, y: int) -> None:
    """Multiply Bezout's identity by a common multiple."""
    given(a >= 1, b >= 1, g >= 1, g * m == a * b, a * x + b * y == g, n % a == 0, n % b == 0)
    show(m != 0, n % m == 0)
    u, v = pick((u, v) for u in integers for v in integers if u == n // a and v == n // b)
    assert n == a * u and n == b * v and m != 0
    assert g * n == a * x * n + b * y * n == a * x * (b * v) + b * y * (a * u)
    assert g * n == a * b * (x * v + y * u) == g * m * (x * v + y * u)
    assert g * (n - m * (x * v + y * u)) == 0
    divides_by_cofactor(m, n, x * v + y * u)
