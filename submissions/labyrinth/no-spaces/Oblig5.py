import sys

lines = open(sys.argv[1]).read().splitlines()
height, width = map(int, lines[0].split())
white = {(x + 1, y) for y in range(1, height + 1) for x in range(width) if lines[y][x] == "."}

for query in sys.stdin:
    column, row = map(int, query.split())
    stack, count = [[(column, row)]], 0
    while stack:
        path = stack.pop()
        x, y = path[-1]
        if x == 1 or y == 1 or x == width or y == height:
            print(" --> ".join(f"({x},{y})" for x, y in path))
            count += 1
            continue
        around = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        stack += [path + [cell] for cell in (around & white).difference(path)]
    print("Ingen utveier.\n" if count == 0 else "")
