"""Castles: builds the map of a strategy game and answers questions about it.

Usage: python Castles.py < INPUT
"""

import math
import sys
from collections.abc import Callable, Iterator
from heapq import heappop, heappush

Point = tuple[int, int]
NEUTRAL = 0


def squared_distance(a: Point, b: Point) -> int:
    across, up = a[0] - b[0], a[1] - b[1]
    return across * across + up * up


def weight(a: Point, b: Point) -> int:
    """The distance rounded up. A float cannot tell the root of 10**16 + 1 from 10**8."""
    return math.isqrt(squared_distance(a, b) - 1) + 1


def chain(points: list[Point]) -> Iterator[tuple[int, int]]:
    """From castle 0, always on to the nearest castle that is not yet in the chain."""
    last, remaining = 0, list(range(1, len(points)))
    while remaining:
        squares = [squared_distance(points[last], points[castle]) for castle in remaining]
        nearest = remaining.pop(squares.index(min(squares)))  # The first has the lowest number.
        yield last, nearest
        last = nearest


def close_pairs(points: list[Point], radius: int) -> Iterator[tuple[int, int]]:
    """The pairs at most `radius` apart. Each castle looks east, and no farther than that."""
    eastward = sorted(range(len(points)), key=lambda castle: points[castle])
    for index, a in enumerate(eastward):
        for b in eastward[index + 1 :]:
            if points[b][0] - points[a][0] > radius:
                break
            if squared_distance(points[a], points[b]) <= radius * radius:
                yield a, b


class Graph:
    """The castles, by number, and the weighted edges between them."""

    def __init__(self, points: list[Point], radius: int) -> None:
        self.castles = range(len(points))
        self.neighbours: list[dict[int, int]] = [{} for _ in points]
        for a, b in (*chain(points), *close_pairs(points, radius)):
            self.neighbours[a][b] = self.neighbours[b][a] = weight(points[a], points[b])

    def edges(self) -> list[tuple[int, int, int]]:
        return sorted(
            (a, b, length)
            for a in self.castles
            for b, length in self.neighbours[a].items()
            if a < b
        )

    def cut(self, a: int, b: int) -> None:
        self.neighbours[a].pop(b, None)
        self.neighbours[b].pop(a, None)

    def search(
        self, start: int, target: int | None, may_leave: Callable[[int], bool]
    ) -> tuple[list[int], list[int]]:
        """Dijkstra's algorithm: each castle's distance and predecessor, or -1 for none.

        It stops once `target` is settled, when farther castles may not be final yet.
        """
        distance = [-1] * len(self.castles)
        previous = [-1] * len(self.castles)
        distance[start] = 0
        queue = [(0, start)]
        while queue:
            so_far, castle = heappop(queue)
            if castle == target:
                break
            # heapq cannot lower a key, so a castle may come up again after it is settled.
            if so_far > distance[castle] or not may_leave(castle):
                continue
            for neighbour, length in self.neighbours[castle].items():
                known = distance[neighbour]
                if known < 0 or so_far + length < known:
                    distance[neighbour] = so_far + length
                    previous[neighbour] = castle
                    heappush(queue, (so_far + length, neighbour))
        return distance, previous

    def distances(self, start: int) -> list[int]:
        return self.search(start, None, lambda castle: True)[0]


class Game:
    """The map, who owns what, and the commands."""

    def __init__(self, graph: Graph, owners: list[int], flags: list[int]) -> None:
        self.graph = graph
        self.owners = owners
        self.flags = flags

    def obey(self, command: str) -> Iterator[str]:
        """Carries out one command and yields the lines that it prints."""
        match command.split():
            case ["EDGES"]:
                edges = self.graph.edges()
                yield str(len(edges))
                yield from (f"{a} {b} {length}" for a, b, length in edges)
            case ["CUT", a, b]:
                self.graph.cut(int(a), int(b))
            case ["OWNER", castle, player]:
                self.owners[int(castle)] = int(player)
            case ["CONNECTED"]:
                yield "NO" if -1 in self.graph.distances(0) else "YES"
            case ["PATH", kind, start, target]:
                yield self.path(kind, int(start), int(target))
            case ["ALLPAIRS"]:
                for row in map(self.graph.distances, self.graph.castles):
                    yield " ".join(map(str, row))
            case ["MISSION", kind, *numbers]:
                yield self.mission(kind, [int(number) for number in numbers])

    def path(self, kind: str, start: int, target: int) -> str:
        player = self.owners[start]
        may_enter = {
            "ANY": True,
            "MOVE": self.owners[target] in (player, NEUTRAL),
            "ATTACK": self.owners[target] != NEUTRAL,
        }[kind]

        def may_leave(castle: int) -> bool:
            return kind == "ANY" or self.owners[castle] == player != NEUTRAL

        distance, previous = self.graph.search(start, target, may_leave)
        if start != target and (distance[target] < 0 or not may_enter):
            return "NONE"
        way = [target]
        while way[-1] != start:
            way.append(previous[way[-1]])
        return f"{distance[target]}: " + " ".join(map(str, reversed(way)))

    def mission(self, kind: str, numbers: list[int]) -> str:
        wanted = self.flags if kind == "FLAGS" else self.graph.castles
        holders = {self.owners[castle] for castle in wanted}
        if len(holders) == 1 and NEUTRAL not in holders:
            return f"WINNER {holders.pop()}"
        if kind == "ROUNDS":
            current_round, limit, *scores = numbers
            if current_round > limit:
                top = max(scores)
                return "DRAW" if scores.count(top) > 1 else f"WINNER {scores.index(top) + 1}"
        return "OPEN"


def play(lines: Iterator[str]) -> Iterator[str]:
    """The output's lines for the input's lines."""
    count, _players, radius = map(int, next(lines).split())
    rows = [[int(word) for word in next(lines).split()] for _ in range(count)]
    game = Game(
        Graph([(x, y) for x, y, _, _ in rows], radius),
        owners=[owner for _, _, owner, _ in rows],
        flags=[castle for castle, (_, _, _, flag) in enumerate(rows) if flag],
    )
    for command in lines:
        yield from game.obey(command)


if __name__ == "__main__":
    for line in play(sys.stdin):
        print(line)
