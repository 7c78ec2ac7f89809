"""Division with remainder, and divisibility. That d divides n is written `n % d == 0`."""

from verify import claim, given, integers, pick, show

ROUTINE = True


def divides(d: int, n: int) -> bool:
    """Whether n is a multiple of d. Only 0 is a multiple of 0."""
    return n == 0 if d == 0 else n % d == 0


@claim
def division_is_unique(n: int, d: int, q: int, r: int) -> None:
    """There is only one quotient and remainder."""
    given(0 <= r < d, n == d * q + r)
    show(n // d == q, n % d == r)
    assert d * (n // d - q) == r - n % d
    if n // d > q:
        assert d * (n // d - q) >= d
    elif n // d < q:
        assert d * (q - n // d) >= d


@claim
def multiple_is_divisible(d: int, k: int) -> None:
    """A number divides its multiples."""
    given(d != 0)
    show(d * k % d == 0, d * k // d == k)
    q = d * k // d
    assert d * (k - q) == d * k % d
    if k != q:
        assert abs(d * (k - q)) >= abs(d)


@claim
def divides_by_cofactor(d: int, n: int, k: int) -> None:
    """To show that d divides n, give the other factor."""
    given(d != 0, n == d * k)
    show(n % d == 0, n // d == k)
    multiple_is_divisible(d, k)


@claim
def divisible_means_multiple(d: int, n: int) -> None:
    """The remainder is 0 exactly when the number is a multiple."""
    given(d != 0)
    show((n % d == 0) == any(n == d * k for k in integers))
    if n % d == 0:
        assert n == d * (n // d)
        assert any(n == d * k for k in integers)
    elif any(n == d * k for k in integers):
        k = pick(k for k in integers if n == d * k)
        divides_by_cofactor(d, n, k)


@claim
def divides_multiple(d: int, a: int, k: int) -> None:
    """A divisor of a number divides its multiples."""
    given(d != 0, a % d == 0)
    show(a * k % d == 0)
    assert a == d * (a // d)
    divides_by_cofactor(d, a * k, a // d * k)


@claim
def divides_sum(d: int, a: int, b: int) -> None:
    """A divisor of two numbers divides their sum."""
    given(d != 0, a % d == 0, b % d == 0)
    show((a + b) % d == 0)
    divides_by_cofactor(d, a + b, a // d + b // d)


@claim
def divides_difference(d: int, a: int, b: int) -> None:
    """A divisor of two numbers divides their difference."""
    given(d != 0, a % d == 0, b % d == 0)
    show((a - b) % d == 0)
    divides_by_cofactor(d, a - b, a // d - b // d)


@claim
def divides_combination(d: int, a: int, b: int, x: int, y: int) -> None:
    """A divisor of a and b divides a x + b y."""
    given(d != 0, a % d == 0, b % d == 0)
    show((a * x + b * y) % d == 0)
    divides_multiple(d, a, x)
    divides_multiple(d, b, y)
    divides_sum(d, a * x, b * y)


@claim
def divides_is_transitive(a: int, b: int, c: int) -> None:
    """A divisor of a divisor is a divisor."""
    given(a != 0, b != 0, b % a == 0, c % b == 0)
    show(c % a == 0)
    divides_multiple(a, b, c // b)
    assert c == b * (c // b)


@claim
def divisor_is_at_most(d: int, n: int) -> None:
    """A divisor of a number other than 0 is no larger in size."""
    given(d != 0, n != 0, n % d == 0)
    show(abs(d) <= abs(n))
    assert n == d * (n // d)
    assert n // d != 0


@claim
def mutual_divisors_agree(a: int, b: int) -> None:
    """Numbers that divide each other are equal but for sign."""
    given(a != 0, b != 0, a % b == 0, b % a == 0)
    show(abs(a) == abs(b))
    divisor_is_at_most(a, b)
    divisor_is_at_most(b, a)


@claim
def divisors_multiply(a: int, b: int, c: int, d: int) -> None:
    """If a divides b and c divides d, then a c divides b d."""
    given(a != 0, c != 0, b % a == 0, d % c == 0)
    show(b * d % (a * c) == 0)
    x, y = b // a, d // c
    assert b == a * x and d == c * y
    assert b * d == (a * x) * (c * y)
    divides_by_cofactor(a * c, b * d, x * y)


@claim
def common_factor_cancels(k: int, d: int, n: int) -> None:
    """k d divides k n exactly when d divides n."""
    given(k != 0, d != 0)
    show((k * n % (k * d) == 0) == (n % d == 0))
    assert k * d != 0
    if n % d == 0:
        assert n == d * (n // d)
        divides_by_cofactor(k * d, k * n, n // d)
    elif k * n % (k * d) == 0:
        q = k * n // (k * d)
        assert k * (n - d * q) == 0
        divides_by_cofactor(d, n, q)


@claim
def cofactor_divides(d: int, n: int) -> None:
    """Divisors come in pairs."""
    given(d >= 1, n >= 1, n % d == 0)
    show(1 <= n // d <= n, d * (n // d) == n, n % (n // d) == 0, n // (n // d) == d)
    assert n == d * (n // d)
    assert 1 <= n // d <= n
    divides_by_cofactor(n // d, n, d)
