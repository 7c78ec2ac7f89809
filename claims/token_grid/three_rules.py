"""The three rules that label positions, for the token game."""

from verify import claim, given, show

from games.three_rules import THREE_RULES
from games.token_grid import Square, squares, token_grid


@claim(
    check=(p for n in range(1, 8) for p in squares(5, n)),
    source=THREE_RULES,
)
def the_three_rules(p: Square):
    """In the token game, the three rules hold and every position has exactly one label."""
    given(token_grid.valid(p))
    show(
        token_grid.moves(p) != [] or token_grid.losing(p),
        token_grid.winning(p) == any(token_grid.losing(q) for q in token_grid.options(p)),
        token_grid.losing(p) == all(token_grid.winning(q) for q in token_grid.options(p)),
        token_grid.winning(p) != token_grid.losing(p),
    )
