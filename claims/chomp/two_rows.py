"""Chomp on two rows."""

from verify import claim, decreases, given, show

from games.chomp import chomp, two_rows


@claim(check=((a, b) for b in range(30) for a in range(b + 1)))
def two_row_positions(a: int, b: int):
    """On two rows the losing positions are exactly (a, a + 1)."""
    given(0 <= a <= b, b >= 1)
    show(chomp.losing(two_rows(a, b)) == (b == a + 1))
    # From any other position, one bite leaves a bottom row that is one square longer.
    c = min(a, b - 1)
    one_longer_loses(c)
    if b != a + 1:
        bite = (c, 1) if a == b else (a + 1, 0)
        assert chomp.play(two_rows(a, b), bite) == two_rows(c, c + 1), "cut to shape"


@claim(check=range(30))
def one_longer_loses(a: int):
    """A bottom row one square longer than the top row is lost for the player to move."""
    given(a >= 0)
    show(chomp.losing(two_rows(a, a + 1)))
    decreases(a)
    for c, y in chomp.moves(two_rows(a, a + 1)):
        left = chomp.play(two_rows(a, a + 1), (c, y))
        if y == 1:
            assert left == two_rows(c, a + 1), "a bite in the top row"
            assert chomp.play(left, (c + 1, 0)) == two_rows(c, c + 1), "answer below"
            one_longer_loses(c)
        else:
            assert left == two_rows(c, c), "a bite in the bottom row"
            assert chomp.play(left, (c - 1, 1)) == two_rows(c - 1, c), "answer above"
            one_longer_loses(c - 1)
        assert chomp.winning(left)
