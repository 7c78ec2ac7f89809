"""The octal game 0.6, with a set and the author's own mex."""

from verify import claim, show


def mex(seen: set[int]) -> int:
    least = 0
    while least in seen:
        least += 1
    return least


def value(h: int) -> int:
    return mex({value(a) ^ value(h - 1 - a) for a in range((h + 1) // 2) if h > 1})


@claim
def total():
    show(sum(value(h) for h in range(9000)) == 541707)
