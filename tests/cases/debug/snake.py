import sys
from collections import deque

input = sys.stdin.readline

n = int(input())
k = int(input())
board = [[0] * n for _ in range(n)]
for _ in range(k):
    a, b = map(int, input().split())
    board[a - 1][b - 1] = 1  # 사과
count = int(input())
turns = {}
for _ in range(count):
    t, c = input().split()
    turns[int(t)] = c

# 동 남 서 북
dx = [0, 1, 0, -1]
dy = [1, 0, -1, 0]


def in_range(x, y):
    return 0 <= x < n and 0 <= y < n


def solve():
    x, y, d, time = 0, 0, 0, 0
    q = deque([(0, 0)])
    board[0][0] = 2
    while True:
        time += 1
        nx, ny = x + dx[d], y + dy[d]
        if not in_range(nx, ny) or board[nx][ny] == 2:
            return time
        if board[nx][ny] == 0:
            tx, ty = q.popleft()
            board[tx][ty] = 0
        board[nx][ny] = 2
        q.append((nx, ny))
        x, y = nx, ny
        if time in turns:
            if turns[time] == "D":
                d = (d + 1) % 4
            if turns[time] == "L":
                d = (d - 1) % 4


print(solve())
