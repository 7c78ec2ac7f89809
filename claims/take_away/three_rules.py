"""The three rules that label positions, for the pebble game."""

from verify import claim, given, show

from games.take_away import Pile, take_away
from games.three_rules import THREE_RULES


@claim(
    check=((n, most) for n in range(30) for most in range(1, 6)),
    source=THREE_RULES,
)
def the_three_rules(p: Pile):
    """In the pebble game, the three rules hold and every position has exactly one label."""
    given(take_away.valid(p))
    show(
        take_away.moves(p) != [] or take_away.losing(p),
        take_away.winning(p) == any(take_away.losing(q) for q in take_away.options(p)),
        take_away.losing(p) == all(take_away.winning(q) for q in take_away.options(p)),
        take_away.winning(p) != take_away.losing(p),
    )
