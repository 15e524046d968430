"""The rules of the sliding puzzle, for the scripts beside this file. Nothing here solves one."""

from collections.abc import Iterator, Mapping
from math import isqrt
from typing import Protocol

Board = tuple[int, ...]
Steps = Mapping[str, tuple[int, int]]
"""How many rows down and columns right each letter takes the blank."""

STEPS: Steps = {"V": (0, -1), "H": (0, 1), "O": (-1, 0), "N": (1, 0)}
UNSOLVABLE = "-1\n\n0\n0\n0\n"


class Case(Protocol):
    input: str


def read(text: str) -> Board:
    return tuple(map(int, text.split()[1:]))


def write(board: Board) -> str:
    size = isqrt(len(board))
    rows = (board[start : start + size] for start in range(0, len(board), size))
    return f"{size}\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)


def goal(size: int) -> Board:
    return (*range(1, size * size), 0)


def is_solved(board: Board) -> bool:
    return board == goal(isqrt(len(board)))


def swap(board: Board, first: int, second: int) -> Board:
    tiles = list(board)
    tiles[first], tiles[second] = tiles[second], tiles[first]
    return tuple(tiles)


def slide(board: Board, step: tuple[int, int]) -> Board | None:
    """The board after one move, or None if the blank would leave it."""
    size, blank = isqrt(len(board)), board.index(0)
    row, column = blank // size + step[0], blank % size + step[1]
    if 0 <= row < size and 0 <= column < size:
        return swap(board, blank, row * size + column)
    return None


def neighbours(board: Board) -> Iterator[Board]:
    return (moved for step in STEPS.values() if (moved := slide(board, step)))


def manhattan(board: Board) -> int:
    size = isqrt(len(board))
    return sum(
        abs(cell // size - (tile - 1) // size) + abs(cell % size - (tile - 1) % size)
        for cell, tile in enumerate(board)
        if tile
    )
