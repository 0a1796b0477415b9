import sys

input = sys.stdin.readline

n, k = map(int, input().split())
color = [list(map(int, input().split())) for _ in range(n)]
chess = [[[] for _ in range(n)] for _ in range(n)]
horse = []
for i in range(k):
    x, y, d = map(int, input().split())
    horse.append([x - 1, y - 1, d - 1])
    chess[x - 1][y - 1].append(i)

dx = [0, 0, -1, 1]
dy = [1, -1, 0, 0]
rev = [1, 0, 3, 2]


def blocked(x, y):
    return not (0 <= x < n and 0 <= y < n) or color[x][y] == 2


def move(i):
    x, y, d = horse[i]
    nx, ny = x + dx[d], y + dy[d]
    if blocked(nx, ny):
        d = rev[d]
        horse[i][2] = d
        nx, ny = x + dx[d], y + dy[d]
        if blocked(nx, ny):
            return False
    idx = chess[x][y].index(i)
    group = chess[x][y][idx:]
    chess[x][y] = chess[x][y][:idx]
    if color[nx][ny] == 1:
        group.reverse()
    for h in group:
        horse[h][0], horse[h][1] = nx, ny
    chess[nx][ny].extend(group)
    return len(chess[nx][ny]) >= 4


for turn in range(1, 1001):
    for i in range(k):
        if move(i):
            print(turn)
            sys.exit()
print(-1)
