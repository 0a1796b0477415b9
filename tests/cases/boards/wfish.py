R, C, M = map(int, input().split())
sharks = []
for _ in range(M):
    r, c, s, d, z = map(int, input().split())
    sharks.append([r-1, c-1, s, d-1, z])
dr = [-1, 1, 0, 0]; dc = [0, 0, 1, -1]
ans = 0
for col in range(C):
    here = [k for k in sharks if k[1] == col]
    if here:
        k = min(here)
        ans += k[4]
        sharks.remove(k)
    cell = {}
    for r, c, s, d, z in sharks:
        for _ in range(s):
            if not (0 <= r+dr[d] < R and 0 <= c+dc[d] < C):
                d ^= 1
            r += dr[d]; c += dc[d]
        if (r, c) not in cell or cell[r, c][4] > z:
            cell[r, c] = [r, c, s, d, z]
    sharks = list(cell.values())
print(ans)
