#include <stdio.h>

int n, k, colour[14][14], height[14][14], pile[14][14][10], row[11], col[11], dir[11];
const int dr[] = {0, 0, 0, -1, 1}, dc[] = {0, 1, -1, 0, 0}, back[] = {0, 2, 1, 4, 3};

int closed(int r, int c) { return r < 1 || c < 1 || r > n || c > n || colour[r][c] == 2; }

int move(int p) {
    int r = row[p], c = col[p], level = 0;
    if (closed(r + dr[dir[p]], c + dc[dir[p]])) dir[p] = back[dir[p]];
    int nr = r + dr[dir[p]], nc = c + dc[dir[p]];
    if (closed(nr, nc)) return 0;
    while (pile[r][c][level] != p) level++;
    for (int i = 0; i < height[r][c] - level; i++) {
        int q = pile[r][c][colour[nr][nc] == 1 ? height[r][c] - 1 - i : level + i];
        pile[nr][nc][height[nr][nc]++] = q;
        row[q] = nr, col[q] = nc;
    }
    height[r][c] = level;
    return height[nr][nc] >= 4;
}

int main(void) {
    scanf("%d %d", &n, &k);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) scanf("%d", &colour[r][c]);
    for (int p = 1; p <= k; p++) {
        scanf("%d %d %d", &row[p], &col[p], &dir[p]);
        pile[row[p]][col[p]][height[row[p]][col[p]]++] = p;
    }
    for (int turn = 1; turn <= 1000; turn++)
        for (int p = 1; p <= k; p++) {
            // each step
            if (move(p)) return printf("%d\n", turn), 0;
        }
    puts("-1");
}
