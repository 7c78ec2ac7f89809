"""Chomp: the poison may be eaten, yet a player with no move is said to lose."""

from verify import claim, given, partitions, show

from chomp.poison import edible
from games.chomp import Rows, chomp


@claim(expect="refuted", at="no move, so the game is lost")
def stuck_with_edible_poison(rows: Rows):
    """Pitfall: where the poison can be eaten, a position with no move is lost."""
    given(edible.valid(rows), edible.moves(rows) == [])
    show(edible.losing(rows))
    assert not edible.winning(rows), "no move, so the game is lost"


@claim(check=partitions(4, 4))
def stuck_with_forbidden_poison(rows: Rows):
    """Repair: forbid the poison. Then only the lone poison has no move, and it is lost."""
    given(chomp.valid(rows), chomp.moves(rows) == [])
    show(rows == [1], chomp.losing(rows))
    assert (1, 0) not in chomp.moves(rows) and (0, 1) not in chomp.moves(rows)
