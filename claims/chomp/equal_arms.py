"""The mirror rule on an L."""

from verify import claim, decreases, given, quote, show

from games.chomp import Bite, chomp, ell

LESSON = "../../lessons/chomp.md"


@claim(check=range(20), source=quote(LESSON, "An L with equal arms is losing"))
def equal_arms_lose(a: int):
    """An L with equal arms is lost for the player to move."""
    given(a >= 0)
    show(chomp.losing(ell(a, a)))
    decreases(a)
    for x, y in chomp.moves(ell(a, a)):
        left = chomp.play(ell(a, a), (x, y))
        shorter = x + y - 1
        assert chomp.play(left, mirror((x, y))) == ell(shorter, shorter), quote(
            LESSON,
            "When your opponent bites (x, y), answer with (y, x), and the arms are equal again",
        )
        equal_arms_lose(shorter)
        assert chomp.winning(left), quote(
            LESSON, "The new L is smaller, so by induction it is losing for your opponent"
        )


def mirror(bite: Bite) -> Bite:
    x, y = bite
    return y, x
