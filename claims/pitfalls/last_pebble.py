"""Taking 1 to 3: the moves are given, but not who wins."""

from verify import claim, show

from games.take_away import last_pebble_loses, take_away


def winning(n: int, last_wins: bool) -> bool:
    return take_away.winning((n, 3)) if last_wins else last_pebble_loses.winning((n, 3))


@claim(expect="refuted", at="leave a multiple of 4")
def whatever_the_ending(last_wins: bool):
    """Pitfall: 21 is won and 20 is lost, with no word on the last pebble."""
    show(winning(21, last_wins), not winning(20, last_wins))
    assert not winning(21 - 1, last_wins), "leave a multiple of 4"


@claim(check=[False, True])
def name_the_ending(last_wins: bool):
    """Repair: 21 is won and 20 is lost if the last pebble wins; if it loses, both flip."""
    show(winning(21, last_wins) == last_wins, winning(20, last_wins) != last_wins)
