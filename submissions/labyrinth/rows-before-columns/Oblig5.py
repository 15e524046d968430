import sys

maze = [""] + [" " + row for row in open(sys.argv[1]).read().split()[2:]]


def walk(row, column, trail):
    here = f"({row}, {column})"
    if maze[row][column] == "#" or here in trail:
        return 0
    if row in (1, len(maze) - 1) or column in (1, len(maze[1]) - 1):
        print(" --> ".join(trail + [here]))
        return 1
    total = 0
    for down, right in ((-1, 0), (0, 1), (1, 0), (0, -1)):
        total += walk(row + down, column + right, trail + [here])
    return total


for query in sys.stdin:
    column, row = query.split()
    if not walk(int(row), int(column), []):
        print("Ingen utveier.")
    print()
