"""Strategy stealing: it wins every rectangle, and fails on an L."""

from verify import argument, claim, given, pick, show

from games.chomp import Bite, Rows, bar, chomp, ell


@claim(check=((m, n) for m in range(7) for n in range(7)))
def rectangles_are_won(m: int, n: int):
    """Every bar of more than one square is won by the first player."""
    given(m >= 1, n >= 1, m * n >= 2)
    show(chomp.winning(bar(m, n)))
    steal(bar(m, n), (n - 1, m - 1))


@argument
def steal(rows: Rows, trial: Bite):
    """Either the trial bite wins, or the reply that beats it can be played at once."""
    left = chomp.play(rows, trial)
    if chomp.winning(left):
        reply = pick(m for m in chomp.moves(left) if chomp.losing(chomp.play(left, m)))
        assert chomp.play(rows, reply) == chomp.play(left, reply), "stolen"


@claim(expect="refuted", at="stolen")
def stealing_needs_a_rectangle():
    """The same argument would win an L, but there the reply (0, 3) cannot be stolen."""
    show(chomp.winning(ell(3, 3)))
    steal(ell(3, 3), (3, 0))
