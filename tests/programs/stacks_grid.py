"""A grid of lists and a list of records, all from 0."""

n, k = map(int, input().split())
colour = [list(map(int, input().split())) for _ in range(n)]
grid = [[[] for _ in range(n)] for _ in range(n)]
horses = []
for i in range(k):
    r, c, d = map(int, input().split())
    horses.append([r - 1, c - 1, d - 1])
    grid[r - 1][c - 1].append(i)
dr, dc = [0, 0, -1, 1], [1, -1, 0, 0]


def closed(r, c):
    return r < 0 or c < 0 or r >= n or c >= n or colour[r][c] == 2


def move(i):
    r, c, d = horses[i]
    nr, nc = r + dr[d], c + dc[d]
    if closed(nr, nc):
        d ^= 1
        horses[i][2] = d
        nr, nc = r + dr[d], c + dc[d]
        if closed(nr, nc):
            return False
    level = grid[r][c].index(i)
    group = grid[r][c][level:]
    del grid[r][c][level:]
    if colour[nr][nc] == 1:
        group.reverse()
    grid[nr][nc].extend(group)
    for j in group:
        horses[j][0], horses[j][1] = nr, nc
    return len(grid[nr][nc]) >= 4


def solve():
    for turn in range(1, 1001):
        for i in range(k):
            if move(i):
                return turn
    return -1


print(solve())
