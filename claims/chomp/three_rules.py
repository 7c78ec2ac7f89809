"""The three rules that label positions, for Chomp."""

from verify import claim, given, partitions, show

from games.chomp import Rows, chomp
from games.three_rules import THREE_RULES


@claim(check=partitions(4, 4), source=THREE_RULES)
def the_three_rules(p: Rows):
    """In Chomp, the three rules hold and every position has exactly one label."""
    given(chomp.valid(p))
    show(
        chomp.moves(p) != [] or chomp.losing(p),
        chomp.winning(p) == any(chomp.losing(q) for q in chomp.options(p)),
        chomp.losing(p) == all(chomp.winning(q) for q in chomp.options(p)),
        chomp.winning(p) != chomp.losing(p),
    )
