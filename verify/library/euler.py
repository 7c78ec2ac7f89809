"""The numbers that have an inverse modulo m: Euler's theorem."""

from math import gcd, prod

from verify import claim, decreases, given, pick, show
from verify.library.congruences import (
    congruences_multiply,
)
from verify.library.coprime import coprime_factor_cancels, coprime_to_product
from verify.library.lists import removed
from verify.library.pigeonhole import all_different
from verify.library.products import factor_comes_out


def totient(m: int) -> int:
    """Euler's function: how many of the numbers from 1 to m are coprime to m."""
    return sum(1 for k in range(1, m + 1) if gcd(k, m) == 1)


def _units(m: int, end: int) -> list[int]:
    decreases(end)
    if end < 1:
        return []
    return _units(m, end - 1) + [end] if gcd(end, m) == 1 else _units(m, end - 1)


@claim
def _units_are_listed(m: int, end: int, x: int) -> None:
    """The list has just the numbers that are coprime to m."""
    show((x in _units(m, end)) == (1 <= x <= end and gcd(x, m) == 1))
    decreases(end)
    if end >= 1:
        assert (x in _units(m, end)) == (x in _units(m, end - 1) or (x == end and gcd(end, m) == 1))
        _units_are_listed(m, end - 1, x)


@claim
def _units_are_counted(m: int, end: int) -> None:
    """The list has each of them once."""
    show(
        all_different(_units(m, end)),
        len(_units(m, end)) == sum(1 for k in range(1, end + 1) if gcd(k, m) == 1),
    )
    decreases(end)
    if end >= 1:
        _units_are_counted(m, end - 1)
        if gcd(end, m) == 1:
            _units_are_listed(m, end - 1, end)
            _new_item_differs(_units(m, end - 1), end, _units(m, end))
        else:
            assert _units(m, end) == _units(m, end - 1)


@claim(check=[([1], 2, [1, 2])])
def _new_item_differs(xs: list[int], x: int, longer: list[int]) -> None:
    """A new value makes no repeat."""
    given(all_different(xs), x not in xs, longer == xs + [x])
    show(all_different(longer), len(longer) == len(xs) + 1)


@claim
def _product_is_unit(m: int, end: int) -> None:
    """A product of units is a unit."""
    show(gcd(m, prod(_units(m, end))) == 1)
    decreases(end)
    if end < 1:
        assert prod(_units(m, end)) == 1
    else:
        _product_is_unit(m, end - 1)
        if gcd(end, m) == 1:
            assert _units(m, end)[:-1] == _units(m, end - 1)
            assert prod(_units(m, end)) == prod(_units(m, end - 1)) * end
            coprime_to_product(m, prod(_units(m, end - 1)), end)
        else:
            assert _units(m, end) == _units(m, end - 1)


@claim
def _same_factors(xs: list[int], ys: list[int]) -> None:
    """Different numbers that are all in a list of their length have its product."""
    given(len(xs) == len(ys), all_different(xs), all(x in ys for x in xs))
    show(prod(xs) == prod(ys))
    decreases(len(xs))
    if len(xs) > 0:
        j = pick(j for j in range(len(ys)) if ys[j] == xs[-1])
        for i in range(len(xs) - 1):
            k = pick(k for k in range(len(ys)) if ys[k] == xs[i])
            assert removed(ys, j)[k if k < j else k - 1] == xs[i]
            assert xs[i] in removed(ys, j)
        _same_factors(xs[:-1], removed(ys, j))
        factor_comes_out(ys, j)


@claim
def _product_scales(a: int, xs: list[int], m: int) -> None:
    """Multiplying each factor by a multiplies the product by a power of a."""
    given(m >= 1)
    show(prod([a * x % m for x in xs]) % m == prod(xs) * a ** len(xs) % m)
    decreases(len(xs))
    if len(xs) > 0:
        scaled, rest = [a * x % m for x in xs[:-1]], prod(xs[:-1]) * a ** (len(xs) - 1)
        assert [a * x % m for x in xs][:-1] == scaled
        assert prod([a * x % m for x in xs]) == prod(scaled) * (a * xs[-1] % m)
        assert prod(xs) == prod(xs[:-1]) * xs[-1] and a ** len(xs) == a * a ** (len(xs) - 1)
        assert prod(xs) * a ** len(xs) == rest * (a * xs[-1])
        _product_scales(a, xs[:-1], m)
        congruences_multiply(prod(scaled), rest, a * xs[-1] % m, a * xs[-1], m)
    else:
        assert prod([a * x % m for x in xs]) == 1 and prod(xs) * a ** len(xs) == 1


@claim
def _unit_is_scaled(a: int, x: int, m: int) -> None:
    """A unit times a unit is in the list."""
    given(m >= 2, gcd(a, m) == 1, x in _units(m, m))
    show(1 <= x < m, a * x % m in _units(m, m))
    _units_are_listed(m, m, x)
    assert x != m
    coprime_to_product(m, a, x)
    assert gcd(a * x % m, m) == 1
    assert a * x % m != 0
    _units_are_listed(m, m, a * x % m)


@claim
def _scaling_permutes(a: int, m: int) -> None:
    """Multiplying by a unit only rearranges the units."""
    given(m >= 2, gcd(a, m) == 1)
    show(prod([a * x % m for x in _units(m, m)]) == prod(_units(m, m)))
    units = _units(m, m)
    _units_are_counted(m, m)
    for j in range(len(units)):
        _unit_is_scaled(a, units[j], m)
        for i in range(j):
            _unit_is_scaled(a, units[i], m)
            if a * units[i] % m == a * units[j] % m:
                coprime_factor_cancels(a, units[i], units[j], m)
            assert a * units[i] % m != a * units[j] % m
        assert a * units[j] % m in units and all(
            a * units[i] % m != a * units[j] % m for i in range(j)
        )
    _same_factors([a * x % m for x in units], units)


@claim
def eulers_theorem(a: int, m: int) -> None:
    """Euler's theorem: a unit to the power of the totient is 1."""
    given(m >= 2, gcd(a, m) == 1)
    show(a ** totient(m) % m == 1)
    units = _units(m, m)
    _units_are_counted(m, m)
    assert totient(m) == len(units)
    _scaling_permutes(a, m)
    _product_scales(a, units, m)
    _product_is_unit(m, m)
    coprime_factor_cancels(prod(units), a ** len(units), 1, m)
