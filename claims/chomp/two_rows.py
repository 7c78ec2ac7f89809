"""Chomp on two rows."""

from verify import claim, decreases, given, quote, show

from games.chomp import chomp, two_rows

LESSON = "../../lessons/chomp.md"


@claim(
    check=((a, b) for b in range(30) for a in range(b + 1)),
    source=quote(
        LESSON, "With a squares on top and b below, a position is losing exactly when <<rule>>"
    ),
)
def two_row_positions(a: int, b: int, rule: bool):
    """On two rows the losing positions are exactly (a, a + 1)."""
    given(0 <= a <= b, b >= 1)
    show(chomp.losing(two_rows(a, b)) == rule)
    c = min(a, b - 1)
    one_longer_loses(c)
    if b != a + 1:
        bite = (c, 1) if a == b else (a + 1, 0)
        assert chomp.play(two_rows(a, b), bite) == two_rows(c, c + 1), quote(
            LESSON,
            "From any other position, one bite makes a step: take the last top square "
            "if the rows are level, and otherwise cut the bottom row down to size",
        )


@claim(
    check=range(30),
    source=quote(LESSON, "Half of this says that whoever is handed a step is losing"),
)
def one_longer_loses(a: int):
    """A bottom row one square longer than the top row is lost for the player to move."""
    given(a >= 0)
    show(chomp.losing(two_rows(a, a + 1)))
    decreases(a)
    for c, y in chomp.moves(two_rows(a, a + 1)):
        left = chomp.play(two_rows(a, a + 1), (c, y))
        if y == 1:
            assert left == two_rows(c, a + 1), quote(
                LESSON, "A bite at (c, 1) leaves c squares on top and the bottom row untouched"
            )
            assert chomp.play(left, (c + 1, 0)) == two_rows(c, c + 1), quote(
                LESSON, "Answer at (c + 1, 0), and you hand back a step"
            )
            one_longer_loses(c)
        else:
            assert left == two_rows(c, c), quote(
                LESSON,
                "A bite at (c, 0) leaves both rows with c squares, even if it took nothing "
                "from the top",
            )
            assert chomp.play(left, (c - 1, 1)) == two_rows(c - 1, c), quote(
                LESSON, "Answer at (c - 1, 1), and again you hand back a step"
            )
            one_longer_loses(c - 1)
        assert chomp.winning(left), quote(
            LESSON, "Your opponent is walked down the steps to the poison"
        )
