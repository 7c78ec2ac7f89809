"""The points of a line or a plane, in an order that can be cut short."""

from collections.abc import Iterator, Sequence

from verify.engines.evaluate.cases import Case


def shells(corner: Sequence[int], side: int) -> Iterator[list[Case]]:
    """Points from `corner` up. Those of the first n shells make a square of side n."""
    for far in range(side):
        if len(corner) == 1:
            yield [(corner[0] + far,)]
        else:
            edge = [*((far, j) for j in range(far)), *((i, far) for i in range(far + 1))]
            yield [(corner[0] + i, corner[1] + j) for i, j in edge]
