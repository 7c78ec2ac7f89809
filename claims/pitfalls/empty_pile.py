"""Taking 1 to 4: a base case that lets in the empty pile."""

from verify import claim, given, show

from games.take_away import take_away


@claim(expect="refuted", at="take the whole pile")
def at_most_four(n: int):
    """Pitfall: any pile of at most 4 is won."""
    given(0 <= n <= 4)
    show(take_away.winning((n, 4)))
    assert n in take_away.winning_moves((n, 4)), "take the whole pile"


@claim
def one_to_four(n: int):
    """Repair: any pile of 1 to 4 is won."""
    given(1 <= n <= 4)
    show(take_away.winning((n, 4)))
    assert take_away.losing(take_away.play((n, 4), n)), "take the whole pile"
