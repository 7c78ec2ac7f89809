"""Strategy stealing needs a square that every bite removes."""

from verify import claim, given, partitions, quote, show

from games.chomp import Rows, bar, chomp, has_square

LESSON = "../../lessons/chomp.md"


@claim(
    check=((rows, x, y) for rows in partitions(4, 4) for x in range(4) for y in range(4)),
    source=quote(
        LESSON,
        "If some square of a position survives no bite at all, the position must be a rectangle",
    ),
)
def only_rectangles_have_one(rows: Rows, x: int, y: int):
    """Only a rectangle has a square that every bite removes: its top right corner."""
    given(chomp.valid(rows), has_square(rows, x, y), always_removed(rows, x, y))
    show(rows == bar(y + 1, x + 1))
    top, right = len(rows) - 1, rows[0] - 1
    if y < top:
        assert has_square(chomp.play(rows, (0, top)), x, y), "it would survive the top row"
    if x < right:
        assert has_square(chomp.play(rows, (right, 0)), x, y), "it would survive the last column"


def always_removed(rows: Rows, x: int, y: int) -> bool:
    return all(not has_square(chomp.play(rows, bite), x, y) for bite in chomp.moves(rows))
