"""The losing piles, for the lesson's limit and for any other."""

from verify import claim, decreases, given, quote, show

from games.take_away import take_away
from take_away.small_piles import MOST

LESSON = "../../lessons/winning-positions.md"


@claim(
    check=range(500),
    source=[
        quote(LESSON, "A pile is losing exactly when its size is a multiple of <<beat>>"),
        MOST,
    ],
)
def the_pebble_rule(n: int, beat: int, most: int):
    """Taking 1 to 4, the losing piles are exactly the multiples of 5."""
    given(n >= 0)
    show(take_away.losing((n, most)) == (n % beat == 0))
    decreases(n)
    if n % beat == 0:
        for take in take_away.moves((n, most)):
            the_pebble_rule(n - take, beat, most)
            assert (n - take) % beat != 0 and take_away.winning((n - take, most)), quote(
                LESSON,
                "If you are standing on a stone, the next one is out of reach: every take "
                "leaves a pile that is not a multiple of 5, and so is winning for your friend",
            )
    else:
        the_pebble_rule(n - n % beat, beat, most)
        assert take_away.losing(take_away.play((n, most), n % beat)), quote(
            LESSON,
            "If you are in the water, a stone is always within reach: pocket the remainder on"
            " division by 5, and your friend is left with a losing pile",
        )
    assert take_away.losing((n, most)) == (n % beat == 0), quote(
        LESSON,
        "The rule therefore holds for your pile too, and it climbs from the empty table to "
        "any size you like",
    )


@claim(
    check=((n, k) for n in range(60) for k in range(1, 9)),
    source=quote(
        LESSON,
        "If a turn may take from 1 to k pebbles, the losing piles are the multiples of k + 1",
    ),
)
def any_limit(n: int, k: int):
    """Taking 1 to k, the losing piles are exactly the multiples of k + 1."""
    given(n >= 0, k >= 1)
    show(take_away.losing((n, k)) == (n % (k + 1) == 0))
    decreases(n)
    spare = n % (k + 1)
    if spare == 0:
        for take in take_away.moves((n, k)):
            any_limit(n - take, k)
            assert take_away.winning((n - take, k))
    else:
        any_limit(n - spare, k)
        assert take_away.losing(take_away.play((n, k), spare))


@claim(
    source=quote(
        LESSON,
        "With a limit of <<most>>, for instance, "
        "<<lost>> pebbles are losing and <<won>> are winning",
    )
)
def twenty_and_twenty_one(most: int, lost: int, won: int):
    """Taking 1 to 3, a pile of 20 is lost and a pile of 21 is won."""
    show(take_away.losing((lost, most)), take_away.winning((won, most)))
