"""Mazes that grow cell by cell, so that walls are ragged and white cells also touch at corners."""

from collections.abc import Iterator
from itertools import product
from random import Random

from maze import Case, Cell, Maze, read_starts, sides
from validate import search_is_small

# Well under the handout's bound, so that Python's own limit allows two calls for each cell.
TOO_DEEP = 450
ATTEMPTS = 200

Input = dict[str, str]


def generate(
    rng: Random,
    rows: int,
    columns: int,
    openings: int = 2,
    areas: int = 1,
    loops: int = 0,
    winding: float = 0.7,
    queries: int = 1,
    on_openings: int = 0,
    repeats: int = 0,
) -> Input:
    """A maze with up to `areas` separate parts, in which `loops` walls are then knocked down.

    `winding` goes from 0, bushy, to 1, long corridors. There are up to `queries` starts inside and
    `on_openings` on openings, and `repeats` of them are asked again.
    """
    for _ in range(ATTEMPTS):
        maze = Maze(columns, rows, ())
        grow(rng, maze, areas, winding)
        knock_down(rng, maze, loops)
        inside = sorted(maze.white)
        opened = open_up(rng, maze, openings)
        starts = pick(rng, inside, queries) + pick(rng, opened, on_openings)
        if all(search_is_small(maze, start, TOO_DEEP) for start in starts):
            starts += pick(rng, starts, repeats)
            rng.shuffle(starts)
            return as_input(maze, starts)
    raise ValueError("these options give searches that are too large")


def pick(rng: Random, cells: list[Cell], most: int) -> list[Cell]:
    return rng.sample(cells, min(most, len(cells)))


def inner_cells(maze: Maze) -> list[Cell]:
    return list(product(range(2, maze.width), range(2, maze.height)))


def grow(rng: Random, maze: Maze, areas: int, winding: float) -> None:
    """A cell turns white only beside exactly one white cell: no cycle closes, no areas join."""
    tips = []
    for seed in pick(rng, inner_cells(maze), areas):
        if not maze.neighbours(seed):
            maze.white.add(seed)
            tips.append(seed)
    while tips:
        index = -1 if rng.random() < winding else rng.randrange(len(tips))
        free = [
            side
            for side in sides(tips[index])
            if side not in maze.white and not maze.on_edge(side) and len(maze.neighbours(side)) == 1
        ]
        if free:
            tips.append(rng.choice(free))
            maze.white.add(tips[-1])
        else:
            del tips[index]


def knock_down(rng: Random, maze: Maze, loops: int) -> None:
    walls = [cell for cell in inner_cells(maze) if cell not in maze.white]
    maze.white.update(pick(rng, [wall for wall in walls if len(maze.neighbours(wall)) > 1], loops))


def open_up(rng: Random, maze: Maze, openings: int) -> list[Cell]:
    doors = [side for cell in sorted(maze.white) for side in sides(cell) if maze.on_edge(side)]
    rng.shuffle(doors)
    opened: list[Cell] = []
    for door in doors:
        if len(opened) < openings and not any(side in opened for side in sides(door)):
            opened.append(door)
    maze.white.update(opened)
    return opened


def as_input(maze: Maze, starts: list[Cell]) -> Input:
    return {"input": maze.text(), "stdin": "".join(f"{x} {y}\n" for x, y in starts)}


def shrink(case: Case) -> Iterator[Input]:
    """Fewer queries, then fewer rows and columns, then fewer white cells."""
    maze, starts = Maze.read(case.input), read_starts(case)
    if len(starts) > 1:
        yield from (as_input(maze, [start]) for start in starts)
        yield from (as_input(maze, starts[:i] + starts[i + 1 :]) for i in range(len(starts)))
    for axis, size in enumerate((maze.width, maze.height)):
        for line in range(1, size + 1):
            if all(start[axis] != line for start in starts):
                yield without_line(maze, starts, axis, line)
    for cell in sorted(maze.white - set(starts)):
        yield as_input(Maze(maze.width, maze.height, maze.white - {cell}), starts)


def without_line(maze: Maze, starts: list[Cell], axis: int, line: int) -> Input:
    """Take out one column (axis 0) or row (axis 1), and close the gap."""
    dx, dy = (1, 0) if axis == 0 else (0, 1)

    def moved(cell: Cell) -> Cell:
        return (cell[0] - dx, cell[1] - dy) if cell[axis] > line else cell

    white = (moved(cell) for cell in maze.white if cell[axis] != line)
    return as_input(Maze(maze.width - dx, maze.height - dy, white), list(map(moved, starts)))
