"""One pile. A position is (pebbles, most), and a move takes from 1 to `most` pebbles."""

from verify import Game

Pile = tuple[int, int]


def valid(p: Pile) -> bool:
    pebbles, most = p
    return pebbles >= 0 and most >= 1


def moves(p: Pile) -> list[int]:
    pebbles, most = p
    return list(range(1, min(pebbles, most) + 1))


def play(p: Pile, take: int) -> Pile:
    pebbles, most = p
    return pebbles - take, most


def pebbles_left(p: Pile) -> int:
    return p[0]


def one_heap(p: Pile) -> list[int]:
    return [p[0]]


take_away = Game(moves, play, valid=valid, measure=pebbles_left, picture="heaps", view=one_heap)
last_pebble_loses = Game(
    moves, play, valid=valid, measure=pebbles_left, misere=True, picture="heaps", view=one_heap
)
