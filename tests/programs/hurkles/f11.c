// CPE101 hurkle
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int roll(void) { return 1 + rand() % 9; }

static bool on_board(int n) { return 1 <= n && n <= 9; }

static void print_row(int n)
{
    printf("%s%d ", n == 5 ? " W  " : "    ", n);
    for (int i = 1; i <= 9; i++)
        printf("|_");
    printf("|%s\n", n == 5 ? "  E" : "");
}

static void print_board(void)
{
    printf("               N\n      ");
    for (int i = 1; i <= 9; i++)
        printf(" %d", i);
    printf("\n");
    for (int i = 1; i <= 9; i++)
        print_row(i);
    printf("               S\n");
}

static void advise(int row, int col, int h_row, int h_col)
{
    if (h_row < row)
        printf("You need to go north. ");
    else if (h_row > row)
        printf("You need to go south. ");
    if (h_col < col)
        printf("You need to go west.");
    else if (h_col > col)
        printf("You need to go east.");
    printf("\n");
}

int main(void)
{
    srand((unsigned)time(NULL));
    const int h_row = roll();
    const int h_col = roll();
    int attempt = 1;

    print_board();
    while (attempt <= 5) {
        int row, col;
        printf("Attempt %d. Row and column, 1-9 (e.g. 3 7): ", attempt);
        if (scanf("%d %d", &row, &col) < 2)
            return 1;
        if (!on_board(row) || !on_board(col)) {
            printf("No such square. That one doesn't count.\n");
        } else if (row == h_row && col == h_col) {
            printf("Gotcha! The Hurkle has been captured.\n");
            return 0;
        } else {
            advise(row, col, h_row, h_col);
            attempt++;
        }
    }
    printf("The Hurkle wins! It was in row %d, column %d.\n", h_row, h_col);
    return 0;
}
