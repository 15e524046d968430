import heapq
import sys

with open(sys.argv[1]) as file:
    n, *tiles = map(int, file.read().split())
start, goal = tuple(tiles), (*range(1, n * n), 0)


def away(tile, place):
    return abs(place // n - (tile - 1) // n) + abs(place % n - (tile - 1) % n)


def solvable():
    order = [tile for tile in start if tile]
    inversions = sum(a > b for i, a in enumerate(order) for b in order[i:])
    return (inversions + (n + 1) * (n - 1 - start.index(0) // n)) % 2 == 0


def solve():
    guess = sum(away(tile, place) for place, tile in enumerate(start) if tile)
    queue, cost, visited, lowered = [(guess, guess, "", start)], {start: 0}, 0, 0
    while True:
        _, guess, moves, board = heapq.heappop(queue)
        if len(moves) > cost[board]:
            continue
        visited += 1
        if board == goal:
            return len(moves), moves, visited, len(cost), lowered
        blank = board.index(0)
        for letter, down, right in (("V", 0, -1), ("H", 0, 1), ("O", -1, 0), ("N", 1, 0)):
            if 0 <= blank // n + down < n and 0 <= blank % n + right < n:
                place, cells, steps = blank + down * n + right, list(board), len(moves) + 1
                cells[blank], cells[place] = cells[place], 0
                after = tuple(cells)
                if steps < cost.get(after, steps + 1):
                    lowered += after in cost
                    cost[after] = steps
                    rest = guess + away(board[place], blank) - away(board[place], place)
                    heapq.heappush(queue, (steps + rest, rest, moves + letter, after))


with open(sys.argv[2], "w") as file:
    print(*(solve() if solvable() else (-1, "", 0, 0, 0)), sep="\n", file=file)
