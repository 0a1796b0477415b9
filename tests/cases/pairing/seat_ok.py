n = int(input())
board = [[0] * n for _ in range(n)]
wishes = [[0] * 4 for _ in range(n * n + 1)]
chosen = [0] * (n * n + 1)


def beside(x, y):
    cells = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
    return [board[a][b] for a, b in cells if 0 <= a < n and 0 <= b < n]


def friends(student, x, y):
    return sum(wishes[student][k] in beside(x, y) for k in range(4))


for _ in range(n * n):
    student, *wishes[student] = map(int, input().split())
    free = [(x, y) for x in range(n) for y in range(n) if not board[x][y]]
    x, y = max(free, key=lambda at: (friends(student, *at), beside(*at).count(0)))
    board[x][y] = student
    chosen[student] = x * n + y
print(sum(10 ** friends(board[x][y], x, y) // 10 for x in range(n) for y in range(n)))
