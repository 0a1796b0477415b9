#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define REP(i, n) for (register int i = 0; i < (n); i++)
typedef struct { int row, column; } Cell;
typedef int Row[3];
struct link { Cell cell; struct link *next; };
struct { int count, pieces[3]; } piles[20][20];
int n, m, board[100][100];
Cell waiting[10000];
int head, tail;

Cell moved(Cell cell) { cell.column++; return cell; }
bool inside(Cell *cell) { return cell->row < n && cell->column < m; }
int by_value(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }

int main(void) {
    scanf("%d %d", &n, &m);
    REP(i, n) REP(j, m) scanf("%d", &board[i][j]);
    char word[100];
    scanf("%s", word);
    Row sorted;
    memcpy(sorted, board[1], sizeof sorted);
    qsort(sorted, 3, sizeof *sorted, by_value);
    waiting[tail++] = (Cell){1, 0};
    while (head < tail) {
        Cell next = moved(waiting[head++]);
        if (inside(&next) && !isdigit(word[next.column])) waiting[tail++] = next;
    }
    piles[1][0].pieces[piles[1][0].count++] = 4;
    int **rows = malloc(n * sizeof *rows);
    REP(i, n) rows[i] = calloc(m, sizeof(int));
    rows[1][2] = 3;
    struct link *list = malloc(sizeof *list), *gone = malloc(sizeof *gone);
    list->cell = waiting[1], list->next = NULL;
    free(gone);
    printf("%d %d\n", tail, list->cell.column);
    return 0;
}
