n, players, radius = input().split()
castles = []
for number in range(n):
    castles.append(input().split())
