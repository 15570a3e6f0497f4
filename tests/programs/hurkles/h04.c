/*
   hurkle.c
   Colour version. Shows where you last looked.
*/
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define RED   "\033[31m"
#define GREEN "\033[32m"
#define PLAIN "\033[0m"

enum { SIDE = 9, MAX_TURNS = 5 };

static void render(int row, int col, char symbol)
{
    puts("                   NORTH");
    printf("        ");
    for (int c = 1; c <= SIDE; c++)
        printf(" %d ", c);
    puts("");
    for (int r = 1; r <= SIDE; r++) {
        printf("%5s %d ", r == 5 ? "WEST" : "", r);
        for (int c = 1; c <= SIDE; c++) {
            if (r == row && c == col)
                printf(RED " %c " PLAIN, symbol);
            else
                printf(" . ");
        }
        puts(r == 5 ? " EAST" : "");
    }
    puts("                   SOUTH");
}

static int read_axis(const char *label)
{
    int n, status;
    printf("  %s (1-%d): ", label, SIDE);
    while ((status = scanf("%d", &n)) != 1 || n < 1 || n > SIDE) {
        if (status == EOF)
            exit(1);
        if (status == 0)
            scanf("%*s");
        printf(RED "  Not on the map." PLAIN " %s (1-%d): ", label, SIDE);
    }
    return n;
}

static const char *compass(int up, int right)
{
    if (!right) return up > 0 ? "north" : "south";
    if (!up)    return right > 0 ? "east" : "west";
    if (up > 0) return right > 0 ? "north-east" : "north-west";
    return right > 0 ? "south-east" : "south-west";
}

int main(void)
{
    srand(time(0));
    int row = rand() % SIDE + 1, col = rand() % SIDE + 1;

    render(0, 0, ' ');
    for (int turn = 1; turn <= MAX_TURNS; turn++) {
        printf("Guess %d/%d\n", turn, MAX_TURNS);
        int r = read_axis("row");
        int c = read_axis("column");
        if (r == row && c == col) {
            render(r, c, 'H');
            puts(GREEN "You spotted the Hurkle - you win!" PLAIN);
            return 0;
        }
        printf("Miss! Move " GREEN "%s" PLAIN " from the x.\n", compass(r - row, col - c));
        render(r, c, 'x');
    }
    puts("That's all five. The H shows where it was:");
    render(row, col, 'H');
    return 0;
}
