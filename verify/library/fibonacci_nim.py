"""Fibonacci Nim, where a player may take at most twice what the other just took."""

from verify import claim, decreases, given, show
from verify.library.fibonacci import fib
from verify.library.games import Pair, fibonacci_nim
from verify.library.zeckendorf import (
    fib_index,
    fib_index_brackets,
    least_term,
    least_term_is_at_most,
    next_term_is_over_twice,
    smaller_take_leaves_small_term,
)


@claim(check=((n, most) for n in range(12) for most in range(12)))
def whinihan(p: Pair) -> None:
    """Whinihan's theorem: a player wins who may take the least term of the Zeckendorf sum."""
    given(fibonacci_nim.valid(p))
    show(fibonacci_nim.winning(p) == (p[0] >= 1 and least_term(p[0]) <= p[1]))
    decreases(p[0])
    n, most = p
    if n >= 1 and least_term(n) <= most:
        least_term_is_at_most(n)
        if least_term(n) < n:
            next_term_is_over_twice(n)
        whinihan(fibonacci_nim.play(p, least_term(n)))
        assert fibonacci_nim.winning(p)
    else:
        for take in fibonacci_nim.moves(p):
            smaller_take_leaves_small_term(n, take)
            whinihan(fibonacci_nim.play(p, take))
            assert fibonacci_nim.winning(fibonacci_nim.play(p, take))
        assert fibonacci_nim.losing(p)


@claim
def fibonacci_heaps_lose(n: int) -> None:
    """If the first move may not take everything, the Fibonacci numbers are the lost heaps."""
    given(n >= 1)
    show(fibonacci_nim.losing((n, n - 1)) == (fib(fib_index(n)) == n))
    fib_index_brackets(n)
    least_term_is_at_most(n)
    whinihan((n, n - 1))
