"""Solves the sliding puzzle in the fewest moves, by A* search.

Usage: python Oppgave2.py INPUT OUTPUT
"""

import sys
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from pathlib import Path
from typing import NamedTuple

Board = bytes
"""The tiles, row by row. Bytes are small and quick to hash, and no tile is above 99."""

BLANK = 0
STEPS = {"V": (0, -1), "H": (0, 1), "O": (-1, 0), "N": (1, 0)}
"""How many rows down and columns right each move takes the blank."""


class Solution(NamedTuple):
    moves: str
    visited: int
    discovered: int
    lowered: int


class Puzzle:
    """The rules for boards of one size."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.goal = Board([*range(1, size * size), BLANK])
        self.home = {tile: divmod(cell, size) for cell, tile in enumerate(self.goal)}
        # A move leaves most rows and columns as they were, so nearly every call is a repeat.
        self.line_cost = cache(self._line_cost)

    def successors(self, board: Board) -> Iterator[tuple[str, Board]]:
        """Each legal move, with the board that it leads to."""
        blank = board.index(BLANK)
        row, column = divmod(blank, self.size)
        for move, (down, right) in STEPS.items():
            if 0 <= row + down < self.size and 0 <= column + right < self.size:
                target = blank + down * self.size + right
                tiles = bytearray(board)
                tiles[blank], tiles[target] = tiles[target], BLANK
                yield move, Board(tiles)

    def parity(self, board: Board) -> int:
        """No move changes this, and any two boards that agree on it can reach each other.

        A sideways move keeps the tiles' order. A move up or down takes one tile past
        size - 1 others, and the blank to the next row.
        """
        tiles = [tile for tile in board if tile != BLANK]
        inversions = sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :])
        blank_row = board.index(BLANK) // self.size
        return (inversions + blank_row * (self.size - 1)) % 2

    def estimate(self, board: Board) -> int:
        """A lower bound on the moves left: Manhattan distance plus linear conflicts."""
        size = self.size
        total = 0
        for line in range(size):
            total += self.line_cost(board[line * size : (line + 1) * size], line, 0)
            total += self.line_cost(board[line::size], line, 1)
        return total

    def _line_cost(self, tiles: bytes, line: int, axis: int) -> int:
        """The least moves that the tiles of a row (axis 0) or column (axis 1) make across it.

        Manhattan distance alone is enough for the assignment. The detours add that tiles
        which are in their home line, but out of order, must step out and in again to pass.
        """
        homes = [self.home[tile] for tile in tiles if tile != BLANK]
        distance = sum(abs(home[axis] - line) for home in homes)
        order = [home[1 - axis] for home in homes if home[axis] == line]
        detours = 2 * (len(order) - longest_rising(order))
        return distance + detours


def longest_rising(numbers: list[int]) -> int:
    """The length of the longest increasing subsequence."""
    lowest_ends: list[int] = []
    for number in numbers:
        length = bisect_left(lowest_ends, number)
        lowest_ends[length : length + 1] = [number]
    return len(lowest_ends)


def solve(puzzle: Puzzle, start: Board) -> Solution | None:
    """A shortest way from `start` to the goal, or None if there is no way."""
    if puzzle.parity(start) != puzzle.parity(puzzle.goal):
        return None
    best = {start: ""}
    # Of boards with the same total, the one that looks nearest to the goal comes first.
    queue = [(0, 0, start, "")]
    visited = lowered = 0
    while True:
        _, _, board, moves = heappop(queue)
        if moves != best[board]:
            continue  # heapq cannot lower a cost, so the board was queued again instead.
        visited += 1
        if board == puzzle.goal:
            return Solution(moves, visited, len(best), lowered)
        cost = len(moves) + 1
        for move, successor in puzzle.successors(board):
            if successor in best:
                if len(best[successor]) <= cost:
                    continue
                lowered += 1
            way = best[successor] = moves + move
            left = puzzle.estimate(successor)
            heappush(queue, (cost + left, left, successor, way))


def answer(text: str) -> str:
    """The five output lines for an input."""
    size, *tiles = map(int, text.split())
    solution = solve(Puzzle(size), Board(tiles))
    lines = (-1, "", 0, 0, 0) if solution is None else (len(solution.moves), *solution)
    return "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    target.write_text(answer(source.read_text()), newline="\n")
