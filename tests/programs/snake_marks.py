"""No list at all: a walled board whose marks point towards the head, and two pointers."""

import sys

read = sys.stdin.readline
size = int(read())
grid = [["#"] * (size + 2) for _ in range(size + 2)]
for i in range(1, size + 1):
    for j in range(1, size + 1):
        grid[i][j] = "."
for _ in range(int(read())):
    i, j = map(int, read().split())
    grid[i][j] = "*"
orders = [read().split() for _ in range(int(read()))]
WAYS = {"E": (0, 1), "S": (1, 0), "W": (0, -1), "N": (-1, 0)}
LEFT = {"E": "N", "N": "W", "W": "S", "S": "E"}
RIGHT = {"N": "E", "W": "N", "S": "W", "E": "S"}

hi = hj = ti = tj = 1
way = grid[1][1] = "E"
elapsed = done = 0
while True:
    if done < len(orders) and int(orders[done][0]) == elapsed:
        way = LEFT[way] if orders[done][1] == "L" else RIGHT[way]
        done += 1
    elapsed += 1
    grid[hi][hj] = way
    hi += WAYS[way][0]
    hj += WAYS[way][1]
    found = grid[hi][hj]
    if found not in ".*":
        print(elapsed)
        sys.exit()
    grid[hi][hj] = way
    if found == ".":
        di, dj = WAYS[grid[ti][tj]]
        grid[ti][tj] = "."
        ti += di
        tj += dj
