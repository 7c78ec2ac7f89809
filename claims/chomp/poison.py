"""Two readings of the poison: it cannot be bitten, or it can and that loses."""

from verify import Game, claim, decreases, given, partitions, quote, show

from games.chomp import Bite, Rows, chomp, play, squares_left

LESSON = "../../lessons/chomp.md"


@claim(
    check=partitions(4, 4),
    source=quote(
        LESSON,
        "Banning that bite, and declaring that a player with no bite has lost, "
        "changes the winner of no position",
    ),
)
def both_readings_agree(rows: Rows):
    """Whether the poison is a losing bite or no bite at all, the same positions are won."""
    given(chomp.valid(rows))
    show(edible.winning(rows) == chomp.winning(rows))
    decreases(sum(rows))
    assert edible.play(rows, (0, 0)) == [] and edible.winning([]), quote(
        LESSON, "Eat the poison and you lose"
    )
    for bite in chomp.moves(rows):
        left = chomp.play(rows, bite)
        both_readings_agree(left)
        assert edible.play(rows, bite) == left and edible.winning(left) == chomp.winning(left)


def is_bar_or_nothing(rows: Rows) -> bool:
    return rows == [] or chomp.valid(rows)


def every_square(rows: Rows) -> list[Bite]:
    return [(x, y) for y in range(len(rows)) for x in range(rows[y])]


# Here the poison can be bitten. That leaves nothing, and the player who faces nothing has won.
edible = Game(
    every_square,
    play,
    valid=is_bar_or_nothing,
    measure=squares_left,
    misere=True,
    picture="rows",
    marks={(0, 0): "P"},
)
