"""Makes boards, and smaller boards from a board."""

from collections.abc import Iterator
from functools import cache
from math import isqrt
from random import Random

from boards import Board, Case, goal, manhattan, neighbours, read, swap, write


def generate(
    rng: Random, size: int, depth: int | None = None, walk: int = 0, solvable: bool = True
) -> str:
    """A board exactly `depth` moves from the goal, or at most `walk`.

    `depth` lists every board that near, so it suits sizes 2 and 3 only.
    """
    board = wander(rng, size, walk) if depth is None else rng.choice(layer(size, depth))
    if not solvable:
        board = swap(board, *rng.sample([cell for cell, tile in enumerate(board) if tile], 2))
    return write(board)


@cache
def layer(size: int, depth: int) -> list[Board]:
    """The boards that need exactly `depth` moves, sorted."""
    if depth <= 0:
        return [goal(size)] if depth == 0 else []
    # Every move changes the parity of the depth, so it leads one layer out or one layer in.
    reached = {moved for board in layer(size, depth - 1) for moved in neighbours(board)}
    return sorted(reached.difference(layer(size, depth - 2)))


def wander(rng: Random, size: int, moves: int) -> Board:
    """Where a random walk from the goal ends, if it never undoes its last move."""
    previous = board = goal(size)
    for _ in range(moves):
        onward = [moved for moved in neighbours(board) if moved != previous]
        previous, board = board, rng.choice(onward)
    return board


def shrink(case: Case) -> Iterator[str]:
    """The board without a solved first row and column, then those a move nearer the goal."""
    board = read(case.input)
    size = isqrt(len(board))
    inner = [cell for cell in range(size, len(board)) if cell % size]
    renumbered = dict(zip((goal(size)[cell] for cell in inner), goal(size - 1), strict=True))
    if size > 2 and all(board[cell] in renumbered for cell in inner):
        yield write(tuple(renumbered[board[cell]] for cell in inner))
    yield from (write(moved) for moved in neighbours(board) if manhattan(moved) < manhattan(board))
