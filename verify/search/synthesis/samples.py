"""A few rows that stand for a whole table."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")

_ROWS = 120


def spread(items: Sequence[Item], most: int = _ROWS) -> list[Item]:
    """The first few items and a scatter of the others, which has no period of its own."""
    first = most // 3
    others = sorted(range(first, len(items)), key=lambda i: i * i * 2654435761 % 1000003)
    return [*items[:first], *(items[i] for i in sorted(others[: most - first]))]
