from verify import claim, given, show
from verify.library.bits import xor_all
from verify.library.games import misere_nim


def big(heaps: list[int]) -> int:
    return sum(1 for h in heaps if h > 1)


@claim
def step(heaps: list[int]):
    """A move that balances the heaps still leaves two big ones."""
    given(all(h >= 0 for h in heaps), big(heaps) >= 2, xor_all(heaps) != 0)
    show(all(big(q) >= 2 for q in misere_nim.options(heaps) if xor_all(q) == 0))
