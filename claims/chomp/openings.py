"""Winning openings that only a search finds."""

from verify import claim, quote, show, table

from games.chomp import Bite, bar, chomp

LESSON = "../../lessons/chomp.md"


@claim(
    source=quote(
        LESSON,
        "So open with that punishment yourself: on the <<m>> by <<n>> bar, <<bite>> is the "
        "one and only winning opening",
    )
)
def three_by_three(m: int, n: int, bite: Bite):
    """The only winning opening on 3 by 3 is (1, 1)."""
    show(chomp.winning_moves(bar(m, n)) == [bite])


@claim(
    source=[
        table(LESSON, "Winning openings", into="lines", columns=["Width", "Winning openings"]),
        quote(
            LESSON,
            "These are all the winning openings on <<m>> rows, for widths from <<low>> to <<high>>",
        ),
    ]
)
def three_rows(lines: list[tuple[int, list[Bite]]], m: int, low: int, high: int):
    """The table lists every winning opening of the first bars with three rows."""
    show(
        all(chomp.winning_moves(bar(m, n)) == bites for n, bites in lines),
        [n for n, _ in lines] == list(range(low, high + 1)),
    )


@claim(
    source=quote(
        LESSON,
        "On the <<m>> by <<n>> bar, where the table seems to promise <<guess>>, "
        "the only winning opening is <<bite>>",
    )
)
def the_pattern_breaks(m: int, n: int, guess: Bite, bite: Bite):
    """On 3 by 9 the pattern of the narrower bars gives a losing opening."""
    show(
        chomp.winning(chomp.play(bar(m, n), guess)),
        chomp.winning_moves(bar(m, n)) == [bite],
    )
