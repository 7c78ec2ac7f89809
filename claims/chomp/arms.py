"""The arms of an L, and why no reply can be stolen there."""

from verify import claim, given, quote, show

from games.chomp import Bite, Rows, bar, chomp, ell, has_square

LESSON = "../../lessons/chomp.md"


@claim(
    check=((right, up) for right in range(8) for up in range(8)),
    source=quote(
        LESSON,
        "The arms lead separate lives: a bite shortens one arm and leaves the other as it was",
    ),
)
def a_bite_touches_one_arm(right: int, up: int):
    """A bite on one arm of an L leaves the other arm alone."""
    given(right >= 0, up >= 0)
    show(
        all(
            (0 < x <= right and chomp.play(ell(right, up), (x, y)) == ell(x - 1, up))
            or (0 < y <= up and chomp.play(ell(right, up), (x, y)) == ell(right, y - 1))
            for x, y in chomp.moves(ell(right, up))
        )
    )


@claim(
    source=quote(
        LESSON,
        "On the <<m>> by <<n>> bar, for example, biting <<bite>> leaves <<left>>, "
        "and the mirror does the rest",
    )
)
def four_by_four(m: int, n: int, bite: Bite, left: Rows):
    """On 4 by 4, the bite (1, 1) leaves an L with equal arms, and wins."""
    show(chomp.play(bar(m, n), bite) == left == ell(n - 1, n - 1), chomp.losing(left))


@claim(
    source=quote(
        LESSON,
        "The mirror rule says that the L <<rows>> is losing, so the theft had better fail there",
    )
)
def the_ell_is_lost(rows: Rows):
    """The L [4, 1, 1, 1] has equal arms, and is lost."""
    show(rows == ell(len(rows) - 1, len(rows) - 1), chomp.losing(rows))


@claim(
    source=quote(
        LESSON, "And it does, for want of a corner: in <<rows>>, each square survives some bite"
    )
)
def the_ell_has_no_corner(rows: Rows):
    """The L [4, 1, 1, 1] has no square that every bite removes."""
    show(
        chomp.valid(rows),
        all(
            any(has_square(left, x, y) for left in chomp.options(rows))
            for y in range(len(rows))
            for x in range(rows[y])
        ),
    )


@claim(
    source=quote(
        LESSON,
        "Nibble <<rows>> at <<nibble>>, and the only winning reply is <<reply>>, which leaves"
        " <<after>>. Played first, <<reply>> leaves <<instead>> instead, a winning position "
        "for your opponent. The nibbled square is still there, and it gives the thief away",
    )
)
def the_reply_cannot_be_stolen(rows: Rows, nibble: Bite, reply: Bite, after: Rows, instead: Rows):
    """On the L, the reply (0, 3) to (3, 0) fails as an opening."""
    show(
        chomp.winning_moves(chomp.play(rows, nibble)) == [reply],
        chomp.play(chomp.play(rows, nibble), reply) == after,
        chomp.play(rows, reply) == instead,
        chomp.winning(instead),
        has_square(instead, nibble[0], nibble[1]),
    )
