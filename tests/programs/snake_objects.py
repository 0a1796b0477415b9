"""Objects all the way down, and a heading that is never reduced."""

from collections import deque


class Point:
    def __init__(self, row, column):
        self.row = row
        self.column = column

    def __eq__(self, other):
        return self.row == other.row and self.column == other.column


class Snake:
    def __init__(self):
        self.parts = deque([Point(1, 1)])
        self.quarters = 0

    def ahead(self):
        down, right = [(0, 1), (1, 0), (0, -1), (-1, 0)][self.quarters % 4]
        return Point(self.parts[0].row + down, self.parts[0].column + right)


class Game:
    def __init__(self):
        self.size = int(input())
        self.fruit = [Point(*map(int, input().split())) for _ in range(int(input()))]
        self.orders = deque(input().split() for _ in range(int(input())))
        self.snake = Snake()
        self.time = 0

    def tick(self):
        self.time += 1
        point = self.snake.ahead()
        if min(point.row, point.column) < 1 or max(point.row, point.column) > self.size:
            return False
        if point in self.snake.parts:
            return False
        self.snake.parts.appendleft(point)
        if point in self.fruit:
            self.fruit.remove(point)
        else:
            self.snake.parts.pop()
        if self.orders and int(self.orders[0][0]) == self.time:
            self.snake.quarters += 1 if self.orders.popleft()[1] == "D" else -1
        return True


game = Game()
while game.tick():
    pass
print(game.time)
