"""Objects in a dict of deques with the top first, and a second try by recursion."""

from collections import defaultdict, deque


class Piece:
    def __init__(self, name, row, column, way):
        self.name = name
        self.place = (row, column)
        self.way = [(0, 1), (0, -1), (-1, 0), (1, 0)][way - 1]


class Board:
    def __init__(self):
        size, count = map(int, input().split())
        self.paint = {}
        for row in range(1, size + 1):
            for column, paint in enumerate(input().split(), 1):
                self.paint[row, column] = paint
        self.pieces = [Piece(name, *map(int, input().split())) for name in range(count)]
        self.piles = defaultdict(deque)
        for piece in self.pieces:
            self.piles[piece.place].appendleft(piece)

    def push(self, piece, again):
        goal = (piece.place[0] + piece.way[0], piece.place[1] + piece.way[1])
        if self.paint.get(goal, "2") == "2":
            if not again:
                piece.way = (-piece.way[0], -piece.way[1])
                self.push(piece, True)
            return
        lifted = []
        while piece not in lifted:
            lifted.append(self.piles[piece.place].popleft())
        if self.paint[goal] == "0":
            lifted = lifted[::-1]
        for other in lifted:
            other.place = goal
            self.piles[goal].appendleft(other)

    def play(self):
        turn = 1
        while turn <= 1000:
            for piece in self.pieces:
                self.push(piece, False)
                if len(self.piles[piece.place]) >= 4:
                    return turn
            turn += 1
        return -1


print(Board().play())
