"""A cause is stated only where it is known. Guesses are called suspects."""

import shutil

import pytest

from tests.support.commands import check, run
from tests.support.paths import EXAMPLES

FIRST_FOUND = """\
from collections import deque
n = int(input())
sea = [list(map(int, input().split())) for _ in range(n)]
for i in range(n):
    for j in range(n):
        if sea[i][j] == 9:
            sr, sc = i, j
            sea[i][j] = 0
size, ate, time = 2, 0, 0

def hunt():
    dist = [[-1] * n for _ in range(n)]
    dist[sr][sc] = 0
    q = deque([(sr, sc)])
    while q:
        r, c = q.popleft()
        if 0 < sea[r][c] < size:
            return r, c, dist[r][c]
        for dr, dc in ((-1, 0), (0, -1), (0, 1), (1, 0)):
            nr, nc = r + dr, c + dc
            if 0 <= nr < n and 0 <= nc < n and dist[nr][nc] < 0 and sea[nr][nc] <= size:
                dist[nr][nc] = dist[r][c] + 1
                q.append((nr, nc))
    return None

while True:
    got = hunt()
    if got is None:
        break
    sr, sc, d = got
    time += d
    sea[sr][sc] = 0
    ate += 1
    if ate == size:
        size += 1
        ate = 0
print(time)
"""
HEADING_FORGOTTEN = """\
#include <bits/stdc++.h>
using namespace std;
struct Shark { int s, d, z; };
int R, C, M;
Shark a[101][101], b[101][101];
int dr[] = {0, -1, 1, 0, 0}, dc[] = {0, 0, 0, 1, -1};
int main() {
    cin >> R >> C >> M;
    while (M--) {
        int r, c, s, d, z;
        cin >> r >> c >> s >> d >> z;
        s %= (d <= 2 ? 2 * (R - 1) : 2 * (C - 1));
        a[r][c] = {s, d, z};
    }
    int ans = 0;
    for (int p = 1; p <= C; p++) {
        for (int r = 1; r <= R; r++)
            if (a[r][p].z) { ans += a[r][p].z; a[r][p].z = 0; break; }
        memset(b, 0, sizeof b);
        for (int r = 1; r <= R; r++)
            for (int c = 1; c <= C; c++) {
                if (!a[r][c].z) continue;
                Shark k = a[r][c];
                int y = r, x = c, d = k.d;
                for (int t = 0; t < k.s; t++) {
                    if (y + dr[d] < 1 || y + dr[d] > R || x + dc[d] < 1 || x + dc[d] > C)
                        d = d % 2 ? d + 1 : d - 1;
                    y += dr[d]; x += dc[d];
                }
                if (b[y][x].z < k.z) b[y][x] = k;
            }
        memcpy(a, b, sizeof a);
    }
    cout << ans;
}
"""
MAZE, WRONG_MAZE, SAMPLE = (EXAMPLES / name for name in ("maze.py", "wrong_maze.py", "maze.in"))

pytestmark = pytest.mark.usefixtures("one_core", "fewer_cases", "no_edit_search", "no_sanitizers")


@pytest.mark.parametrize(
    ("game", "name", "source", "mistake"),
    [
        ("shark", "mine.py", FIRST_FOUND, "ties-by-search-order"),
        ("fishing", "mine.cpp", HEADING_FORGOTTEN, "heading-forgotten"),
    ],
    ids=["shark", "fishing"],
)
def test_no_guess_stands_beside_a_named_mistake(tmp_path, game, name, source, mistake):
    if name.endswith(".cpp") and not shutil.which("g++"):
        pytest.skip("no compiler")
    (path := tmp_path / name).write_text(source)
    found = check(game, path, command="debug")
    assert (found["mistakes"], found["cause"], found["suspects"]) == ([mistake], None, [])
    text = run("debug", game, path, "--plain", "--seed", 1).stdout
    assert f"The mistake is {mistake}. Its line is unknown." in text
    assert "uspect" not in text


def test_an_unconfirmed_line_is_one_of_three_suspects():
    arguments = WRONG_MAZE, MAZE, SAMPLE, "--cases", 200
    found = check(*arguments, command="compare")
    assert (found["cause"], len(set(found["suspects"]))) == (None, 3)
    text = run("compare", *arguments, "--plain", "--seed", 1).stdout
    assert f"It shows at wrong_maze.py:{found['departure']['line']}" in text
    assert "Cause unknown. Suspects: line {}, line {}, line {}".format(*found["suspects"]) in text


def test_a_pasted_input_is_the_only_line_that_is_named(tmp_path):
    pasted = f"import io, sys\nsys.stdin = io.StringIO({SAMPLE.read_text()!r})\n"
    (path := tmp_path / "mine.py").write_text(pasted + MAZE.read_text())
    arguments = path, MAZE, SAMPLE, "--cases", 20
    found = check(*arguments, command="compare")
    assert (found["cause"]["line"], found["cause"]["chain"], found["suspects"]) == (2, [2], [2])
    assert "Cause, line 2: sys.stdin = " in run("compare", *arguments, "--plain").stdout
