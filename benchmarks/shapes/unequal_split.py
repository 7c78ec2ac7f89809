from verify import claim, show
from verify.library.mex import mex


def value(h: int) -> int:
    return mex([value(a) ^ value(h - a) for a in range(1, (h + 1) // 2)])


@claim
def zeros():
    """Splitting into unequal parts, 42 heaps below 14,000 have the value 0."""
    show(sum(1 for h in range(14000) if value(h) == 0) == 42)
