import heapq
import math
import sys

n, players, radius = map(int, input().split())
xs, ys, owner, flag = map(list, zip(*(map(int, input().split()) for _ in range(n))))
edges = [{} for _ in range(n)]


def squared(a, b):
    return (xs[a] - xs[b]) ** 2 + (ys[a] - ys[b]) ** 2


def join(a, b):
    edges[a][b] = edges[b][a] = math.isqrt(squared(a, b) - 1) + 1


def search(s, may_leave=lambda castle: True, t=None):
    distance, before, queue = {s: 0}, {}, [(0, s)]
    while queue:
        d, castle = heapq.heappop(queue)
        if castle == t:
            break
        if d == distance[castle] and may_leave(castle):
            for other, weight in edges[castle].items():
                if d + weight < distance.get(other, math.inf):
                    distance[other], before[other] = d + weight, castle
                    heapq.heappush(queue, (d + weight, other))
    return distance, before


def path(kind, s, t):
    allowed = {"ANY": True, "MOVE": owner[t] in (0, owner[s]), "ATTACK": owner[t] != 0}[kind]
    distance, before = search(s, lambda c: kind == "ANY" or 0 != owner[c] == owner[s], t)
    if s != t and not (allowed and t in distance):
        return "NONE"
    way = [t]
    while way[-1] != s:
        way.append(before[way[-1]])
    return f"{distance[t]}: " + " ".join(map(str, reversed(way)))


def mission(kind, numbers):
    owners = {owner[c] for c in range(n) if kind != "FLAGS" or flag[c]}
    if len(owners) == 1 and 0 not in owners:
        return f"WINNER {owners.pop()}"
    if kind != "ROUNDS" or numbers[0] <= numbers[1]:
        return "OPEN"
    scores = numbers[2:]
    return "DRAW" if scores.count(max(scores)) > 1 else f"WINNER {scores.index(max(scores)) + 1}"


last, rest = 0, set(range(1, n))
while rest:
    nearest = min(rest, key=lambda c: (squared(last, c), c))
    join(last, nearest)
    rest.remove(last := nearest)
for a in range(n):
    for b in range(a):
        if squared(a, b) <= radius * radius:
            join(a, b)

for line in sys.stdin:
    match line.split():
        case ["EDGES"]:
            pairs = sorted((a, b, w) for a in range(n) for b, w in edges[a].items() if a < b)
            print(len(pairs), *(f"{a} {b} {w}" for a, b, w in pairs), sep="\n")
        case ["CUT", a, b]:
            edges[int(a)].pop(int(b), None)
            edges[int(b)].pop(int(a), None)
        case ["OWNER", castle, player]:
            owner[int(castle)] = int(player)
        case ["CONNECTED"]:
            print("YES" if len(search(0)[0]) == n else "NO")
        case ["PATH", kind, s, t]:
            print(path(kind, int(s), int(t)))
        case ["ALLPAIRS"]:
            for distance, _ in map(search, range(n)):
                print(*(distance.get(t, -1) for t in range(n)))
        case ["MISSION", kind, *numbers]:
            print(mission(kind, list(map(int, numbers))))
