"""Find every way out of a maze by recursive backtracking.

Usage: python3 Oblig5.py MAZE [korteste], with a line `column row` on stdin for each start.
"""

import sys

Cell = tuple[int, int]
"""Column and row, counted from 1."""

Way = list[Cell]


class Maze:
    def __init__(self, rows: list[str]) -> None:
        self.width = len(rows[0])
        self.height = len(rows)
        self.white = {
            (x, y)
            for y, row in enumerate(rows, start=1)
            for x, sign in enumerate(row, start=1)
            if sign == "."
        }

    def is_opening(self, cell: Cell) -> bool:
        x, y = cell
        return cell in self.white and (x in (1, self.width) or y in (1, self.height))

    def white_neighbours(self, cell: Cell) -> list[Cell]:
        x, y = cell
        sides = [(x - 1, y), (x + 1, y), (x, y + 1), (x, y - 1)]
        return [side for side in sides if side in self.white]

    def ways_out(self, start: Cell) -> list[Way]:
        """Every way from `start` to an opening that visits no cell twice."""
        ways: list[Way] = []
        path: Way = []
        on_path: set[Cell] = set()

        def walk(cell: Cell) -> None:
            path.append(cell)
            on_path.add(cell)
            if self.is_opening(cell):
                ways.append(path.copy())
            else:
                for neighbour in self.white_neighbours(cell):
                    if neighbour not in on_path:
                        walk(neighbour)
            # Wind the thread back in: another way may need this cell.
            on_path.remove(cell)
            path.pop()

        if start in self.white:
            walk(start)
        return ways

    def picture(self, way: Way) -> list[str]:
        """The maze's rows, with the cells of `way` as stars."""
        signs = dict.fromkeys(self.white, ".") | dict.fromkeys(way, "*")
        return [
            "".join(signs.get((x, y), "#") for x in range(1, self.width + 1))
            for y in range(1, self.height + 1)
        ]


def read_maze(file_name: str) -> Maze:
    with open(file_name, encoding="utf-8") as file:
        _height, _width, *rows = file.read().split()
    return Maze(rows)


def spell(way: Way) -> str:
    return " --> ".join(f"({x}, {y})" for x, y in way)


def answer(maze: Maze, start: Cell, shortest_only: bool) -> list[str]:
    """The lines that answer one query."""
    ways = maze.ways_out(start)
    if not ways:
        return ["Ingen utveier."]
    if shortest_only:
        shortest = min(ways, key=len)
        return [f"Antall utveier: {len(ways)}", spell(shortest), *maze.picture(shortest)]
    return [spell(way) for way in ways]


def main() -> None:
    maze = read_maze(sys.argv[1])
    shortest_only = sys.argv[2:] == ["korteste"]
    # The search goes one call deeper for each cell of the path.
    sys.setrecursionlimit(sys.getrecursionlimit() + len(maze.white))
    numbers = [int(word) for word in sys.stdin.read().split()]
    for column, row in zip(numbers[::2], numbers[1::2], strict=True):
        print("\n".join(answer(maze, (column, row), shortest_only)))
        print()


if __name__ == "__main__":
    main()
