"""A walled board of [colour, pieces] records, (id, heading) pairs, and a branch for each colour."""

import sys

size, count = map(int, sys.stdin.readline().split())
cells = [[[2, []] for _ in range(size + 2)] for _ in range(size + 2)]
for y in range(1, size + 1):
    for x, paint in enumerate(sys.stdin.readline().split(), 1):
        cells[y][x][0] = int(paint)
where = {}
for number in range(1, count + 1):
    y, x, way = map(int, sys.stdin.readline().split())
    cells[y][x][1].append([number, way])
    where[number] = (y, x)
STEP = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}
BACK = {1: 2, 2: 1, 3: 4, 4: 3}

turn = 0
while turn < 1000:
    turn += 1
    for number in range(1, count + 1):
        y, x = where[number]
        here = cells[y][x][1]
        at = 0
        while here[at][0] != number:
            at += 1
        ny, nx = y + STEP[here[at][1]][0], x + STEP[here[at][1]][1]
        if cells[ny][nx][0] == 2:
            here[at][1] = BACK[here[at][1]]
            ny, nx = y + STEP[here[at][1]][0], x + STEP[here[at][1]][1]
        there = cells[ny][nx][1]
        if cells[ny][nx][0] == 0:
            while len(here) > at:
                where[here[at][0]] = (ny, nx)
                there.append(here.pop(at))
        elif cells[ny][nx][0] == 1:
            while len(here) > at:
                where[here[-1][0]] = (ny, nx)
                there.append(here.pop())
        if len(there) > 3:
            print(turn)
            sys.exit(0)
print(-1)
