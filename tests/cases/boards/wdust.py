R, C, T = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(R)]
up = [i for i in range(R) if a[i][0] == -1][0]
dn = up + 1
def spread():
    t = [[0]*C for _ in range(R)]
    for i in range(R):
        for j in range(C):
            if a[i][j] > 5:
                v = a[i][j] // 5
                for x, y in ((i+1,j),(i-1,j),(i,j+1),(i,j-1)):
                    if 0 <= x < R and 0 <= y < C and a[x][y] != -1:
                        t[x][y] += v
                        t[i][j] -= v
    for i in range(R):
        for j in range(C):
            a[i][j] += t[i][j]
def blow(s, dirs):
    x, y, d, prev = s, 1, 0, 0
    while (x, y) != (s, 0):
        a[x][y], prev = prev, a[x][y]
        if not (0 <= x+dirs[d][0] < R and 0 <= y+dirs[d][1] < C): d += 1
        x += dirs[d][0]; y += dirs[d][1]
for _ in range(T):
    spread()
    blow(up, [(0,1),(-1,0),(0,-1),(1,0)])
    blow(dn, [(0,1),(1,0),(0,-1),(-1,0)])
print(sum(map(sum, a)) + 2)
