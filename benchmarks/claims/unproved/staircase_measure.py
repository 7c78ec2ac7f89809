from verify import Game, claim, given, show


def nimsum(xs: list[int]) -> int:
    return 0 if not xs else xs[0] ^ nimsum(xs[1:])


def moves(a: list[int]) -> list[tuple[int, int]]:
    return [(i, t) for i in range(len(a)) for t in range(1, a[i] + 1)]


def play(a: list[int], m: tuple[int, int]) -> list[int]:
    i, t = m
    return [a[0] - t] + a[1:] if i == 0 else a[: i - 1] + [a[i - 1] + t, a[i] - t] + a[i + 1 :]


def ok(a: list[int]) -> bool:
    return all(x >= 0 for x in a)


def height(a: list[int]) -> int:
    return 0 if not a else sum(a) + height(a[1:])


stairs = Game(moves, play, valid=ok, measure=height)


@claim
def rule(a: list[int]):
    """Moving stones down a staircase, only every other step counts."""
    given(ok(a))
    show(stairs.losing(a) == (nimsum(a[::2]) == 0))
