/* Hurkle. Rows count up from the bottom, as on a graph, and you may give up with 99. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int roll(void) { return (int)(9.0 * rand() / (RAND_MAX + 1.0)); }

void cell(int x, int y) { printf(x == 4 && y == 4 ? " + " : " . "); }

void strip(int y)
{
    printf(y == 4 ? "<- West  %d |" : "         %d |", y);
    for (int x = 0; x <= 8; ++x) cell(x, y);
    printf(y == 4 ? "| East ->\n" : "|\n");
}

void chart(void)
{
    printf("                      ^ North\n");
    for (int y = 8; y >= 0; --y) strip(y);
    printf("            ");
    for (int x = 0; x <= 8; ++x) printf(" %d ", x);
    printf("\n                      v South\n");
}

void report(int dx, int dy)
{
    double far = sqrt(dx * dx + dy * dy);
    printf("%s The Hurkle is to the ", far < 2 ? "Burning!" : far < 4 ? "Warm." : "Cold, at least for now.");
    if (dy != 0) printf(dy > 0 ? "North" : "South");
    if (dx != 0) printf(dx > 0 ? "East" : "West");
    printf(" of you.\n");
}

int main(void)
{
    int hx, hy, x, y, used = 0, age;
    printf("How old are you, hunter? ");
    scanf("%d", &age);
    printf(age < 13 ? "Good luck, kid!\n" : "Good luck!\n");
    srand(time(NULL));
    hx = roll();
    hy = roll();
    chart();
    while (used < 5) {
        printf("Guess #%d - column (or 99 to give up): ", used + 1);
        scanf("%d", &x);
        if (x == 99) break;
        printf("Guess #%d - row: ", used + 1);
        scanf("%d", &y);
        if (x < 0 || x > 8 || y < 0 || y > 8) {
            fprintf(stderr, "error: (%d, %d) is off the chart\n", x, y);
            continue;
        }
        used++;
        if (x == hx && y == hy) {
            printf("Caught in %d! You score %d points.\n", used, 600 - 100 * used);
            exit(0);
        }
        if (used < 5) report(hx - x, hy - y);
    }
    printf("It was at column %d, row %d.\n", hx, hy);
    return 0;
}
