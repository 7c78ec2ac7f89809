"""The rule on squares and the rule on row lengths are one rule."""

from verify import claim, given, partitions, quote, show

from games.chomp import Bite, Rows, chomp, has_square

LESSON = "../../lessons/chomp.md"


@claim(
    check=((rows, x, y) for rows in partitions(4, 4) for x in range(5) for y in range(5)),
    source=[
        quote(LESSON, "A bite names a square that is still there"),
        quote(LESSON, "Nobody eats poison by choice, so from here on we forbid it"),
    ],
)
def moves_are_the_safe_squares(rows: Rows, x: int, y: int):
    """A player may bite any square that is left, other than the poison."""
    given(chomp.valid(rows))
    show(((x, y) in chomp.moves(rows)) == (has_square(rows, x, y) and (x, y) != (0, 0)))


@claim(
    check=(
        (rows, bite, u, v)
        for rows in partitions(3, 3)
        for bite in chomp.moves(rows)
        for u in range(4)
        for v in range(4)
    ),
    source=[
        quote(LESSON, "carries off whatever lies neither to the left of it nor below it"),
        quote(
            LESSON,
            "The counts are all we need: trimming row y and the rows above it to at most x "
            "squares removes exactly what a bite at (x, y) carries off",
        ),
    ],
)
def a_bite_removes_above_and_right(rows: Rows, bite: Bite, u: int, v: int):
    """A bite at (x, y) removes exactly the squares (u, v) with u >= x and v >= y."""
    given(chomp.valid(rows), bite in chomp.moves(rows))
    show(
        has_square(chomp.play(rows, bite), u, v)
        == (has_square(rows, u, v) and not (u >= bite[0] and v >= bite[1]))
    )
