from verify import Game, claim, show


def moves(rows: list[int]) -> list[list[int]]:
    return [
        sorted(rows[:i] + [x for x in [a, r - k - a] if x > 0] + rows[i + 1 :])
        for i, r in enumerate(rows)
        for k in [1, 2]
        for a in range((r - k) // 2 + 1)
        if k <= r
    ]


game = Game(moves)


@claim
def value():
    """A row of 46 pins, by way of every position that it reaches."""
    show(game.grundy([46]) == 2)
