from collections import deque
n, m = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(n)]
def air():
    v = [[0]*m for _ in range(n)]; q = deque([(0,0)]); v[0][0] = 1; melt = []
    while q:
        x, y = q.popleft()
        for dx, dy in ((0,1),(1,0),(0,-1),(-1,0)):
            nx, ny = x+dx, y+dy
            if 0<=nx<n and 0<=ny<m and not v[nx][ny]:
                v[nx][ny] = 1
                if a[nx][ny]: melt.append((nx,ny))
                else: q.append((nx,ny))
    return melt
t = 0
while any(map(any, a)):
    for x, y in air(): a[x][y] = 0
    t += 1
print(t)
