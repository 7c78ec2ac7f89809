"""Backward induction: two labels are promised for games that need three."""

from verify import claim, given, show

from games.tic_tac_toe import EMPTY, Board, tic_tac_toe


@claim(expect="refuted", at="not winning, so every move leads to a winning position")
def won_or_lost():
    """Pitfall: in any finite game, such as tic-tac-toe, the start is won or lost."""
    show(tic_tac_toe.winning(EMPTY) or tic_tac_toe.losing(EMPTY))
    if not tic_tac_toe.winning(EMPTY):
        assert all(tic_tac_toe.winning(board) for board in tic_tac_toe.options(EMPTY)), (
            "not winning, so every move leads to a winning position"
        )


@claim(check=[EMPTY, *tic_tac_toe.options(EMPTY)])
def won_lost_or_drawn(board: Board):
    """Repair: every board is exactly one of won, lost and drawn."""
    given(tic_tac_toe.valid(board))
    show(
        int(tic_tac_toe.winning(board))
        + int(tic_tac_toe.losing(board))
        + int(tic_tac_toe.drawn(board))
        == 1
    )
