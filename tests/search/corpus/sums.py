"""True statements about numbers and lists, none with a proof."""

from verify import Real, claim, given, rational, show, sqrt


def fib(n: int) -> int:
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def factorial(n: int) -> int:
    return 1 if n == 0 else n * factorial(n - 1)


def total(n: int, acc: int) -> int:
    return acc if n <= 0 else total(n - 1, acc + n)


def digit_sum(n: int) -> int:
    return n if n < 10 else n % 10 + digit_sum(n // 10)


def choose(n: int, k: int) -> int:
    return 0 if k < 0 or k > n else 1 if n == 0 else choose(n - 1, k - 1) + choose(n - 1, k)


@claim
def fibonacci_sum(n: int):
    given(n >= 0)
    show(sum(fib(i) for i in range(n + 1)) == fib(n + 2) - 1)


@claim
def factorial_overtakes(n: int):
    given(n >= 4)
    show(factorial(n) > 2**n)


@claim
def casting_out_nines(n: int):
    given(n >= 0)
    show(digit_sum(n) % 9 == n % 9)


@claim
def geometric(x: Real, n: int):
    given(n >= 0, x != 0)
    show((1 - x) * sum(x**i for i in range(n)) == 1 - x**n)


@claim
def even_items(xs: list[int]):
    given(all(x % 2 == 0 for x in xs))
    show(sum(xs) % 2 == 0)


@claim
def accumulated(n: int):
    given(n >= 0)
    show(2 * total(n, 0) == n * (n + 1))


@claim
def pairs(n: int):
    given(n >= 0)
    show(choose(n, 2) == n * (n - 1) // 2)


@claim
def inverse_squares(n: int):
    given(n >= 1)
    show(sum(1 / (i * i) for i in range(1, n + 1)) < 2)


@claim
def stamps(n: int):
    given(n >= 8)
    show(any(3 * a + 5 * b == n for a in range(n) for b in range(n)))


@claim
def shifted_root(x: Real):
    given(rational(x))
    show(not rational(x + sqrt(5)))


@claim
def no_square_triples(p: int, q: int):
    given(p >= 1, q >= 1)
    show(p * p != 3 * q * q)
