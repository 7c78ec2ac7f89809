"""The pushes, the grid of 5 by 5, and a width at which its pattern breaks."""

from verify import claim, given, quote, show, table

from games.token_grid import squares, token_grid

LESSON = "../../lessons/winning-positions.md"
LIFT = 0

Line = tuple[int, bool, bool, bool, bool, bool]


@claim(
    source=quote(
        LESSON,
        "A push either slides it rightwards by <<short>> square or <<long>>, "
        "or lifts it into the next row up, where it must start again at the left edge",
    )
)
def the_pushes(above: int, column: int, n: int, short: int, long: int):
    """Away from the edges, the game that is checked has the lesson's three pushes."""
    given(above > 0, 0 <= column < n - long)
    show(
        token_grid.options((above, column, n))
        == [(above, column + short, n), (above, column + long, n), (above - 1, 0, n)]
    )


@claim(
    source=[
        table(
            LESSON,
            "Rows above",
            into="lines",
            columns=["Rows above", "First", "Second", "Third", "Fourth", "Fifth"],
        ),
        quote(LESSON, "On a grid of <<k>> rows and <<n>> columns you should get this"),
    ]
)
def table_of_squares(lines: list[Line], k: int, n: int):
    """The table labels every square of the grid."""
    show(
        all(
            [token_grid.winning((above, column, n)) for column in range(n)] == [a, b, c, d, e]
            for above, a, b, c, d, e in lines
        ),
        [line[0] for line in lines] == list(range(k)),
    )


@claim(source=quote(LESSON, "On the <<k>> by <<n>> grid, the losing squares fill columns <<lost>>"))
def two_columns_lose(k: int, n: int, lost: list[int]):
    """On 5 by 5, columns 2 and 5 lose in every row, and no other square does."""
    show(
        all(
            [column + 1 for column in range(n) if token_grid.losing((above, column, n))] == lost
            for above in range(k)
        )
    )


@claim(
    source=quote(
        LESSON,
        "The reason is that on the <<k>> by <<n>> grid a lift always lands on a winning "
        "square, so it is never a good move",
    )
)
def lifting_never_wins(k: int, n: int):
    """On 5 by 5, moving up never wins."""
    show(
        all(token_grid.winning(token_grid.play(p, LIFT)) for p in squares(k, n) if p[0] > 0),
        all(LIFT not in token_grid.winning_moves(p) for p in squares(k, n)),
    )


@claim(
    source=quote(
        LESSON,
        "On a grid <<n>> columns wide the top left square is losing, "
        "and from the row beneath it the lift wins from every square",
    )
)
def lifting_can_win(n: int):
    """On a grid 4 wide, moving up to the top row wins."""
    show(
        token_grid.losing((0, 0, n)),
        all(LIFT in token_grid.winning_moves((1, column, n)) for column in range(n)),
    )
