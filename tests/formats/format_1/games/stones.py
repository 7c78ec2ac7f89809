"""Take 1, 2 or 3 stones from a pile. A player who cannot move has lost."""

from verify import Game


def valid(pile: int) -> bool:
    return pile >= 0


def moves(pile: int) -> list[int]:
    return [take for take in [1, 2, 3] if take <= pile]


def play(pile: int, take: int) -> int:
    return pile - take


stones = Game(moves, play, valid=valid)
