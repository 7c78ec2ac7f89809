"""Two rows: one letter is used for the top row before the move and after it."""

from verify import claim, given, show

from games.chomp import chomp, two_rows


@claim(expect="refuted", at="cut the bottom row")
def keep_the_top_row(a: int, b: int):
    """Pitfall: every other position (a, b) can be cut to (a, a + 1)."""
    given(0 <= a <= b, b >= 1, b != a + 1)
    show(two_rows(a, a + 1) in chomp.options(two_rows(a, b)))
    assert (a + 1, 0) in chomp.moves(two_rows(a, b)), "cut the bottom row"


@claim(check=((a, b) for b in range(20) for a in range(b + 1)))
def shorten_a_level_top_row(a: int, b: int):
    """Repair: it can be cut to (c, c + 1), where c is a - 1 if the rows are level, and else a."""
    given(0 <= a <= b, b >= 1, b != a + 1)
    show((two_rows(a - 1, a) if a == b else two_rows(a, a + 1)) in chomp.options(two_rows(a, b)))
    if a == b:
        assert chomp.play(two_rows(a, b), (a - 1, 1)) == two_rows(a - 1, a), "cut the top row"
    else:
        assert chomp.play(two_rows(a, b), (a + 1, 0)) == two_rows(a, a + 1), "cut the bottom row"
