"""Ways through the loops that list a game's moves: all of them, or the one that a hint names.

A hint holds the index taken at each loop, and the side taken at each `+`. Following it runs the
author's own loops and filters for one turn each, so whatever comes out is a legal move.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from verify.engines.native.code.data import Items
from verify.engines.native.code.functions import NativeFunction
from verify.engines.native.code.ir import Operand

_OUTER_BITS = 5  # for each loop but the innermost, which has the rest


class Route:
    """Visits everything."""

    def __init__(self, r: NativeFunction) -> None:
        self.r = r
        self._taken: list[tuple[Operand, int]] = []

    @contextmanager
    def loop(self, items: Items, innermost: bool) -> Iterator[Operand]:
        r = self.r
        if items.bounded:  # any other loop might be endless, and must look up as it goes
            r.spend(items.length)
        with r.count(items.length) as index, r.temporaries(), self._taking(index, _OUTER_BITS):
            if not items.bounded:
                r.spend(1)
            yield index

    def part(self, index: int, bits: int) -> AbstractContextManager[None]:
        return self._taking(index, bits)

    def hint(self) -> Operand:
        """The hint that leads to the place where code is now being written."""
        hint: Operand = 0
        for index, bits in reversed(self._taken):
            hint = self.r.offset(index, hint, 1 << bits)
        return hint

    @contextmanager
    def _taking(self, index: Operand, bits: int) -> Iterator[None]:
        self._taken.append((index, bits))
        yield
        self._taken.pop()


class Follower(Route):
    """Visits what a hint names, with `further` added to the index of the innermost loop."""

    def __init__(self, r: NativeFunction, hint: Operand, further: Operand) -> None:
        super().__init__(r)
        self._hint, self._further = hint, further

    @contextmanager
    def loop(self, items: Items, innermost: bool) -> Iterator[Operand]:
        r, whole = self.r, self._hint
        with self._digit(_OUTER_BITS) as digit:
            index = r.add(whole, self._further) if innermost else digit
            with r.when(r.test("ult", index, items.length)), self._taking(index, _OUTER_BITS):
                yield index

    @contextmanager
    def part(self, index: int, bits: int) -> Iterator[None]:
        r = self.r
        with self._digit(bits) as digit, r.when(r.test("eq", digit, index)):  # noqa: SIM117
            with self._taking(index, bits):
                yield

    @contextmanager
    def _digit(self, bits: int) -> Iterator[Operand]:
        whole = self._hint
        self._hint = self.r.word("lshr", whole, bits)
        yield self.r.word("and", whole, (1 << bits) - 1)
        self._hint = whole
