"""What lessons/stones.md says. Change a number there, and `verify check` will object."""

from verify import claim, decreases, given, quote, show, table

from games.stones import stones


@claim(
    source=quote("../lessons/stones.md", "A pile is lost exactly when it is a multiple of <<k>>"),
    check=range(100),
)
def lost_piles(pile: int, k: int):
    """The lost piles are the multiples of one number."""
    given(pile >= 0)
    show(stones.losing(pile) == (pile % k == 0))

    # The proof, by induction on the pile.
    decreases(pile)
    if pile % k == 0:
        for take in stones.moves(pile):
            lost_piles(pile - take, k)
            assert stones.winning(pile - take), "every move leaves a won pile"
    else:
        lost_piles(pile - pile % k, k)
        assert stones.losing(stones.play(pile, pile % k)), "take the remainder"


@claim(source=quote("../lessons/stones.md", "from a pile of <<pile>>, you win by taking <<take>>"))
def opening(pile: int, take: int):
    """The lesson's opening move wins."""
    show(take in stones.winning_moves(pile))


@claim(source=table("../lessons/stones.md", "Outcome", into="rows"))
def small_piles(rows: list[tuple[int, bool]]):
    """The table of small piles is right."""
    show(
        [pile for pile, _ in rows] == [1, 2, 3, 4, 5],
        all(stones.winning(pile) == won for pile, won in rows),
    )
