import sys

with open(sys.argv[1]) as file:
    rows = file.read().split()[2:]


def ways_from(way):
    x, y = way[-1]
    if x in (1, len(rows[0])) or y in (1, len(rows)):
        return [way]
    found = []
    for cell in [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]:
        if rows[cell[1] - 1][cell[0] - 1] == "." and cell not in way:
            found += ways_from([*way, cell])
    return found


def spelled(way):
    return " --> ".join(map(str, way))


for line in sys.stdin:
    ways = ways_from([tuple(map(int, line.split()))])
    if not ways:
        print("Ingen utveier.")
    elif sys.argv[2:] == ["korteste"]:
        shortest = min(ways, key=len)
        print("Antall utveier:", len(ways))
        print(spelled(shortest))
        for y, row in enumerate(rows, 1):
            print("".join("*" if (x, y) in shortest else sign for x, sign in enumerate(row, 1)))
    else:
        print("\n".join(map(spelled, ways)))
    print()
