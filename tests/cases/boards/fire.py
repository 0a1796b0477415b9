N, M, K = map(int, input().split())
fireballs = []
for _ in range(M):
    r, c, m, s, d = map(int, input().split())
    fireballs.append([r-1, c-1, m, s, d])
dx = [-1,-1,0,1,1,1,0,-1]
dy = [0,1,1,1,0,-1,-1,-1]
MAP = [[[] for _ in range(N)] for _ in range(N)]
for _ in range(K):
    # move
    while fireballs:
        r, c, m, s, d = fireballs.pop(0)
        nr = (r + s*dx[d]) % N
        nc = (c + s*dy[d]) % N
        MAP[nr][nc].append([m, s, d])
    # merge
    for r in range(N):
        for c in range(N):
            if len(MAP[r][c]) > 1:
                L = MAP[r][c]
                sm = sum(x[0] for x in L); ss = sum(x[1] for x in L)
                same = len({x[2] % 2 for x in L}) == 1
                if sm // 5:
                    for d in ([0,2,4,6] if same else [1,3,5,7]):
                        fireballs.append([r, c, sm//5, ss//len(L), d])
            elif MAP[r][c]:
                fireballs.append([r, c] + MAP[r][c][0])
            MAP[r][c] = []
print(sum(f[2] for f in fireballs))
