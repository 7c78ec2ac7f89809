"""What `itertools` and `functools.reduce` yield, written for plain lists."""

from collections.abc import Callable
from typing import Any, TypeVar

from verify import decreases, given

T = TypeVar("T")


def product(columns: list[list[T]]) -> list[list[T]]:
    """`product(*columns)`."""
    decreases(len(columns))
    return [[x] + rest for x in columns[0] for rest in product(columns[1:])] if columns else [[]]


def power(columns: list[list[T]], repeat: int) -> list[list[T]]:
    """`product(*columns, repeat=repeat)`."""
    given(repeat >= 0)
    return product(columns * repeat)


def permutations(xs: list[T], r: int) -> list[list[T]]:
    """`permutations(xs, r)`."""
    given(r >= 0)
    decreases(r)
    if r == 0:
        return [[]]
    return [
        [x] + rest for i, x in enumerate(xs) for rest in permutations(xs[:i] + xs[i + 1 :], r - 1)
    ]


def combinations(xs: list[T], r: int) -> list[list[T]]:
    """`combinations(xs, r)`."""
    given(r >= 0)
    decreases(len(xs))
    if r == 0 or r > len(xs):
        return [[]] if r == 0 else []
    return [[xs[0]] + rest for rest in combinations(xs[1:], r - 1)] + combinations(xs[1:], r)


def combinations_with_replacement(xs: list[T], r: int) -> list[list[T]]:
    """`combinations_with_replacement(xs, r)`."""
    given(r >= 0)
    decreases(r)
    if r == 0:
        return [[]]
    return [
        [x] + rest
        for i, x in enumerate(xs)
        for rest in combinations_with_replacement(xs[i:], r - 1)
    ]


def transposed(rows: list[list[T]]) -> list[list[T]]:
    """`zip(*rows)`."""
    return [[row[i] for row in rows] for i in range(min([len(row) for row in rows], default=0))]


def folded(function: Callable[..., Any], xs: Any, start: Any) -> Any:
    """`reduce(function, xs, start)`."""
    for x in xs:
        start = function(start, x)
    return start


def accumulated(function: Callable[..., Any], xs: Any, start: Any) -> Any:
    """`accumulate(xs, function, initial=start)`."""
    totals = [start]
    for x in xs:
        totals.append(function(totals[-1], x))
    return totals
