"""The mirror rule on an L."""

from verify import claim, decreases, given, show

from games.chomp import Bite, chomp, ell


@claim(check=range(20))
def equal_arms_lose(a: int):
    """An L with equal arms is lost for the player to move."""
    given(a >= 0)
    show(chomp.losing(ell(a, a)))
    decreases(a)
    for x, y in chomp.moves(ell(a, a)):
        left = chomp.play(ell(a, a), (x, y))
        shorter = x + y - 1
        assert chomp.play(left, mirror((x, y))) == ell(shorter, shorter), "mirror"
        equal_arms_lose(shorter)
        assert chomp.winning(left)


def mirror(bite: Bite) -> Bite:
    x, y = bite
    return y, x
