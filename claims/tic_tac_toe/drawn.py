"""A game with a third outcome."""

from verify import claim, quote, show

from games.tic_tac_toe import EMPTY, Board, tic_tac_toe

LESSON = "../../lessons/winning-positions.md"


@claim(
    source=quote(
        LESSON,
        "In tic-tac-toe neither player can force a win from the empty board: best play is a draw",
    )
)
def best_play_draws():
    """Tic-tac-toe is drawn."""
    show(tic_tac_toe.drawn(EMPTY))


@claim(
    source=quote(
        LESSON,
        "If the game opens with cross on <<first>>, nought on <<second>> and cross on <<third>>, "
        "then nought can force a win",
    )
)
def a_careless_cross_loses(first: int, second: int, third: int):
    """The first player can lose at tic-tac-toe."""
    show(tic_tac_toe.winning(after([first, second, third])))


def after(cells: list[int]) -> Board:
    """The board once these cells have been marked in turn."""
    return tic_tac_toe.play(after(cells[:-1]), cells[-1]) if cells else EMPTY
