"""A solution of Snake that looks right, and is not."""

from collections import deque

n = int(input())
apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
turns = {int(x): side for x, side in (input().split() for _ in range(int(input())))}

body = deque([(1, 1)])
dr, dc = 0, 1
time = 0
while True:
    time += 1
    r, c = body[-1][0] + dr, body[-1][1] + dc
    if not (1 <= r <= n and 1 <= c <= n) or (r, c) in body:
        break
    body.append((r, c))
    if (r, c) not in apples:
        body.popleft()
    if time in turns:
        dr, dc = (dc, -dr) if turns[time] == "D" else (-dc, dr)
print(time)
