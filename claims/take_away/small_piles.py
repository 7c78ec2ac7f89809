"""The first few piles, worked out backwards."""

from verify import claim, given, quote, show, table

from games.take_away import take_away

LESSON = "../../lessons/winning-positions.md"
MOST = quote(
    LESSON,
    "You and a friend alternate, and on your turn you pocket at least 1 pebble and at most "
    "<<most>>",
)

Line = tuple[int, bool, list[int]]


@claim(source=quote(LESSON, "Whoever pockets the last pebble wins"))
def the_last_pebble_wins(most: int):
    """Whatever the limit, taking the last pebble wins."""
    given(most >= 1)
    show(take_away.winning_moves((1, most)) == [1])


@claim(
    source=[
        quote(
            LESSON,
            "Facing <<n>> pebbles you have already lost, because your friend has just pocketed "
            "the last one",
        ),
        MOST,
    ]
)
def the_empty_pile(n: int, most: int):
    """The empty pile is lost before a move is made."""
    show(take_away.moves((n, most)) == [], take_away.losing((n, most)))


@claim(
    source=[
        quote(
            LESSON,
            "Facing anything from <<low>> to <<high>> pebbles, you win by sweeping up the lot",
        ),
        MOST,
    ]
)
def one_sweep(low: int, high: int, most: int):
    """The piles that can be taken whole are won by doing so."""
    show(all(n in take_away.winning_moves((n, most)) for n in range(low, high + 1)), low <= high)


@claim(
    source=[
        quote(
            LESSON,
            "But <<n>> pebbles are a trap: you can leave <<left>>, and each of those hands "
            "the sweep to your friend",
        ),
        MOST,
    ]
)
def the_first_trap(n: int, left: list[int], most: int):
    """From the first pile that cannot be taken whole, every move leaves one that can."""
    show(
        take_away.losing((n, most)),
        take_away.options((n, most)) == [(rest, most) for rest in left],
        all(rest in take_away.winning_moves((rest, most)) for rest in left),
    )


@claim(
    source=[
        table(
            LESSON,
            "Good takes",
            into="lines",
            columns=["Pebbles", "For the player to move", "Good takes"],
        ),
        quote(LESSON, "Here are the piles from <<first>> to <<last>>"),
        MOST,
    ]
)
def table_of_piles(lines: list[Line], first: int, last: int, most: int):
    """The table gives the outcome and every winning move of each small pile."""
    show(
        all(
            take_away.winning((n, most)) == won and take_away.winning_moves((n, most)) == takes
            for n, won, takes in lines
        ),
        [n for n, _, _ in lines] == list(range(first, last + 1)),
    )


@claim(
    source=[
        quote(
            LESSON,
            "A pile of <<n>> is winning, but take <<take>>, leaving <<left>>, "
            "and now your friend is the one who can force a win",
        ),
        MOST,
    ]
)
def a_mistake_loses(n: int, take: int, left: int, most: int):
    """A first player who could win can lose by one wrong move."""
    show(
        take_away.winning((n, most)),
        take_away.play((n, most), take) == (left, most),
        take_away.winning((left, most)),
    )
