"""What every position looks like, and that none is drawn."""

from verify import claim, given, partitions, quote, show

from games.chomp import Rows, chomp

LESSON = "../../lessons/chomp.md"


@claim(
    check=partitions(4, 4),
    source=quote(
        LESSON, "Bites can only carve a staircase: no row ever sticks out beyond the row beneath it"
    ),
)
def bites_keep_a_staircase(rows: Rows):
    """Every bite keeps each row no longer than the one below."""
    given(chomp.valid(rows))
    show(all(is_staircase(left) for left in chomp.options(rows)))


def is_staircase(rows: Rows) -> bool:
    return all(rows[y] <= rows[y - 1] for y in range(1, len(rows)))


@claim(
    check=partitions(5, 5),
    source=quote(LESSON, "Nor can it be drawn: one player or the other can always force a win"),
)
def nothing_is_drawn(rows: Rows):
    """No position of Chomp is drawn."""
    given(chomp.valid(rows))
    show(not chomp.drawn(rows), chomp.winning(rows) != chomp.losing(rows))
