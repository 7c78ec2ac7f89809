from itertools import combinations

from verify import claim, given, show


@claim
def handshakes(n: int):
    """Counting the pairs among n people."""
    given(n >= 0)
    show(len(list(combinations(range(n), 2))) == n * (n - 1) // 2)
