from collections import deque
board = [list(input()) for _ in range(12)]
def bfs(i, j, seen):
    q = deque([(i, j)]); seen[i][j] = True; g = [(i, j)]
    while q:
        y, x = q.popleft()
        for dy, dx in ((0,1),(1,0),(0,-1),(-1,0)):
            ny, nx = y+dy, x+dx
            if 0<=ny<12 and 0<=nx<6 and not seen[ny][nx] and board[ny][nx]==board[i][j]:
                seen[ny][nx] = True
                q.append((ny,nx)); g.append((ny,nx))
    return g
def find():
    seen = [[False]*6 for _ in range(12)]
    out = []
    for i in range(12):
        for j in range(6):
            if board[i][j] != '.' and not seen[i][j]:
                g = bfs(i, j, seen)
                if len(g) >= 4: out += g
    return out
def pop(cells):
    for y, x in cells:
        board[y][x] = '.'
def gravity():
    for x in range(6):
        col = [board[y][x] for y in range(12) if board[y][x] != '.']
        col = ['.']*(12-len(col)) + col
        for y in range(12):
            board[y][x] = col[y]
ans = 0
while True:
    cells = find()
    if not cells: break
    pop(cells)
    gravity()
    ans += 1
print(ans)
