from verify import claim, given, show


def tileable(cells: frozenset[tuple[int, int]]) -> bool:
    if not cells:
        return True
    x, y = min(cells)
    return any(c in cells and tileable(cells - {(x, y), c}) for c in [(x + 1, y), (x, y + 1)])


@claim
def one_corner(n: int):
    """A square board less a corner takes dominoes just when its side is odd."""
    given(n >= 1)
    show(tileable(frozenset((x, y) for x in range(n) for y in range(n)) - {(0, 0)}) == (n % 2 == 1))
