/* Hurkle.  Uses a struct (read ahead in the book). */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum limits { WIDTH = 9, HEIGHT = 9, GUESSES = 5 };

typedef struct {
    int row;
    int col;
} Spot;

Spot hide(void)
{
    Spot s;
    s.row = rand() % HEIGHT;
    s.col = rand() % WIDTH;
    return s;
}

void monster(void)
{
    puts("    .-\"\"\"-.");
    puts("   / o   o \\     THE");
    puts("  |    V    |    HURKLE");
    puts("   \\ \\___/ /");
    puts("    '-----'\n");
}

void atlas(void)
{
    int r, c;
    printf("                  North\n       ");
    for (c = 0; c < WIDTH; c++)
        printf(" %d ", c);
    puts("");
    for (r = 0; r < HEIGHT; r++) {
        printf("%-4s %d ", r == 4 ? "West" : " ", r);
        for (c = 0; c < WIDTH; c++)
            printf("[ ]");
        printf(" %d %s\n", r, r == 4 ? "East" : "");
    }
    puts("                  South");
}

Spot prompt(void)
{
    Spot s;
    printf("Your guess, written like [row,col]: ");
    if (scanf(" [%d ,%d ]", &s.row, &s.col) != 2) {
        puts("I couldn't read that, bye.");
        exit(1);
    }
    if (s.row < 0 || s.row >= HEIGHT || s.col < 0 || s.col >= WIDTH) {
        puts("You fell off the edge of the world! Have another go.");
        return prompt();
    }
    return s;
}

int play(Spot h, int left)
{
    Spot g;
    if (left == 0)
        return 0;
    g = prompt();
    if (g.row == h.row && g.col == h.col)
        return 1;
    printf("You hear a rustle to the %s%s%s.\n",
           h.row == g.row ? "" : h.row < g.row ? "North" : "South",
           h.row != g.row && h.col != g.col ? "-" : "",
           h.col == g.col ? "" : h.col < g.col ? "West" : "East");
    return play(h, left - 1);
}

int main(void)
{
    Spot h;
    srand(time(0));
    h = hide();
    monster();
    atlas();
    if (play(h, GUESSES))
        puts("You grab the Hurkle by the tail. You win!");
    else
        printf("The Hurkle laughs at you from [%d,%d]. The end.\n", h.row, h.col);
    return 0;
}
