package study.week2;

import java.io.*;
import java.util.*;

class Helper {
    static final String NOTE = "public class Wrong { void main() {} }";
}

public class Snake3190 {
    public static void main(String[] args) throws Exception {
        StreamTokenizer in = new StreamTokenizer(new InputStreamReader(System.in));
        int n = number(in);
        int[][] board = new int[n + 2][n + 2];
        for (int k = number(in); k > 0; k--) board[number(in)][number(in)] = 1;
        int[] turns = new int[10101];
        for (int k = number(in); k > 0; k--) {
            int second = number(in);
            in.nextToken();
            turns[second] = in.sval.equals("D") ? 1 : 3;
        }
        int[] dr = {0, 1, 0, -1}, dc = {1, 0, -1, 0};
        int dir = 0, t = 0;
        Deque<int[]> body = new ArrayDeque<>();
        body.add(new int[] {1, 1});
        board[1][1] = 2;
        while (true) {
            // each step
            t++;
            int r = body.getFirst()[0] + dr[dir], c = body.getFirst()[1] + dc[dir];
            if (r < 1 || c < 1 || r > n || c > n || board[r][c] == 2) break;
            if (board[r][c] == 0) board[body.getLast()[0]][body.removeLast()[1]] = 0;
            board[r][c] = 2;
            body.addFirst(new int[] {r, c});
            dir = (dir + turns[t]) % 4;
        }
        System.out.println(t);
    }

    static int number(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }
}
