from itertools import product

from verify import claim, given, show


@claim
def right_inverse(f: dict[int, int], y: set[int]):
    """A map is onto exactly when it has a section."""
    given(set(f.values()) <= y)
    show(
        (set(f.values()) == y)
        == any([f[x] for x in g] == sorted(y) for g in product(f, repeat=len(y)))
    )
