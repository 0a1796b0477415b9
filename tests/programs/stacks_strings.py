"""A grid of digit strings, parallel arrays, and headings that go round the compass."""

N, K = map(int, input().split())
tiles = [input().split() for _ in range(N)]
towers = [[""] * N for _ in range(N)]
xs, ys, ds = [0] * K, [0] * K, [0] * K
for p in range(K):
    a, b, c = map(int, input().split())
    ys[p], xs[p], ds[p] = a - 1, b - 1, [1, 3, 0, 2][c - 1]
    towers[a - 1][b - 1] = str(p)

answer = -1
for tick in range(1000 * K):
    p = tick % K
    for attempt in range(2):
        x = xs[p] + [0, 1, 0, -1][ds[p]]
        y = ys[p] + [-1, 0, 1, 0][ds[p]]
        if 0 <= x < N and 0 <= y < N and tiles[y][x] != "2":
            break
        if attempt == 0:
            ds[p] = (ds[p] + 2) % 4
    else:
        continue
    cut = towers[ys[p]][xs[p]].find(str(p))
    load = towers[ys[p]][xs[p]][cut:]
    towers[ys[p]][xs[p]] = towers[ys[p]][xs[p]][:cut]
    towers[y][x] += load[::-1] if tiles[y][x] == "1" else load
    for digit in load:
        xs[int(digit)], ys[int(digit)] = x, y
    if len(towers[y][x]) >= 4:
        answer = tick // K + 1
        break
print(answer)
