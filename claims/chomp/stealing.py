"""Strategy stealing: it wins every rectangle, and fails on an L."""

from verify import argument, claim, given, pick, quote, show

from games.chomp import Bite, Rows, bar, chomp, ell

LESSON = "../../lessons/chomp.md"
STOLEN = (
    "Played on the untouched bar, that reply leaves the very same position, "
    "since the corner would have gone with it anyway"
)


@claim(
    check=((m, n) for m in range(7) for n in range(7)),
    source=quote(LESSON, "If <<large>>, the m by n bar is winning"),
)
def rectangles_are_won(m: int, n: int, large: bool):
    """Every bar of more than one square is won by the first player."""
    given(m >= 1, n >= 1, large)
    show(chomp.winning(bar(m, n)))
    steal(bar(m, n), (n - 1, m - 1))


@argument
def steal(rows: Rows, trial: Bite):
    """Either the trial bite wins, or the reply that beats it can be played at once."""
    left = chomp.play(rows, trial)
    if chomp.winning(left):
        reply = pick(m for m in chomp.moves(left) if chomp.losing(chomp.play(left, m)))
        assert chomp.losing(chomp.play(left, reply)), quote(
            LESSON, "If not, your imaginary opponent has a reply that leaves you a losing position"
        )
        assert chomp.play(rows, reply) == chomp.play(left, reply), quote(LESSON, STOLEN)
        assert chomp.losing(chomp.play(rows, reply)), quote(
            LESSON, "Only now it is the real opponent who has to face it"
        )
    else:
        assert chomp.losing(left), quote(
            LESSON, "Perhaps that leaves a losing position, and you need look no further"
        )


@claim(expect="refuted", at=STOLEN)
def stealing_needs_a_rectangle():
    """The same argument would win an L, but there the reply (0, 3) cannot be stolen."""
    show(chomp.winning(ell(3, 3)))
    steal(ell(3, 3), (3, 0))
