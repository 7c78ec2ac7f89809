"""Any function, and any game: what a parameter of a claim that is a `Callable` or a `Game` means.

The definitions named `any_...` are opaque. A proof knows only that each is total, so it holds
whatever they are. Their bodies read a table, and serve to try a claim on small examples.
"""

from typing import TypeVar

from verify import Game

K = TypeVar("K")
V = TypeVar("V")
P = TypeVar("P")
M = TypeVar("M")
Table = list[tuple[P, tuple[list[tuple[M, P]], int]]]


def any_value(table: list[tuple[K, V]], key: K, otherwise: V) -> V:
    """The value of any function."""
    return ([value for k, value in table if k == key] + [otherwise])[0]


def any_valid(table: Table[P, M], p: P) -> bool:
    """Whether something is a position."""
    return any(q == p for q, _ in table)


def any_rank(table: Table[P, M], p: P) -> int:
    """A number that each move should lower."""
    return min([i for i in range(len(table)) if table[i][0] == p], default=0)


def any_moves(table: Table[P, M], p: P) -> list[M]:
    """The moves that a position should have."""
    return [move for move, _ in table[any_rank(table, p)][1][0]] if table else []


def any_play(table: Table[P, M], p: P, move: M) -> P:
    """Where a move leads."""
    return any_value(table[any_rank(table, p)][1][0], move, p) if table else p


def any_result(table: Table[P, M], p: P) -> int:
    """What a position is worth if it has no move."""
    return table[any_rank(table, p)][1][1] if table else 0


def lawful_moves(table: Table[P, M], p: P) -> list[M]:
    """No move, unless all keep to the rules: so the game ends, and any game that ends is one."""
    lawful = all(
        any_valid(table, any_play(table, p, move))
        and 0 <= any_rank(table, any_play(table, p, move)) < any_rank(table, p)
        for move in any_moves(table, p)
    )
    return any_moves(table, p) if lawful else []


def normal_game(table: Table[P, M]) -> Game[P, M]:
    """Any game that a player with no move loses."""
    return Game(
        lambda p: lawful_moves(table, p),
        lambda p, move: any_play(table, p, move),
        valid=lambda p: any_valid(table, p),
        measure=lambda p: any_rank(table, p),
    )


def scored_game(table: Table[P, M]) -> Game[P, M]:
    """Any game: normal and misere play are those whose result is always -1, or always 1."""
    return Game(
        lambda p: lawful_moves(table, p),
        lambda p, move: any_play(table, p, move),
        valid=lambda p: any_valid(table, p),
        measure=lambda p: any_rank(table, p),
        result=lambda p: max(-1, min(1, any_result(table, p))),
    )
