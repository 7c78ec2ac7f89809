from verify import Game, claim, given, show


def takes(n: int) -> list[int]:
    return [k for k in (1, 2, 3) if k <= n]


def take(n: int, k: int) -> int:
    return n - k


def ok(n: int) -> bool:
    return n >= 0


sticks = Game(takes, take, valid=ok)


@claim
def stays(n: int):
    """Play never leaves the natural numbers."""
    given(n >= 0)
    show(all(q >= 0 for q in sticks.reachable(n)))
