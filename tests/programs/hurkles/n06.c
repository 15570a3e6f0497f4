/* Hurkle. Instructions on request, and a map that shades where it cannot be. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SIZE 9
#define OUTSIDE(n) ((n) < 1 || (n) > SIZE)

void instructions(void)
{
    char answer;
    printf("Do you want instructions? [Y/N] ");
    scanf(" %c", &answer);
    if (answer == 'Y' || answer == 'y')
        printf("Find the Hurkle in 5 tries. I will say north, south, east or west, or two of them.\n");
}

void draw(int top, int bottom, int left, int right)
{
    printf("\n              N\n      ");
    for (int c = 1; c <= SIZE; c++) printf("%d ", c);
    for (int r = 1; r <= SIZE; r++) {
        printf("\n %c %d  ", r == 5 ? 'W' : ' ', r);
        for (int c = 1; c <= SIZE; c++)
            printf("%c ", r >= top && r <= bottom && c >= left && c <= right ? '?' : '#');
        if (r == 5) printf(" E");
    }
    printf("\n              S\n");
}

void narrow(int guess, int truth, int *low, int *high)
{
    if (truth >= guess && *low < guess + (truth > guess)) *low = guess + (truth > guess);
    if (truth <= guess && *high > guess - (truth < guess)) *high = guess - (truth < guess);
}

void hint(int r, int c, int row, int col)
{
    if (row < r && col == c) printf("Too far south! Go north.\n");
    else if (row > r && col == c) printf("Too far north! Go south.\n");
    else if (row == r && col < c) printf("Too far east! Go west.\n");
    else if (row == r) printf("Too far west! Go east.\n");
    else printf("Go %s%s.\n", row < r ? "north" : "south", col < c ? "west" : "east");
}

int main(void)
{
    srand(time(0));
    int row = 1 + rand() % SIZE, col = 1 + rand() % SIZE;
    int top = 1, bottom = SIZE, left = 1, right = SIZE, r, c;
    instructions();
    for (int n = 1; n <= 5; n++) {
        draw(top, bottom, left, right);
        do {
            printf("%d%s try. Row, column? ", n, n == 1 ? "st" : n == 2 ? "nd" : n == 3 ? "rd" : "th");
            scanf("%d%*c%d", &r, &c);
        } while (OUTSIDE(r) || OUTSIDE(c));
        if (r == row && c == col) {
            printf("*** HURKLE FOUND ***\n");
            return 0;
        }
        hint(r, c, row, col);
        narrow(r, row, &top, &bottom);
        narrow(c, col, &left, &right);
    }
    printf("*** GAME OVER ***\n");
    return 0;
}
