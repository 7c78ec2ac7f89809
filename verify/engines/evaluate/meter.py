"""Counting work, so that a limit falls at the same place on every run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from verify.language.limits import LIST_LENGTH
from verify.language.values import OutOfBudget

DEFAULT_STEPS = 20_000_000  # a step is an element, a move or a call
STORED_VALUES = 8_000_000  # positions and memoised calls: about 2 GB
_SLICE = 200_000


class Meter:
    """Hot loops do `left -= 1` themselves, and call `refill` when it falls below 0."""

    __slots__ = ("_granted", "left", "limit", "on_progress", "stored", "widest")

    def __init__(self, limit: int = DEFAULT_STEPS) -> None:
        self.limit = limit
        self.left = self._granted = self.stored = 0
        self.widest = 0  # bits in the largest number computed
        self.on_progress: Callable[[int], None] | None = None

    @property
    def used(self) -> int:
        return self._granted - self.left

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            self.refill()

    def refill(self) -> None:
        used = self.used
        if used > self.limit:
            self._granted, self.left = self.limit, 0
            raise OutOfBudget("the limit on work was reached")
        self.left = min(_SLICE, self.limit - used)
        self._granted = used + self.left
        if self.on_progress:
            self.on_progress(used)

    def allocate(self, length: int) -> None:
        if length > LIST_LENGTH:
            raise OutOfBudget(f"a list is over the limit of {LIST_LENGTH:,} items")
        self.spend(length >> 3)

    def store(self) -> None:
        self.stored += 1
        if self.stored > STORED_VALUES:
            raise OutOfBudget(f"the memory limit of {STORED_VALUES:,} stored values was reached")

    def restart(self, limit: int) -> None:
        self.limit, self.left, self._granted, self.widest = limit, 0, 0, 0

    @contextmanager
    def at_most(self, steps: int) -> Iterator[None]:
        outer, self._granted, self.left = self.limit, self.used, 0
        self.limit = min(outer, self._granted + steps)
        try:
            yield
        finally:
            self.limit = outer
