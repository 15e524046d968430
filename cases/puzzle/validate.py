"""Holds an input to the handout's promises."""

from math import isqrt

from boards import Board, Case, manhattan, neighbours, read, write

MOST_MOVES_WHEN_LARGE = 10


def validate(
    case: Case, smallest: int = 2, largest: int = 10, solvable: bool = True, deep: bool = False
) -> None:
    """Only with `deep` may a solvable board above 3x3 be far from the goal."""
    board = read(case.input)
    size = isqrt(len(board))
    assert smallest <= size <= largest, f"N must be from {smallest} to {largest}"
    assert case.input == write(board), "the input must be N, then N rows with single blanks"
    assert sorted(board) == list(range(size * size)), "each of 0 to N*N - 1 must occur once"
    assert is_solvable(board) == solvable, f"the board must be {'' if solvable else 'un'}solvable"
    if size > 3 and solvable and not deep:
        assert is_within(board, MOST_MOVES_WHEN_LARGE), "the board needs too many moves"


def is_solvable(board: Board) -> bool:
    """A move is one swap and one step of the blank, so the two counts keep the same parity."""
    size = isqrt(len(board))
    order = [tile or len(board) for tile in board]
    inversions = sum(a > b for index, a in enumerate(order) for b in order[index + 1 :])
    row, column = divmod(board.index(0), size)
    return inversions % 2 == (row + column) % 2


def is_within(board: Board, moves: int, previous: Board | None = None) -> bool:
    distance = manhattan(board)
    if distance == 0 or distance > moves:
        return distance == 0
    return any(
        is_within(moved, moves - 1, board) for moved in neighbours(board) if moved != previous
    )
