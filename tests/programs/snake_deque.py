"""A deque with the head last, marks on a 0-based board, and a table of turns."""

from collections import deque

n = int(input())
board = [[0] * n for _ in range(n)]
for _ in range(int(input())):
    r, c = map(int, input().split())
    board[r - 1][c - 1] = 1
turns = {}
for _ in range(int(input())):
    second, side = input().split()
    turns[int(second)] = side

dr, dc = [0, 1, 0, -1], [1, 0, -1, 0]
r = c = d = t = 0
q = deque([(0, 0)])
board[0][0] = 2
while True:
    t += 1
    r, c = r + dr[d], c + dc[d]
    if r < 0 or c < 0 or r >= n or c >= n:
        break
    if board[r][c] == 2:
        break
    if board[r][c] == 0:
        tr, tc = q.popleft()
        board[tr][tc] = 0
    board[r][c] = 2
    q.append((r, c))
    if t in turns:
        d = (d + 1) % 4 if turns[t] == "D" else (d + 3) % 4
print(t)
