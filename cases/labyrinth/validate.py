"""What the handout promises about a maze and its queries."""

import re

from maze import Case, Cell, Maze, read_starts

PAIR = r"[1-9][0-9]{0,2} [1-9][0-9]{0,2}\n"
LARGEST_SIDE = 150
MOST_QUERIES = 100
TOO_DEEP = 800
MOST_WAYS = 500
MOST_STEPS = 20_000


def validate(case: Case, cycles: bool = False) -> None:
    maze = read_maze(case.input)
    openings = {cell for cell in maze.white if maze.on_edge(cell)}
    if any(openings.intersection(maze.neighbours(cell)) for cell in openings):
        raise ValueError("two openings are neighbours")
    if not cycles and maze.has_cycle():
        raise ValueError("the maze has a cycle")
    if not re.fullmatch(f"({PAIR}){{1,{MOST_QUERIES}}}", case.stdin):
        raise ValueError(f"stdin must be 1 to {MOST_QUERIES} lines of `column row`")
    for start in read_starts(case):
        if start not in maze.white:
            raise ValueError(f"the start {start} is not a white cell")
        if not search_is_small(maze, start, TOO_DEEP):
            raise ValueError(
                f"the search from {start} is too deep, too long or finds too many ways"
            )


def read_maze(text: str) -> Maze:
    if not re.fullmatch(PAIR + r"([.#]+\n)+", text):
        raise ValueError("the file must be a line `rows columns` and then rows of . and #")
    maze = Maze.read(text)
    if maze.text() != text:
        raise ValueError("the rows do not fit the first line")
    if max(maze.width, maze.height) > LARGEST_SIDE:
        raise ValueError(f"the maze has more than {LARGEST_SIDE} rows or columns")
    return maze


def search_is_small(maze: Maze, start: Cell, too_deep: int) -> bool:
    """Whether backtracking from `start` stays within the bounds on depth, steps and ways out."""
    path: dict[Cell, None] = {}
    waiting = [(start, 0)]
    steps = ways = 0
    while waiting:
        cell, depth = waiting.pop()
        while len(path) > depth:
            path.popitem()
        path[cell] = None
        steps += 1
        if maze.on_edge(cell):
            ways += 1
        else:
            waiting += [(side, depth + 1) for side in maze.neighbours(cell) if side not in path]
        if len(path) >= too_deep or steps > MOST_STEPS or ways > MOST_WAYS:
            return False
    return True
