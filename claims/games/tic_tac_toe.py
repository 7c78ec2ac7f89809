"""Tic-tac-toe. The cells are numbered from 1 to 9, row by row.

A board holds 1 for a mark of the player to move, -1 for the other's and 0 for an empty cell, so the
signs flip with every move.
"""

from verify import Game

Board = list[int]

EMPTY = [0] * 9
LINES = [(1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7)]


def valid(board: Board) -> bool:
    return len(board) == 9 and all(-1 <= mark <= 1 for mark in board)


def beaten(board: Board) -> bool:
    return any(board[a - 1] + board[b - 1] + board[c - 1] == -3 for a, b, c in LINES)


def moves(board: Board) -> list[int]:
    return [] if beaten(board) else [cell for cell in range(1, 10) if board[cell - 1] == 0]


def play(board: Board, cell: int) -> Board:
    return [-1 if i == cell - 1 else -mark for i, mark in enumerate(board)]


def empty_cells(board: Board) -> int:
    return sum(1 for i in range(9) if board[i] == 0)


def result(board: Board) -> int:
    return -1 if beaten(board) else 0


def crosses_first(board: Board) -> list[int]:
    """The board with 1 for each mark of the player who began."""
    return board if empty_cells(board) % 2 == 1 else [-mark for mark in board]


tic_tac_toe = Game(
    moves,
    play,
    valid=valid,
    measure=empty_cells,
    result=result,
    picture="grid",
    view=crosses_first,
    marks={1: "X", -1: "O"},
)
