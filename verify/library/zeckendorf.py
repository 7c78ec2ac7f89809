"""Zeckendorf's theorem: each number is one sum of Fibonacci numbers with no two neighbours."""

from verify import claim, decreases, given, show
from verify.library.fibonacci import fib, fib_is_positive, fib_rises


def fib_index(n: int) -> int:
    """The index of the largest Fibonacci number that is at most n; that of 1 is 2."""
    given(n >= 1)
    if n == 1:
        return 2
    k = max(fib_index(n - 1), 2)
    return k + 1 if fib(k + 1) <= n else k


def zeckendorf(n: int) -> list[int]:
    """The indices of the greedy sum of Fibonacci numbers, largest first."""
    given(n >= 0)
    decreases(n)
    if n == 0:
        return []
    k = max(fib_index(n), 2)
    return [k] + zeckendorf(min(max(n - fib(k), 0), n - 1))


def least_term(n: int) -> int:
    """The smallest Fibonacci number in the greedy sum."""
    given(n >= 1)
    decreases(n)
    largest = fib(max(fib_index(n), 2))
    return least_term(n - largest) if 1 <= largest < n else n


def is_sparse(indices: list[int]) -> bool:
    """Whether indices fall by at least 2 each time, and stay at 2 or above."""
    apart = all(indices[i] >= indices[i + 1] + 2 for i in range(len(indices) - 1))
    return apart and all(k >= 2 for k in indices)


def fib_total(indices: list[int]) -> int:
    """The sum of the Fibonacci numbers at these indices."""
    given(all(k >= 0 for k in indices))
    return 0 if len(indices) == 0 else fib(indices[0]) + fib_total(indices[1:])


@claim
def fib_index_brackets(n: int) -> None:
    """Every positive number lies between two neighbouring Fibonacci numbers."""
    given(n >= 1)
    show(fib_index(n) >= 2, fib(fib_index(n)) <= n < fib(fib_index(n) + 1))
    decreases(n)
    if n > 1:
        fib_index_brackets(n - 1)
        k = fib_index(n - 1)
        fib_rises(k + 1, k + 2)
        assert fib_index(n) == (k + 1 if fib(k + 1) <= n else k)
    else:
        assert fib_index(n) == 2 and fib(2) == 1 and fib(3) == 2


@claim
def fib_index_is_determined(n: int, k: int) -> None:
    """Only one pair of neighbours has a number between them."""
    given(k >= 2, n >= 1, fib(k) <= n < fib(k + 1))
    show(fib_index(n) == k)
    fib_index_brackets(n)
    if fib_index(n) < k:
        fib_rises(fib_index(n) + 1, k)
    elif fib_index(n) > k:
        fib_rises(k + 1, fib_index(n))


@claim
def _greedy_step(n: int) -> None:
    """The greedy sum starts with the largest term, and cannot go on with its neighbour."""
    given(n >= 1)
    show(
        fib_index(n) >= 2,
        1 <= fib(fib_index(n)) <= n,
        zeckendorf(n) == [fib_index(n)] + zeckendorf(n - fib(fib_index(n))),
        n == fib(fib_index(n)) or fib_index(n - fib(fib_index(n))) <= fib_index(n) - 2,
    )
    k = fib_index(n)
    fib_index_brackets(n)
    fib_is_positive(k)
    rest = n - fib(k)
    assert rest < fib(k - 1)
    if rest >= 1:
        fib_index_brackets(rest)
        if fib_index(rest) >= k - 1:
            fib_rises(k - 1, fib_index(rest))


@claim
def zeckendorf_exists(n: int) -> None:
    """The greedy sum has no two neighbours, and adds up to the number."""
    given(n >= 0)
    show(
        is_sparse(zeckendorf(n)),
        fib_total(zeckendorf(n)) == n,
        zeckendorf(n)[:1] == ([] if n == 0 else [fib_index(n)]),
    )
    decreases(n)
    if n == 0:
        assert zeckendorf(n) == []
    else:
        _greedy_step(n)
        rest = n - fib(fib_index(n))
        zeckendorf_exists(rest)
        _sparse_grows(fib_index(n), zeckendorf(rest), zeckendorf(n))


