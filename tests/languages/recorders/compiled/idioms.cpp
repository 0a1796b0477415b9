#include <algorithm>
#include <cstdio>
#include <cstring>
#include <deque>
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <tuple>
#include <vector>
#define REP(i, n) for (int i = 0; i < (n); i++)
#define X first
#define MAX 100
using namespace std;
typedef pair<int, int> Cell;
enum Way { UP, DOWN };

struct Shark {
    int row, size : 8;
    vector<int> meals;
    Shark(int row = 0) : row(row), size(2) {}
    void eat(int fish) { meals.push_back(fish), size++; }
    bool operator<(const Shark &other) const { return row < other.row; }
};
struct Limit { static const int MOST = 9; };
struct Link { int value; Link *next; };
int n, m, board[MAX][MAX], copied[MAX][MAX];
const int dx[] = {0, 1, 0, -1};
char letters[MAX][MAX];
vector<int> piles[MAX][MAX];
namespace game { int score; }

bool inside(int x, int y) { return !(x < 0 || x > (n - 1) || y < 0 || y >= m); }
void bump(int &cell) { cell += 10; }
void clear(int grid[][MAX], int *corner) { grid[0][1] = 0; *corner = 7; }
int depth(int left) { int here = left; if (left) depth(left - 1); return here; }

int main() {
    scanf("%d %d", &n, &m);
    REP(i, MAX) REP(j, MAX) copied[i][j] = -1;
    REP(i, n) REP(j, m) cin >> board[i][j];
    REP(i, n) scanf("%s", letters[i]);
    int exact[n][m], unset;
    memset(exact, 0, sizeof exact);
    REP(i, n) REP(j, m) if (letters[i][j] == '#') exact[i][j] = 1; else continue;
    memcpy(copied, board, sizeof board);
    swap(board[0][0], board[1][2]);
    bump(board[1][0]);
    clear(copied, &copied[1][1]);
    for (auto &row : piles) row[0].clear();
    piles[1][2].push_back(5);
    vector<vector<bool>> seen(n, vector<bool>(m));
    queue<Cell> waiting;
    waiting.push({0, 0});
    while (!waiting.empty()) {
        auto [x, y] = waiting.front();
        waiting.pop();
        REP(d, 4) {
            int nx = x + dx[d], ny = y + dx[3 - d];
            if (inside(nx, ny) && !seen[nx][ny] && !exact[nx][ny]) seen[nx][ny] = true, waiting.push({nx, ny});
        }
    }
    deque<tuple<int, char, double>> orders{{1, 'L', 0.5}};
    orders.emplace_front(2, 'D', 2);
    map<Cell, string> names{{{1, 2}, "a"}};
    names[{0, 1}] += "b\"";
    set<int> apples{1, 2, 3};
    apples.erase(2);
    stack<Cell> path;
    path.push(Cell(1, 1));
    path.top().X = 4;
    vector<Shark> sharks{Shark(3), Shark(1)};
    sort(sharks.begin(), sharks.end());
    for (Shark &shark : sharks) shark.eat(shark.row);
    priority_queue<Shark> heap;
    heap.push(Shark(9));
    int **rows = new int *[n];
    REP(i, n) rows[i] = new int[m]();
    rows[1][2] = depth(3);
    Link *list = new Link{1, new Link{2, nullptr}}, *wild = (Link *)8;
    auto add = [&](int points) { game::score += points; return game::score; };
    Way way = DOWN;
    switch (way) {
    case UP: { int unused = 1; break; }
    case DOWN: add(add(2));
    }
    do { unset = 1; if (unset < Limit::MOST) goto done; } while (true);
done:
    union { int whole; char bytes[4]; } odd = {1};
    cout << board[1][0] << ' ' << list->next->value << ' ' << (wild != list) << odd.whole << endl;
}
