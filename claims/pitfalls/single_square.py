"""Strategy stealing: the argument is told without checking that its first bite is allowed."""

from verify import claim, given, show

from chomp.stealing import steal
from games.chomp import bar, chomp


@claim(expect="refuted", at="the corner may be bitten")
def every_bar(m: int, n: int):
    """Pitfall: stealing wins every bar."""
    given(m >= 1, n >= 1)
    show(chomp.winning(bar(m, n)))
    assert (n - 1, m - 1) in chomp.moves(bar(m, n)), "the corner may be bitten"
    steal(bar(m, n), (n - 1, m - 1))


@claim(check=((m, n) for m in range(6) for n in range(6)))
def every_bar_but_one(m: int, n: int):
    """Repair: a bar is won exactly when its corner is not the poison, that is, when mn >= 2."""
    given(m >= 1, n >= 1)
    show(chomp.winning(bar(m, n)) == (m * n >= 2))
    if m * n >= 2:
        assert (n - 1, m - 1) in chomp.moves(bar(m, n)), "the corner may be bitten"
        steal(bar(m, n), (n - 1, m - 1))
