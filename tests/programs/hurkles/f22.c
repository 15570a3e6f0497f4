/*----------------------------------------
  Lab 06 - iteration and selection
  ----------------------------------------*/
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define FIRST 0
#define LAST  8
#define OFF(v) ((v) < FIRST || (v) > LAST)

void spaces(int n)            { while (n-- > 0) putchar(' '); }
int  pickCell(void)           { return rand() % (LAST + 1); }
void flushLine(void)          { int k; do k = getchar(); while (k != '\n' && k != EOF); }

void layout(void)
{
    int r, c;
    spaces(13); puts("NORTH");
    spaces(6);
    for (c = FIRST; c <= LAST; c++) printf("%2d", c);
    puts("");
    for (r = FIRST; r <= LAST; r++)
    {
        if (r == 4) printf("WEST"); else spaces(4);
        printf("%2d", r);
        for (c = FIRST; c <= LAST; c++) printf(" :");
        if (r == 4) printf(" EAST");
        puts("");
    }
    spaces(13); puts("SOUTH");
}

void guess(int *col, int *row)
{
    int got;
    do
    {
        printf("Column then row? ");
        got = scanf("%d %d", col, row);
        if (got == EOF) exit(0);
        flushLine();
        if (got != 2)                    puts("Numbers only please.");
        else if (OFF(*col) || OFF(*row)) puts("Not in the game-space (free retry).");
    } while (got != 2 || OFF(*col) || OFF(*row));
}

void pointer(int dc, int dr)
{
    printf("  --> ");
    if      (dr <  0 && dc == 0) puts("NORTH");
    else if (dr <  0 && dc >  0) puts("NORTH-EAST");
    else if (dr == 0 && dc >  0) puts("EAST");
    else if (dr >  0 && dc >  0) puts("SOUTH-EAST");
    else if (dr >  0 && dc == 0) puts("SOUTH");
    else if (dr >  0 && dc <  0) puts("SOUTH-WEST");
    else if (dr == 0 && dc <  0) puts("WEST");
    else                         puts("NORTH-WEST");
}

int main(void)
{
    int hRow, hCol, row, col, n;
    srand(time(0));
    hRow = pickCell();
    hCol = pickCell();
    layout();
    for (n = 1; ; n++)
    {
        guess(&col, &row);
        if (col == hCol && row == hRow) { printf("Hurkle found! Score: %d points\n", 60 - 10 * n); break; }
        if (n == 5)                     { printf("Hurkle not found. Score: 0 points\n");           break; }
        pointer(hCol - col, hRow - row);
    }
    printf("Press Enter to exit.");
    getchar();
    return 0;
}
