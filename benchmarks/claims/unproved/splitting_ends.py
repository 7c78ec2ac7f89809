from verify import Game, claim, given, show


def moves(heaps: list[int]) -> list[tuple[int, int]]:
    return [(i, a) for i in range(len(heaps)) for a in range(1, heaps[i])]


def play(heaps: list[int], m: tuple[int, int]) -> list[int]:
    i, a = m
    return heaps[:i] + [a, heaps[i] - a] + heaps[i + 1 :]


def ok(heaps: list[int]) -> bool:
    return all(h >= 1 for h in heaps)


def slack(heaps: list[int]) -> int:
    return sum(heaps) - len(heaps)


game = Game(moves, play, valid=ok, measure=slack)


@claim
def parity(heaps: list[int]):
    """Splitting any heap in two, the parity of stones minus heaps decides."""
    given(ok(heaps))
    show(game.losing(heaps) == (slack(heaps) % 2 == 0))
