"""A list with the head first, (x, y) from 1, a vector for a heading, and a loop for each leg."""

import sys


def main():
    words = iter(sys.stdin.read().split())
    size = int(next(words))
    food = set()
    for _ in range(int(next(words))):
        y, x = int(next(words)), int(next(words))
        food.add((x, y))
    plan = [(int(next(words)), next(words)) for _ in range(int(next(words)))]
    visited = [(1, 1)]
    vx, vy = 1, 0
    clock = 0
    for until, side in plan:
        while clock < until:
            clock += 1
            head = (visited[0][0] + vx, visited[0][1] + vy)
            if head in visited or not (1 <= head[0] <= size and 1 <= head[1] <= size):
                return clock
            visited.insert(0, head)
            if head in food:
                food.remove(head)
            else:
                visited.pop()
        if side == "L":
            vx, vy = vy, -vx
        else:
            vx, vy = -vy, vx
    while True:
        clock += 1
        head = (visited[0][0] + vx, visited[0][1] + vy)
        if head in visited or not (1 <= head[0] <= size and 1 <= head[1] <= size):
            return clock
        visited.insert(0, head)
        if head in food:
            food.remove(head)
        else:
            visited.pop()


print(main())