@claim(check=[(4, [2], [4, 2])])
def _sparse_grows(k: int, rest: list[int], whole: list[int]) -> None:
    """A term that is far enough above the others may be put first."""
    given(k >= 2, is_sparse(rest), len(rest) == 0 or rest[0] <= k - 2, whole == [k] + rest)
    show(is_sparse(whole), fib_total(whole) == fib(k) + fib_total(rest), whole[:1] == [k])
    assert whole[1:] == rest
    assert is_sparse(whole)


@claim
def sparse_sum_is_bracketed(indices: list[int]) -> None:
    """A sum with no two neighbours falls short of the next Fibonacci number."""
    given(len(indices) >= 1, is_sparse(indices))
    show(1 <= fib(indices[0]) <= fib_total(indices) < fib(indices[0] + 1))
    decreases(len(indices))
    k, rest = indices[0], indices[1:]
    fib_is_positive(k)
    fib_is_positive(k - 1)
    assert fib(k + 1) == fib(k) + fib(k - 1)
    assert fib_total(indices) == fib(k) + fib_total(rest)
    if len(rest) >= 1:
        sparse_sum_is_bracketed(rest)
        fib_rises(rest[0] + 1, k - 1)
    else:
        assert fib_total(rest) == 0


@claim
def zeckendorf_is_unique(indices: list[int]) -> None:
    """A sum with no two neighbours is the greedy one."""
    given(is_sparse(indices))
    show(fib_total(indices) >= 0, zeckendorf(fib_total(indices)) == indices)
    decreases(len(indices))
    n = fib_total(indices)
    if len(indices) == 0:
        assert n == 0
    else:
        k, rest = indices[0], indices[1:]
        assert n == fib(k) + fib_total(rest)
        sparse_sum_is_bracketed(indices)
        fib_index_is_determined(n, k)
        zeckendorf_is_unique(rest)
        _greedy_step(n)
        assert zeckendorf(n) == [k] + rest


@claim
def least_term_is_at_most(n: int) -> None:
    """The least term is the whole number only for a Fibonacci number."""
    given(n >= 1)
    show(1 <= least_term(n) <= n, (least_term(n) == n) == (fib(fib_index(n)) == n))
    decreases(n)
    _greedy_step(n)
    if fib(fib_index(n)) < n:
        least_term_is_at_most(n - fib(fib_index(n)))


@claim
def _least_term_steps(n: int, k: int) -> None:
    """The least term is that of what the largest one leaves."""
    given(k >= 2, n >= 1, fib(k) <= n < fib(k + 1))
    show(least_term(n) == (n if n == fib(k) else least_term(n - fib(k))))
    fib_is_positive(k)
    fib_index_is_determined(n, k)


@claim
def next_term_is_over_twice(n: int) -> None:
    """The second least term is more than twice the least."""
    given(n >= 1, least_term(n) < n)
    show(least_term(n - least_term(n)) > 2 * least_term(n))
    decreases(n)
    k, take = fib_index(n), least_term(n)
    rest = n - fib(k)
    fib_index_brackets(n)
    _greedy_step(n)
    _least_term_steps(n, k)
    least_term_is_at_most(rest)
    _least_term_steps(n - take, k)
    if take < rest:
        next_term_is_over_twice(rest)
    else:
        fib_index_brackets(rest)
        fib_rises(fib_index(rest), k - 2)
        fib_rises(k - 2, k - 1)
        assert fib(k) == fib(k - 1) + fib(k - 2)


@claim
def smaller_take_leaves_small_term(n: int, take: int) -> None:
    """Taking less than the least term leaves a term of at most twice what was taken."""
    given(n >= 1, 1 <= take < least_term(n))
    show(take < n, least_term(n - take) <= 2 * take)
    decreases(n)
    k = fib_index(n)
    fib_index_brackets(n)
    fib_is_positive(k)
    _least_term_steps(n, k)
    if fib(k) < n:
        least_term_is_at_most(n - fib(k))
        _least_term_steps(n - take, k)
        smaller_take_leaves_small_term(n - fib(k), take)
    else:
        assert k >= 3 and n == fib(k - 1) + fib(k - 2)
        assert fib(k - 1) == fib(k - 2) + (fib(k - 3) if k > 3 else 0)
        fib_rises(k - 3, k - 2)
        fib_is_positive(k - 1)
        if take < fib(k - 2):
            assert k >= 5
            fib_rises(k - 2, k - 1)
            _least_term_steps(n - take, k - 1)
            _least_term_steps(fib(k - 2), k - 2)
            smaller_take_leaves_small_term(fib(k - 2), take)
        else:
            least_term_is_at_most(n - take)
