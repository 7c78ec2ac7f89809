"""The token on a grid of any size."""

from math import ceil

from verify import claim, decreases, given, quote, show

from games.token_grid import squares, token_grid

LESSON = "../../lessons/winning-positions.md"


@claim(
    check=((k, n, r) for k in range(1, 13) for n in range(1, 20) for r in range(2 * k + 1)),
    source=quote(
        LESSON,
        "the number of winning squares is <<count>>, where $r = <<few>>$ "
        "if $n$ leaves remainder <<spare>> on division by <<beat>>, and $r = <<many>>$ otherwise",
    ),
)
def count_of_winning_squares(
    k: int, n: int, r: int, count: int, few: int, many: int, spare: int, beat: int
):
    """The lesson's formula counts the winning squares of k rows and n columns."""
    given(k >= 0, n >= 1, r == (few if n % beat == spare else many))
    show(wins(k, n) == count)
    count_by_rows(k, n)


@claim
def count_by_rows(k: int, n: int):
    """All but ceil(n/3) squares in each row with a loss are wins."""
    given(k >= 0, n >= 1)
    show(wins(k, n) == k * n - (ceil(k / 2) if n % 3 == 1 else k) * ceil(n / 3))
    decreases(k)
    if k > 0:
        count_by_rows(k - 1, n)
        count_in_a_row(k - 1, n, n)


def wins(k: int, n: int) -> int:
    return sum(token_grid.winning(p) for p in squares(k, n))


@claim(source=quote(LESSON, r"A row with any losing squares has \lceil n/3 \rceil of them"))
def count_in_a_row(above: int, n: int, first: int):
    """Among the first squares of a row with losses, every third one is lost."""
    given(above >= 0, 0 <= first <= n, n >= 1)
    show(
        sum(token_grid.winning((above, column, n)) for column in range(first))
        == first - (ceil(n / 3) - ceil((n - first) / 3) if has_losses(above, n) else 0)
    )
    decreases(first)
    if first > 0:
        count_in_a_row(above, n, first - 1)
        losing_squares(above, first - 1, n)


@claim(
    check=((a, column, n) for a in range(6) for n in range(1, 12) for column in range(n)),
    source=quote(
        LESSON,
        "Take k rows and n columns, and "
        "call a square marked if the number of squares to its right is a multiple of 3. "
        "Unless n leaves remainder 1 on division by 3, "
        "the losing squares are exactly the marked ones. "
        "If it does, they are the marked squares of the top row and of every second row below it",
    ),
)
def losing_squares(above: int, column: int, n: int):
    """In a row with losses, the last square and every third one before it are the lost ones."""
    given(token_grid.valid((above, column, n)))
    show(
        token_grid.losing((above, column, n))
        == (has_losses(above, n) and (n - 1 - column) % 3 == 0)
    )
    decreases(above * n + n - column)
    if column + 1 < n:
        losing_squares(above, column + 1, n)
    if column + 2 < n:
        losing_squares(above, column + 2, n)
    if above > 0:
        losing_squares(above - 1, 0, n)


def has_losses(above: int, n: int) -> bool:
    """When n % 3 == 1, every other row can jump to a lost square, and so has none itself."""
    return n % 3 != 1 or above % 2 == 0
