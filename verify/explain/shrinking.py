"""Making a failing case smaller, one change at a time, for as long as it still fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice
from typing import TypeAlias

from verify.engines.evaluate.cases import Case, size
from verify.language.types import BOOL, ListType, TupleType, Type, has_reals
from verify.language.values import Value

_Path: TypeAlias = tuple[int, ...]  # the indices that lead to a part of a case

_ATTEMPTS = 3_000
_ATTEMPTS_WITH_REALS = 100  # exact arithmetic is slow, and its work is not counted
_PARTS = 300_000  # of a case, summed over all attempts, so that a long list gets fewer
_SMALL = 16
_PAIRS = 20


class GiveUp(Exception):
    """Ends the search, with the smallest case so far."""


def shrink(
    case: Case, types: Sequence[Type], fails: Callable[[Case], bool], hints: Iterable[int] = ()
) -> Case:
    """A case that `fails`, and is no larger. `hints` are numbers on which failing may turn."""
    shrinker = _Shrinker(case, TupleType(tuple(types)), fails, hints)
    with suppress(GiveUp):
        shrinker.run()
    return shrinker.best


class _Shrinker:
    def __init__(
        self, case: Case, type_: Type, fails: Callable[[Case], bool], hints: Iterable[int]
    ) -> None:
        self.best, self._type, self._fails = case, type_, fails
        self._hints = sorted({abs(hint) for hint in hints if abs(hint) > _SMALL})[:_SMALL]
        self._left = _ATTEMPTS_WITH_REALS if has_reals(type_) else _ATTEMPTS
        self._left = min(self._left, _PARTS // len(list(_parts(case, type_))))
        self._size = size(case)

    def run(self) -> None:
        before = None
        while before != self.best:
            before = self.best
            for path in self._paths(lambda _, type_: isinstance(type_, ListType)):
                self._shorten(path)
            for path in self._paths(lambda _, type_: type_ == BOOL):
                self._try(_put(self.best, path, False))
            for path in self._paths(lambda value, _: isinstance(value, Fraction)):
                self._round(path)
            whole = self._paths(lambda value, type_: type_ != BOOL and isinstance(value, int))
            for path in whole:
                self._lower(path)
            # `given` may tie numbers together, so that none can move alone.
            for paths in [*islice(combinations(whole, 2), _PAIRS), whole][
                : len(whole[1:]) * _PAIRS
            ]:
                self._lower_together(paths)

    def _paths(self, wanted: Callable[[Value, Type], bool]) -> list[_Path]:
        return [path for path, *part in _parts(self.best, self._type) if wanted(*part)]

    def _try(self, case: Case) -> bool:
        if self._left <= 0:
            raise GiveUp
        self._left -= 1
        if (smaller := size(case)) < self._size and self._fails(case):
            self.best, self._size = case, smaller
            return True
        return False

    def _shorten(self, path: _Path) -> None:
        try:
            length = len(_get(self.best, path))
        except IndexError:  # it was in a list that has just been shortened
            return
        for cut in _halvings(length):
            start = 0
            while start + cut <= len(items := _get(self.best, path)):
                shorter = _put(self.best, path, items[:start] + items[start + cut :])
                # A parameter may be the list's length, or an index into it.
                counts = [(i,) for i, n in enumerate(shorter) if type(n) is int and n >= cut]
                options = [shorter, *(_towards_zero(shorter, [count], cut) for count in counts)]
                if not any(map(self._try, options)):
                    start += cut

    def _round(self, path: _Path) -> None:
        number = _get(self.best, path)
        simpler = [int(number), int(number) + (1 if number > 0 else -1)]
        simpler += [number.limit_denominator(most) for most in (2, 10, 100)]
        any(self._try(_put(self.best, path, value)) for value in simpler)

    def _lower(self, path: _Path) -> None:
        number = _get(self.best, path)
        targets = {*range(_SMALL), abs(number)}
        targets.update(n for h in self._hints for n in (h - 1, h, h + 1, abs(number) % h))
        for target in sorted(n for n in targets if n <= abs(number)):
            signed = [target, -target] if number < 0 else [target]
            if any(self._try(_put(self.best, path, n)) for n in signed):
                break
        if abs(_get(self.best, path)) > _SMALL:
            self._lower_together([path])

    def _lower_together(self, paths: Sequence[_Path]) -> None:
        def room() -> int:
            return min(abs(int(_get(self.best, path))) for path in paths)

        while paths[1:] and room() and self._try(_halved(self.best, paths)):
            pass
        # Each stride keeps a remainder, on which the failure may depend.
        for stride in [*range(1, _SMALL + 1), *self._hints]:
            steps = stride
            while steps <= room() and self._try(_towards_zero(self.best, paths, steps)):
                steps *= 2
            while steps > stride:
                steps //= 2
                if steps <= room():
                    self._try(_towards_zero(self.best, paths, steps))


def _halvings(number: int) -> Iterator[int]:
    while number:
        yield number
        number //= 2


def _parts(value: Value, type_: Type, path: _Path = ()) -> Iterator[tuple[_Path, Value, Type]]:
    yield path, value, type_
    if isinstance(type_, TupleType | ListType):
        for i, item in enumerate(value):
            item_type = type_.element if isinstance(type_, ListType) else type_.items[i]
            yield from _parts(item, item_type, (*path, i))


def _get(value: Value, path: _Path) -> Value:
    return _get(value[path[0]], path[1:]) if path else value


def _put(value: Value, path: _Path, new: Value) -> Value:
    if not path:
        return new
    i = path[0]
    return (*value[:i], _put(value[i], path[1:], new), *value[i + 1 :])


def _changed(value: Value, paths: set[_Path], change: Callable[[int], int], at: _Path) -> Value:
    if isinstance(value, tuple):
        return tuple(_changed(item, paths, change, (*at, i)) for i, item in enumerate(value))
    return change(value) if at in paths else value


def _towards_zero(case: Case, paths: Sequence[_Path], steps: int) -> Value:
    return _changed(case, set(paths), lambda n: n - steps if n > 0 else n + steps, ())


def _halved(case: Case, paths: Sequence[_Path]) -> Value:
    return _changed(case, set(paths), lambda n: n // 2, ())
