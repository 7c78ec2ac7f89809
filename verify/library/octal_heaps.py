"""Octal games on several heaps, and Kayles among them."""

from collections.abc import Callable

from verify import claim, decreases, given, pick, show
from verify.library.bits import xor_all, xor_all_of_few
from verify.library.games import kayles
from verify.library.grundy import grundy_zero_loses
from verify.library.heap_values import (
    Split,
    heap_value,
    heap_value_is_natural,
    smaller_value_has_a_split,
    split_changes_value,
    splits_of,
)
from verify.library.heaps import split_heaps
from verify.library.octal import (
    octal_split_changes_value,
    octal_splits,
    octal_value,
    octal_value_is_natural,
    smaller_octal_value_has_a_split,
)


def are_among(splits: list[Split], others: list[Split]) -> bool:
    """Whether each split is one of the others, either way round."""
    return all((a, b) in others or (b, a) in others for a, b in splits)


def has_code(splits: Callable[[int], list[Split]], code: list[int], n: int) -> bool:
    """Whether a heap splits as an octal code says."""
    ours, theirs = splits_of(splits, n), octal_splits(code, n)
    return are_among(ours, theirs) and are_among(theirs, ours)


def _agree_below(splits: Callable[[int], list[Split]], code: list[int], n: int) -> bool:
    return all(heap_value(splits, m) == octal_value(code, m) for m in range(n))


@claim
def _not_above(splits: Callable[[int], list[Split]], code: list[int], n: int) -> None:
    """Fewer splits give no larger a value."""
    given(n >= 0, _agree_below(splits, code, n))
    given(are_among(splits_of(splits, n), octal_splits(code, n)))
    show(heap_value(splits, n) <= octal_value(code, n))
    value = octal_value(code, n)
    if value < heap_value(splits, n):
        octal_value_is_natural(code, n)
        smaller_value_has_a_split(splits, n, value)
        a, b = pick(
            (a, b)
            for a, b in splits_of(splits, n)
            if heap_value(splits, a) ^ heap_value(splits, b) == value
        )
        assert octal_value(code, a) ^ octal_value(code, b) == value
        if (a, b) in octal_splits(code, n):
            octal_split_changes_value(code, n, a, b)
        else:
            octal_split_changes_value(code, n, b, a)


@claim
def _not_below(splits: Callable[[int], list[Split]], code: list[int], n: int) -> None:
    """More splits give no smaller a value."""
    given(n >= 0, _agree_below(splits, code, n))
    given(are_among(octal_splits(code, n), splits_of(splits, n)))
    show(heap_value(splits, n) >= octal_value(code, n))
    value = heap_value(splits, n)
    if value < octal_value(code, n):
        heap_value_is_natural(splits, n)
        smaller_octal_value_has_a_split(code, n, value)
        a, b = pick(
            (a, b)
            for a, b in octal_splits(code, n)
            if octal_value(code, a) ^ octal_value(code, b) == value
        )
        assert heap_value(splits, a) ^ heap_value(splits, b) == value
        if (a, b) in splits_of(splits, n):
            split_changes_value(splits, n, a, b)
        else:
            split_changes_value(splits, n, b, a)


@claim
def heap_value_is_octal(splits: Callable[[int], list[Split]], code: list[int], n: int) -> None:
    """Heaps that split as an octal code says have the values of that code."""
    given(n >= 0, all(has_code(splits, code, m) for m in range(n + 1)))
    show(heap_value(splits, n) == octal_value(code, n))
    decreases(n)
    for m in range(n):
        heap_value_is_octal(splits, code, m)
        assert heap_value(splits, m) == octal_value(code, m)
    last = pick(m for m in range(n + 1) if m == n)
    assert has_code(splits, code, last)
    _not_above(splits, code, last)
    _not_below(splits, code, last)


def _throws(n: int) -> list[Split]:
    return [(left, n - pins - left) for pins in [1, 2] for left in range(n - pins + 1)]


def _throw(rows: list[int], i: int, n: int, left: int, right: int) -> tuple[int, int, int]:
    return i, left, n - left - right


@claim
def _row_value(n: int) -> None:
    """Kayles has the code 0.77."""
    given(n >= 0)
    show(heap_value(_throws, n) == octal_value([7, 7], n))
    for m in range(n + 1):
        assert has_code(_throws, [7, 7], m)
    heap_value_is_octal(_throws, [7, 7], n)


@claim
def kayles_value(rows: list[int]) -> None:
    """The Grundy value of Kayles is the xor of the values of its rows."""
    given(kayles.valid(rows))
    show(kayles.grundy(rows) == xor_all([octal_value([7, 7], n) for n in rows]))
    for n in rows:
        _row_value(n)
        assert heap_value(_throws, n) == octal_value([7, 7], n)
    assert [heap_value(_throws, n) for n in rows] == [octal_value([7, 7], n) for n in rows]
    _rows_add(rows)


@claim
def _rows_add(rows: list[int]) -> None:
    """The rows of Kayles are independent."""
    given(kayles.valid(rows))
    show(kayles.grundy(rows) == xor_all([heap_value(_throws, n) for n in rows]))
    split_heaps(kayles, _throws, _throw, rows)


@claim
def kayles_row_wins(n: int) -> None:
    """A single row is won, by leaving two equal ones."""
    given(n >= 1)
    show(kayles.winning([n]))
    half = (n - 1) // 2
    heap_value_is_natural(_throws, half)
    split_changes_value(_throws, n, half, half)
    _rows_add([n])
    xor_all_of_few(heap_value(_throws, n), 0, 0)
    grundy_zero_loses(kayles, [n])
