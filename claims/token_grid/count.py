"""The token on a grid of any size."""

from verify import claim, decreases, given, show

from games.token_grid import squares, token_grid


@claim(check=((k, n) for k in range(1, 13) for n in range(1, 20)))
def count_of_winning_squares(k: int, n: int):
    """With k rows and n columns, all but ceil(n/3) squares in each row with a loss are wins."""
    given(k >= 0, n >= 1)
    show(
        sum(1 for p in squares(k, n) if token_grid.winning(p))
        == k * n - ((k + 1) // 2 if n % 3 == 1 else k) * ((n + 2) // 3)
    )
    decreases(k)
    if k > 0:
        count_of_winning_squares(k - 1, n)
        count_in_a_row(k - 1, n, n)


@claim
def count_in_a_row(above: int, n: int, first: int):
    """Among the first squares of a row with losses, every third one is lost."""
    given(above >= 0, 0 <= first <= n, n >= 1)
    show(
        sum(1 for column in range(first) if token_grid.winning((above, column, n)))
        == first - ((n + 2) // 3 - (n - first + 2) // 3 if has_losses(above, n) else 0)
    )
    decreases(first)
    if first > 0:
        count_in_a_row(above, n, first - 1)
        losing_squares(above, first - 1, n)


@claim(check=((a, column, n) for a in range(6) for n in range(1, 12) for column in range(n)))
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
