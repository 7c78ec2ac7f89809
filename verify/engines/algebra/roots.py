"""The real roots of a polynomial, where real radicals can write them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import comb, gcd

from verify.engines.algebra import numbers
from verify.engines.algebra.numbers import Real
from verify.language.values import OutOfBudget, Root, Undecided, Value


def exact(models: Iterable[tuple[Value, ...]]) -> tuple[tuple[Value, ...], ...]:
    """A solver's models with a number for each `Root`. One that has no such number is left out."""
    found = []
    for model in models:
        with suppress(Undecided, OutOfBudget):
            found.append(_exact(model))
    return tuple(found)


def _exact(value: Value) -> Value:
    if isinstance(value, Root):
        return real_roots(list(map(Fraction, value.coefficients)))[value.index]
    return tuple(map(_exact, value)) if isinstance(value, tuple) else value


def real_roots(coefficients: Sequence[Fraction]) -> list[Real]:
    """In rising order, for a polynomial without repeated roots. The constant term comes first."""
    degree = len(coefficients) - 1
    monic = [c / coefficients[-1] for c in coefficients]
    if degree == 1:
        return [-monic[0]]
    if (stride := gcd(*(i for i, c in enumerate(monic) if c))) > 1:
        return sorted(x for power in real_roots(monic[::stride]) for x in _radicals(power, stride))
    if shift := -monic[-2] / degree:  # moving the origin there removes the second highest term
        moved = [Fraction()] * len(monic)
        for j, coefficient in enumerate(monic):
            for i in range(j + 1):
                moved[i] += coefficient * comb(j, i) * shift ** (j - i)
        return [root + shift for root in real_roots(moved)]
    if degree == 3 and (discriminant := monic[0] ** 2 / 4 + monic[1] ** 3 / 27) > 0:
        half, root = -monic[0] / 2, numbers.sqrt(discriminant)
        return [_radicals(half + root, 3)[0] + _radicals(half - root, 3)[0]]  # Cardano
    raise Undecided("the roots cannot be written with real radicals")


def _radicals(power: Real, index: int) -> list[Real]:
    if power == 0:
        return [0]
    root = numbers.power(abs(power), Fraction(1, index))
    if index % 2:
        return [root if power > 0 else -root]
    return [-root, root] if power > 0 else []
