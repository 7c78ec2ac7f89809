"""Forty true statements, each made false by the one slip that its docstring names."""

from math import gcd, isqrt

from verify import Game, Real, claim, given, integers, rational, reals, show, sqrt
from verify.library.games import chomp, kayles, nim, subtraction, wythoff


def prime(n: int) -> bool:
    return n > 1 and all(n % d != 0 for d in range(2, isqrt(n) + 1))


def divides(a: int, b: int) -> bool:
    return any(b == a * k for k in integers)


def even(n: int) -> bool:
    return any(n == 2 * k for k in integers)


def fib(n: int) -> int:
    given(n >= 0)
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def power_mod(base: int, exponent: int, modulus: int) -> int:
    given(exponent >= 0, modulus >= 1)
    if exponent == 0:
        return 1 % modulus
    half = power_mod(base, exponent // 2, modulus)
    return half * half * (base if exponent % 2 == 1 else 1) % modulus


def digit_sum(n: int) -> int:
    given(n >= 0)
    return 0 if n == 0 else n % 10 + digit_sum(n // 10)


def nim_sum(heaps: list[int]) -> int:
    return 0 if not heaps else heaps[0] ^ nim_sum(heaps[1:])


def collatz_steps(n: int, fuel: int) -> int:
    given(fuel >= 0)
    if n == 1 or fuel == 0:
        return 0
    return 1 + collatz_steps(n // 2 if n % 2 == 0 else 3 * n + 1, fuel - 1)


def rising(xs: list[int]) -> bool:
    return all(xs[i] <= xs[i + 1] for i in range(len(xs) - 1))


def natural(n: int) -> bool:
    return n >= 0


def less_a_square(n: int) -> list[int]:
    return [n - k * k for k in range(1, isqrt(n) + 1)]


def two_heaps(p: tuple[int, int]) -> bool:
    return p[0] >= 0 and p[1] >= 0


def euclid_moves(p: tuple[int, int]) -> list[tuple[int, int]]:
    a, b = min(p), max(p)
    return [] if a == 0 else [(a, b - k * a) for k in range(1, b // a + 1)]


squares = Game(less_a_square, valid=natural)
euclid = Game(euclid_moves, valid=two_heaps)


@claim(expect="refuted")
def fermat_test(n: int):
    """The converse of Fermat's little theorem."""
    given(n > 2, power_mod(2, n - 1, n) == 1)
    show(prime(n))


@claim(expect="refuted")
def fermat_numbers(n: int):
    """The bound n <= 4 is dropped."""
    given(n >= 0)
    show(prime(2 ** (2**n) + 1))


@claim(expect="refuted")
def prime_and_twice_a_square(n: int):
    """The bound n < 5777 is dropped."""
    given(n > 1, n % 2 == 1)
    show(any(prime(n - 2 * k * k) for k in range(isqrt(n // 2) + 1)))


@claim(expect="refuted")
def prime_and_a_power_of_two(n: int):
    """The bound n < 127 is dropped."""
    given(n > 1, n % 2 == 1)
    show(any(prime(n - 2**k) for k in range(30)))


@claim(expect="refuted")
def fibonacci_primes(p: int):
    """The converse of: a prime Fibonacci number after 3 has a prime index."""
    given(p > 2, prime(p))
    show(prime(fib(p)))


@claim(expect="refuted")
def digits_and_27(n: int):
    """27 for 9."""
    given(n >= 0, digit_sum(n) % 27 == 0)
    show(n % 27 == 0)


@claim(expect="refuted")
def stamps(n: int):
    """119 for 120."""
    given(n >= 119)
    show(any(n == 11 * a + 13 * b for a in integers for b in integers if a >= 0 and b >= 0))


@claim(expect="refuted")
def hypotenuse(a: int, b: int, c: int):
    """Said of the hypotenuse, not of some side."""
    given(0 < a < b, c > 0, a * a + b * b == c * c)
    show(c % 5 == 0)


@claim(expect="refuted")
def two_cubes(a: int, b: int, c: int, d: int):
    """The bound 1729 on the sum is dropped."""
    given(1 <= a <= b, 1 <= c <= d, a**3 + b**3 == c**3 + d**3)
    show(a == c)


@claim(expect="refuted")
def three_squares(n: int):
    """The factor 4 ** k is forgotten."""
    given(n >= 0, n % 8 != 7)
    show(
        any(
            isqrt(n - a * a - b * b) ** 2 == n - a * a - b * b
            for a in range(isqrt(n) + 1)
            for b in range(isqrt(n - a * a) + 1)
        )
    )


@claim(expect="refuted")
def collatz_is_quick(n: int):
    """The bound on n is dropped."""
    given(n >= 1)
    show(collatz_steps(n, 300) < 200)


@claim(expect="refuted")
def coprime_factors(a: int, b: int, n: int):
    """The factors need to be coprime, not just different."""
    given(1 < a < b, b % a != 0, divides(a, n), divides(b, n))
    show(divides(a * b, n))


@claim(expect="refuted")
def square_divides(a: int, n: int):
    """a must be free of squares."""
    given(a > 0, divides(a, n * n))
    show(divides(a, n))


@claim(expect="refuted")
def even_product(a: int, b: int):
    """`and` for `or`."""
    given(even(a * b))
    show(even(a) and even(b))


@claim(expect="refuted")
def bezout(a: int, b: int):
    """Different, for coprime."""
    given(1 < a < b)
    show(any(a * x + b * y == 1 for x in integers for y in integers))


@claim(expect="refuted")
def one_inverse_for_all():
    """The quantifiers are swapped."""
    show(any(all(x + y == 0 for x in integers) for y in integers))


@claim(expect="refuted")
def long_run_of_primes():
    """The bound n < 80 is dropped, and 80 to 100 are passed over."""
    show(all(prime(n * n - 79 * n + 1601) for n in integers if 0 <= n < 80 or n > 100))


@claim(expect="refuted")
def halves(n: int):
    """Integers for reals."""
    show(any(2 * x == n for x in integers))


@claim(expect="refuted")
def square_roots(y: Real):
    """y >= 0 is dropped."""
    show(any(x * x == y for x in reals))


@claim(expect="refuted")
def roots_of_a_quadratic(x: Real):
    """The second root is forgotten."""
    given(x * x - 4 * x - 3 == 0)
    show(x == 2 + sqrt(7))


@claim(expect="refuted")
def cube_root_of_five(x: Real):
    """1.71 for 1.70."""
    given(x**3 == 5)
    show(100 * x > 171)


@claim(expect="refuted")
def sum_of_irrationals(x: Real, y: Real):
    """One of them should be rational."""
    given(x > 0, y > 0, not rational(x), not rational(y))
    show(not rational(x + y))


@claim(expect="refuted")
def bernoulli(x: Real, n: int):
    """x >= -3 for x >= -1."""
    given(x >= -3, n >= 0)
    show((1 + x) ** n >= 1 + n * x)


@claim(expect="refuted")
def means(a: Real, b: Real, c: Real):
    """The numbers need not be positive."""
    given(a * b * c == 1)
    show(a + b + c >= 3)


@claim(expect="refuted")
def harmonic_sums(n: int):
    """The bound on n is dropped."""
    given(n >= 1)
    show(sum(1 / k for k in range(1, n + 1)) < 5)


@claim(expect="refuted")
def powers_outgrow(n: int):
    """58 for 59."""
    given(n >= 58)
    show(2**n > n**10)


@claim(expect="refuted")
def monotone_triple(xs: list[int]):
    """Equal items are allowed, and the triple is still strict."""
    given(len(xs) >= 10, all(xs[i] != xs[i + 1] for i in range(len(xs) - 1)))
    show(
        any(
            xs[i] < xs[j] < xs[k] or xs[i] > xs[j] > xs[k]
            for k in range(len(xs))
            for j in range(k)
            for i in range(j)
        )
    )


@claim(expect="refuted")
def pigeonholes(xs: list[int]):
    """12 pigeons for 13."""
    given(len(xs) == 12, all(1 <= x <= 12 for x in xs))
    show(any(xs[i] == xs[j] for j in range(12) for i in range(j)))


@claim(expect="refuted")
def zero_sum_block(xs: list[int]):
    """Six numbers for seven."""
    given(len(xs) >= 6)
    show(any(sum(xs[i:j]) % 7 == 0 for j in range(len(xs) + 1) for i in range(j)))


@claim(expect="refuted")
def chebyshev(xs: list[int], ys: list[int]):
    """Only one list is sorted."""
    given(len(xs) == len(ys), len(xs) >= 5, rising(xs))
    show(len(xs) * sum(xs[i] * ys[i] for i in range(len(xs))) >= sum(xs) * sum(ys))


@claim(expect="refuted")
def involutions(p: list[int]):
    """The permutation need not undo itself."""
    given(len(p) >= 7, len(p) % 2 == 1, sorted(p) == list(range(len(p))))
    show(any(p[i] == i for i in range(len(p))))


@claim(expect="refuted")
def transitive_closure(pairs: list[tuple[int, int]]):
    """Symmetric, for transitive."""
    given(all(a != b and (b, a) in pairs for a, b in pairs))
    show(all(a == d or (a, d) in pairs for a, b in pairs for c, d in pairs if b == c))


@claim(expect="refuted")
def ramsey(m: list[list[bool]]):
    """Five people for six."""
    given(len(m) == 5, all(len(row) == 5 for row in m))
    show(any(m[i][j] == m[j][k] == m[i][k] for k in range(5) for j in range(k) for i in range(j)))


@claim(expect="refuted")
def wythoff_by_a_fraction(k: int):
    """1.618 for the golden ratio."""
    given(k >= 0)
    show(wythoff.losing((1618 * k // 1000, 1618 * k // 1000 + k)))


@claim(expect="refuted")
def kayles_period(n: int):
    """70 for 71."""
    given(n >= 70)
    show(kayles.grundy([n + 12]) == kayles.grundy([n]))


@claim(expect="refuted")
def period_of_a_subtraction_game(n: int):
    """The period is 22, not 11."""
    given(n >= 30)
    show(subtraction.losing((n + 11, [2, 5, 7])) == subtraction.losing((n, [2, 5, 7])))


@claim(expect="refuted")
def lost_by_last_digit(n: int):
    """The bound on n is dropped."""
    given(n >= 0, squares.losing(n))
    show(n % 10 != 6)


@claim(expect="refuted")
def euclid_by_a_fraction(a: int, b: int):
    """8/5 for the golden ratio."""
    given(0 < a < b)
    show(euclid.losing((a, b)) == (5 * b <= 8 * a))


@claim(expect="refuted")
def winning_moves_in_nim(heaps: list[int]):
    """The bound of four heaps is dropped."""
    given(all(h >= 0 for h in heaps), nim_sum(heaps) != 0)
    show(len(nim.winning_moves(heaps)) <= 3)


@claim(expect="refuted")
def three_row_chomp(a: int, b: int, c: int):
    """Said of a top row of any length, where it holds of a short one."""
    given(a >= b >= c >= 1, chomp.losing([a, b, c]), gcd(a, b) > 0)
    show(a <= b + c + 1, a - b <= 6)
