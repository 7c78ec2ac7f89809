"""Searches of up to millions of positions."""

from verify import claim, quote, show

from games.chomp import Bite, bar, chomp

LESSON = "../../lessons/chomp.md"


@claim(
    source=quote(
        LESSON,
        "But the <<m>> by <<n>> bar has exactly <<count>> winning openings, <<bites>>, "
        "mouthfuls of <<sizes>> squares",
    )
)
def six_by_thirteen(m: int, n: int, count: int, bites: list[Bite], sizes: list[int]):
    """The bar of 6 by 13 has two winning openings."""
    show(len(bites) == count, eaten(m, n, bites) == sizes, chomp.winning_moves(bar(m, n)) == bites)


@claim(
    source=quote(
        LESSON, "The <<m>> by <<n>> bar also has <<count>>, <<bites>>, which swallow <<sizes>>"
    )
)
def eight_by_ten(m: int, n: int, count: int, bites: list[Bite], sizes: list[int]):
    """The bar of 8 by 10 has two winning openings."""
    show(len(bites) == count, eaten(m, n, bites) == sizes, chomp.winning_moves(bar(m, n)) == bites)


def eaten(m: int, n: int, bites: list[Bite]) -> list[int]:
    return [m * n - sum(chomp.play(bar(m, n), bite)) for bite in bites]


@claim(
    source=quote(
        LESSON,
        "Of the bars up to <<height>> by <<width>>, it finds that <<won>> are winning: "
        "all but the lone poison",
    )
)
def every_bar_by_search(height: int, width: int, won: int):
    """A search finds every bar up to 12 by 12 won, except the single square."""
    show(
        won == height * width - 1,
        all(
            chomp.winning(bar(m, n)) == (m * n > 1)
            for m in range(1, height + 1)
            for n in range(1, width + 1)
        ),
    )
