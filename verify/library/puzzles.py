"""Puzzles with moves, which need not end: invariants, monovariants and colourings."""

from collections.abc import Callable
from typing import TypeVar

from verify import claim, decreases, given, show

S = TypeVar("S")
Cell = tuple[int, int]


def is_path(moves: Callable[[S], list[S]], path: list[S]) -> bool:
    """Whether each state is one move from the one before."""
    return len(path) >= 1 and all(path[i + 1] in moves(path[i]) for i in range(len(path) - 1))


@claim
def invariant_is_kept(
    moves: Callable[[S], list[S]], value: Callable[[S], int], path: list[S]
) -> None:
    """What no move changes is the same at the end as at the start."""
    given(is_path(moves, path), all(value(t) == value(s) for s in path for t in moves(s)))
    show(value(path[-1]) == value(path[0]))
    decreases(len(path))
    if len(path) > 1:
        assert path[1] in moves(path[0])
        assert value(path[1]) == value(path[0])
        invariant_is_kept(moves, value, path[1:])


@claim
def monovariant_bounds_moves(
    moves: Callable[[S], list[S]], value: Callable[[S], int], path: list[S]
) -> None:
    """What every move lowers falls by at least the number of moves."""
    given(is_path(moves, path), all(value(t) < value(s) for s in path for t in moves(s)))
    show(len(path) - 1 <= value(path[0]) - value(path[-1]))
    decreases(len(path))
    if len(path) > 1:
        assert path[1] in moves(path[0])
        assert value(path[1]) < value(path[0])
        monovariant_bounds_moves(moves, value, path[1:])


def is_tiling(tiles: list[list[Cell]], board: list[Cell]) -> bool:
    """Whether the tiles cover each cell of the board once, and nothing else."""
    return sorted([cell for tile in tiles for cell in tile]) == sorted(board)


@claim
def _same_weight(weight: Callable[[Cell], int], xs: list[Cell], ys: list[Cell]) -> None:
    """Equal lists of cells weigh the same."""
    given(xs == ys)
    show(sum(weight(cell) for cell in xs) == sum(weight(cell) for cell in ys))


@claim
def _tiles_weigh(
    weight: Callable[[Cell], int], each: int, tiles: list[list[Cell]], end: int
) -> None:
    """Tiles of one weight add up to a multiple of it."""
    given(0 <= end <= len(tiles), all(sum(weight(c) for c in tile) == each for tile in tiles))
    show(sum(weight(cell) for tile in tiles[:end] for cell in tile) == each * end)
    decreases(end)
    if end > 0:
        assert sum(weight(cell) for cell in tiles[end - 1]) == each
        _tiles_weigh(weight, each, tiles, end - 1)


@claim
def colouring_counts_tiles(
    weight: Callable[[Cell], int], each: int, tiles: list[list[Cell]], board: list[Cell]
) -> None:
    """Give each cell a weight. If all tiles weigh the same, the board weighs that much for each."""
    given(is_tiling(tiles, board), all(sum(weight(c) for c in tile) == each for tile in tiles))
    show(sum(weight(cell) for cell in board) == each * len(tiles))
    _same_weight(weight, sorted([cell for tile in tiles for cell in tile]), sorted(board))
    _tiles_weigh(weight, each, tiles, len(tiles))


def colour(cell: Cell) -> int:
    """The colour of a square of a chessboard: 1 or -1."""
    return 1 if (cell[0] + cell[1]) % 2 == 0 else -1


def is_domino(tile: list[Cell]) -> bool:
    """Whether a tile is two neighbouring cells."""
    return len(tile) == 2 and abs(tile[0][0] - tile[1][0]) + abs(tile[0][1] - tile[1][1]) == 1


@claim
def dominoes_balance_colours(tiles: list[list[Cell]], board: list[Cell]) -> None:
    """A board that dominoes cover has as many squares of each colour, and two for each domino."""
    given(is_tiling(tiles, board), all(is_domino(tile) for tile in tiles))
    show(sum(colour(cell) for cell in board) == 0, len(board) == 2 * len(tiles))
    for tile in tiles:
        assert sum(colour(cell) for cell in tile) == colour(tile[0]) + colour(tile[1]) == 0
    colouring_counts_tiles(colour, 0, tiles, board)
    colouring_counts_tiles(lambda cell: 1, 2, tiles, board)
