"""Square bars."""

from verify import claim, given, quote, show

from chomp.equal_arms import equal_arms_lose
from games.chomp import bar, chomp, ell

LESSON = "../../lessons/chomp.md"


@claim(
    check=range(2, 8),
    source=quote(LESSON, "On every square bar from 2 by 2 upwards, the bite (1, 1) wins"),
)
def square_is_won_at_one_one(n: int):
    """Biting (1, 1) wins on every square bar from 2 by 2."""
    given(n >= 2)
    show((1, 1) in chomp.winning_moves(bar(n, n)))
    assert chomp.play(bar(n, n), (1, 1)) == ell(n - 1, n - 1), quote(
        LESSON, "That bite scoops out the whole inside of the bar and leaves an L with equal arms"
    )
    equal_arms_lose(n - 1)
