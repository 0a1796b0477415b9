# Right, and accepted by BOJ's Python 3. It needs 3.10 for `match`.
from collections import deque

n = int(input())
apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
turns = {int(x): c for x, c in (input().split() for _ in range(int(input())))}
body, (dr, dc), t = deque([(1, 1)]), (0, 1), 0
while True:
    t += 1
    head = r, c = body[-1][0] + dr, body[-1][1] + dc
    if not (0 < r <= n and 0 < c <= n) or head in body:
        break
    body.append(head)
    apples.remove(head) if head in apples else body.popleft()
    match turns.get(t):
        case "D":
            dr, dc = dc, -dr
        case "L":
            dr, dc = -dc, dr
print(t)
