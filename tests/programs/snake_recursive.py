"""A call for each second, with the state in its arguments."""

import sys

sys.setrecursionlimit(30000)


def crawl(tail, facing, now):
    y, x = tail[-1]
    y += (facing == 2) - (facing == 0)
    x += (facing == 1) - (facing == 3)
    if not (0 <= y < n and 0 <= x < n) or [y, x] in tail:
        return now + 1
    if apple[y][x]:
        apple[y][x] = False
        longer = [*tail, [y, x]]
    else:
        longer = [*tail[1:], [y, x]]
    return crawl(longer, (facing + spin.get(now + 1, 0)) % 4, now + 1)


n = int(input())
apple = [[False] * 100 for _ in range(100)]
for _ in range(int(input())):
    a, b = map(int, input().split())
    apple[a - 1][b - 1] = True
spin = {}
for _ in range(int(input())):
    a, b = input().split()
    spin[int(a)] = -1 if b == "L" else 1
print(crawl([[0, 0]], 1, 0))
