package contest;

import java.awt.Point;
import java.io.*;
import java.util.*;

public class Idioms {
    static int n, m, board[][];
    static final int[] DX = {0, 1, 0, -1};
    enum Way { UP, DOWN }

    static class Shark implements Comparable<Shark> {
        final int row;
        private final List<Integer> meals = new ArrayList<>();
        Shark(int row) { super(); if (row < 0) row = 0; this.row = row; }
        void eat(int fish) { meals.add(fish); }
        public int compareTo(Shark other) { return row - other.row; }
    }

    static boolean inside(int x, int y) { return x >= 0 && x < n // A comment, and 한글.
        && y >= 0 && y < Idioms.m; }
    static int depth(int left) { int here = left; if (left > 0) depth(left - 1); return here; }
    static int forEver() { while (true) { if (n > 0) return n; } }

    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        m = in.nextInt();
        board = new int[n][m];
        for (int[] row : board) for (int j = 0; j < m; j++) row[j] = in.nextInt();
        char[][] letters = new char[n][];
        int read = 0, unset;
        while (read < n) letters[read++] = in.next().toCharArray();
        boolean[][] seen = new boolean[n][m];
        Queue<Point> waiting = new LinkedList<>();
        waiting.add(new Point(0, 0));
        search:
        while (!waiting.isEmpty()) {
            Point at = waiting.poll();
            for (int d = 0; d < 4; d++) {
                int nx = at.x + DX[d], ny = at.y + DX[3 - d];
                if (!inside(nx, ny) || seen[nx][ny] || letters[nx][ny] == '#') continue;
                seen[nx][ny] = true;
                waiting.add(new Point(nx, ny));
                if (nx > n) break search;
            }
        }
        Map<Point, String> names = new HashMap<>();
        names.put(new Point(1, 2), "a\"");
        Set<Integer> apples = new TreeSet<>(Arrays.asList(1, 2, 3));
        apples.remove(2);
        Deque<int[]> body = new ArrayDeque<>();
        body.addFirst(new int[] {1, 1});
        body.addFirst(new int[] {1, 2});
        body.peekLast()[0] = depth(3);
        List<Shark> sharks = new ArrayList<>(Arrays.asList(new Shark(3), new Shark(1)));
        Collections.sort(sharks);
        sharks.forEach(shark -> shark.eat(shark.row));
        Arrays.fill(board[0], forEver());
        Way way = Way.DOWN;
        switch (way) {
            case UP: unset = 1; break;
            default: unset = 2;
        }
        long total;
        if (n > 0 && (total = 5) > 0) unset += total;
        do unset++; while (unset < 9);
        try { board[n][0] = 1; } catch (RuntimeException error) { unset++; } finally { unset++; }
        System.out.println(unset);
    }
}
