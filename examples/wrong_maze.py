"""The shortest way through a maze, with a mistake that maze.in does not show."""

from collections import deque

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
steps = [[0] * width for _ in range(height)]
steps[0][0] = 1
todo = deque([(0, 0)])
while todo:
    y, x = todo.pop()
    for dy, dx in (1, 0), (0, 1), (-1, 0), (0, -1):
        ny, nx = y + dy, x + dx
        if 0 <= ny < height and 0 <= nx < width and rows[ny][nx] == "." and not steps[ny][nx]:
            steps[ny][nx] = steps[y][x] + 1
            todo.append((ny, nx))
print(steps[-1][-1])
