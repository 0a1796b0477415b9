import java.util.*;

class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt();
        int[][] colour = new int[n][n];
        List<Integer>[][] stacks = new List[n][n];
        for (int i = 0; i < n * n; i++) {
            colour[i / n][i % n] = in.nextInt();
            stacks[i / n][i % n] = new ArrayList<>();
        }
        int[] row = new int[k], col = new int[k], dir = new int[k];
        for (int p = 0; p < k; p++) {
            stacks[row[p] = in.nextInt() - 1][col[p] = in.nextInt() - 1].add(p);
            dir[p] = in.nextInt() - 1;
        }
        int[] dr = {0, 0, -1, 1}, dc = {1, -1, 0, 0};
        for (int step = 0; step < 1000 * k; step++) {
            // each step
            int me = step % k;
            if (closed(colour, row[me] + dr[dir[me]], col[me] + dc[dir[me]])) dir[me] ^= 1;
            int y = row[me] + dr[dir[me]], x = col[me] + dc[dir[me]];
            if (closed(colour, y, x)) continue;
            List<Integer> here = stacks[row[me]][col[me]];
            List<Integer> group = here.subList(here.indexOf(me), here.size());
            if (colour[y][x] == 1) Collections.reverse(group);
            for (int q : group) {
                stacks[row[q] = y][col[q] = x].add(q);
            }
            group.clear();
            if (stacks[y][x].size() >= 4) {
                System.out.println(step / k + 1);
                return;
            }
        }
        System.out.println(-1);
    }

    static boolean closed(int[][] colour, int y, int x) {
        return y < 0 || x < 0 || y >= colour.length || x >= colour.length || colour[y][x] == 2;
    }
}
