"""Square bars."""

from verify import claim, given, show

from chomp.equal_arms import equal_arms_lose
from games.chomp import bar, chomp, ell


@claim(check=range(2, 8))
def square_is_won_at_one_one(n: int):
    """Biting (1, 1) wins on every square bar from 2 by 2."""
    given(n >= 2)
    show((1, 1) in chomp.winning_moves(bar(n, n)))
    assert chomp.play(bar(n, n), (1, 1)) == ell(n - 1, n - 1), "an L is left"
    equal_arms_lose(n - 1)
