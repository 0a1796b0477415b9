n, m, r = map(int, input().split())
arr = [list(map(int, input().split())) for _ in range(n)]
for op in map(int, input().split()):
    if op == 1:
        arr = arr[::-1]
    elif op == 2:
        arr = [row[::-1] for row in arr]
    elif op == 3:
        arr = list(map(list, zip(*arr[::-1])))
    else:
        arr = list(map(list, zip(*arr)))[::-1]
for row in arr: print(*row)
