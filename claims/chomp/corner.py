"""The top right corner of a full bar."""

from verify import claim, given, quote, show

from games.chomp import Bite, Rows, bar, chomp, has_square

LESSON = "../../lessons/chomp.md"


@claim(
    check=((m, n) for m in range(8) for n in range(8)),
    source=quote(
        LESSON, "When mn >= <<least>> the corner is not the poison, so you are allowed to nibble it"
    ),
)
def the_corner_is_safe(m: int, n: int, least: int):
    """On a bar of more than one square, the corner is not the poison."""
    given(m >= 1, n >= 1, m * n >= least)
    show((n - 1, m - 1) != (0, 0), (n - 1, m - 1) in chomp.moves(bar(m, n)))


@claim(
    check=((m, n) for m in range(8) for n in range(8)),
    source=quote(LESSON, "the corner is fragile: every bite from the full bar carries it off"),
)
def every_bite_takes_the_corner(m: int, n: int):
    """Every bite from a full bar removes its top right corner."""
    given(m >= 1, n >= 1)
    show(
        has_square(bar(m, n), n - 1, m - 1),
        all(not has_square(left, n - 1, m - 1) for left in chomp.options(bar(m, n))),
    )


@claim(
    source=quote(
        LESSON,
        "You can catch the thief in the act on the <<m>> by <<n>> bar. There the nibble at "
        "<<corner>> leaves <<left>> and is punished by <<reply>>, which leaves <<after>>",
    )
)
def the_corner_can_fail(m: int, n: int, corner: Bite, left: Rows, reply: Bite, after: Rows):
    """On 3 by 3 the corner bite loses to (1, 1), which can be stolen."""
    show(
        corner == (n - 1, m - 1),
        chomp.play(bar(m, n), corner) == left,
        chomp.play(left, reply) == after == chomp.play(bar(m, n), reply),
        chomp.losing(after),
    )
