"""The same game when the last pebble loses."""

from verify import claim, decreases, given, quote, show

from games.take_away import last_pebble_loses

LESSON = "../../lessons/winning-positions.md"
MOST = quote(LESSON, "Keep the limit of <<most>> but let the last pebble lose")


@claim(
    source=[quote(LESSON, "the two swap places: <<won>> is winning and <<lost>> is losing"), MOST]
)
def the_answers_swap(won: int, lost: int, most: int):
    """When the last pebble loses, 20 is won and 21 is lost."""
    show(last_pebble_loses.winning((won, most)), last_pebble_loses.losing((lost, most)))


@claim(
    check=range(200),
    source=[
        quote(
            LESSON,
            "In that game the losing piles are those that leave remainder <<spare>> on "
            "division by <<beat>>",
        ),
        MOST,
    ],
)
def one_past_a_multiple(n: int, spare: int, beat: int, most: int):
    """When the last pebble loses, the losing piles are one more than a multiple of 4."""
    given(n >= 0)
    show(last_pebble_loses.losing((n, most)) == (n % beat == spare))
    decreases(n)
    if n % beat == spare:
        for take in last_pebble_loses.moves((n, most)):
            one_past_a_multiple(n - take, spare, beat, most)
            assert last_pebble_loses.winning((n - take, most))
    elif n > 0:
        excess = (n - spare) % beat
        one_past_a_multiple(n - excess, spare, beat, most)
        assert last_pebble_loses.losing(last_pebble_loses.play((n, most), excess))
