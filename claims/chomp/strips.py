"""Bars of one row or one column."""

from verify import claim, given, quote, show

from games.chomp import Bite, Rows, bar, chomp

LESSON = "../../lessons/chomp.md"


@claim(source=quote(LESSON, "The lone poison, <<rows>>, offers no bite and is losing"))
def the_single_square_loses(rows: Rows):
    """The bar of one square is lost for the player to move."""
    show(rows == bar(1, 1), chomp.moves(rows) == [], chomp.losing(rows))


@claim(
    check=range(2, 20),
    source=quote(
        LESSON,
        "A strip with anything on it besides the poison is gone in a mouthful: "
        "bite <<across>> if it is a row, or <<up>> if it is a column, "
        "and your opponent is left with the lone poison",
    ),
)
def bite_next_to_the_poison(n: int, across: Bite, up: Bite):
    """One row or one column is won by the bite next to the poison."""
    given(n >= 2)
    show(
        chomp.play(bar(1, n), across) == chomp.play(bar(n, 1), up) == bar(1, 1),
        across in chomp.winning_moves(bar(1, n)),
        up in chomp.winning_moves(bar(n, 1)),
    )
