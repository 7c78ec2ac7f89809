from verify import Game, claim, show


def moves(p: tuple[int, int]) -> list[tuple[int, int]]:
    pile, cap = p
    return [(pile - t, min(2 * t, pile - t)) for t in range(1, min(pile, cap) + 1)]


game = Game(moves)


@claim
def lost():
    """Each take is at most twice the last."""
    show(sum(1 for p in range(1800) for c in range(p + 1) if game.losing((p, c))) == 13494)
