"""Chomp ends, and soon."""

from verify import claim, decreases, given, partitions, quote, show

from games.chomp import Bite, Rows, bar, chomp

LESSON = "../../lessons/chomp.md"


@claim(
    check=((m, n) for m in range(1, 6) for n in range(1, 6)),
    source=quote(LESSON, "A game on an m by n bar is therefore over within mn moves"),
)
def play_lasts_at_most_mn_moves(m: int, n: int):
    """On m rows and n columns, play lasts at most mn moves, the bite at the poison included."""
    given(m >= 1, n >= 1)
    show(chomp.longest(bar(m, n)) + 1 <= m * n)
    fewer_moves_than_squares(bar(m, n))


@claim(check=partitions(4, 4))
def fewer_moves_than_squares(rows: Rows):
    """From any position there are fewer safe moves to come than there are squares."""
    given(chomp.valid(rows))
    show(chomp.longest(rows) < sum(rows))
    decreases(sum(rows))
    for bite in chomp.moves(rows):
        left = chomp.play(rows, bite)
        each_move_removes_a_square(rows, bite)
        fewer_moves_than_squares(left)
        assert 1 + chomp.longest(left) < sum(rows)


@claim(
    check=((rows, bite) for rows in partitions(4, 4) for bite in chomp.moves(rows)),
    source=quote(LESSON, "Every bite removes at least one square"),
)
def each_move_removes_a_square(rows: Rows, bite: Bite):
    """Each move removes at least one square, and leaves at least the poison."""
    given(chomp.valid(rows), bite in chomp.moves(rows))
    show(1 <= sum(chomp.play(rows, bite)) < sum(rows))
