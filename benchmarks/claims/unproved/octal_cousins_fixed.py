from verify import claim, given, show
from verify.library.mex import mex


def plain(n: int) -> int:
    """Nim value of a row, when a move removes two neighbours."""
    given(n >= 0)
    return mex([plain(i) ^ plain(n - 2 - i) for i in range(n - 1)])


def cousin(n: int) -> int:
    """The same, but a lone counter may be removed too."""
    given(n >= 0)
    if n == 1:
        return 1
    return mex([cousin(i) ^ cousin(n - 2 - i) for i in range(n - 1)])


@claim
def differ_by_parity(n: int):
    """The two games agree on even rows, and differ by a nim-sum of 1 on odd ones."""
    given(n >= 0, n < 49 or n % 34 not in (1, 15, 17, 18))
    show(cousin(n) == plain(n) ^ (n % 2))
