"""Two rows: a case split that misses the bite on the last bottom square."""

from verify import claim, decreases, given, show

from games.chomp import chomp, two_rows


@claim(check=range(20), expect="flawed", at="otherwise both rows are bitten")
def top_row_or_both_rows(a: int):
    """Pitfall: every bite from (a, a + 1) shortens the top row alone, or both rows."""
    given(a >= 0)
    show(chomp.losing(two_rows(a, a + 1)))
    decreases(a)
    for c, y in chomp.moves(two_rows(a, a + 1)):
        left = chomp.play(two_rows(a, a + 1), (c, y))
        if left == two_rows(c, a + 1):
            assert chomp.play(left, (c + 1, 0)) == two_rows(c, c + 1)
            top_row_or_both_rows(c)
        else:
            assert left == two_rows(c, c) and c < a, "otherwise both rows are bitten"
            assert chomp.play(left, (c - 1, 1)) == two_rows(c - 1, c)
            top_row_or_both_rows(c - 1)
        assert chomp.winning(left)


@claim(check=range(20))
def top_row_or_bottom_row(a: int):
    """Repair: split on the row that is named, since a bottom bite may spare the top row."""
    given(a >= 0)
    show(chomp.losing(two_rows(a, a + 1)))
    decreases(a)
    for c, y in chomp.moves(two_rows(a, a + 1)):
        left = chomp.play(two_rows(a, a + 1), (c, y))
        if y == 1:
            assert chomp.play(left, (c + 1, 0)) == two_rows(c, c + 1)
            top_row_or_bottom_row(c)
        else:
            assert left == two_rows(c, c) and c <= a, "otherwise the rows are left level"
            assert chomp.play(left, (c - 1, 1)) == two_rows(c - 1, c)
            top_row_or_bottom_row(c - 1)
        assert chomp.winning(left)
