/* hurkle.c -- a guessing game */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void instructions(void)
{
    printf("***************************************************\n");
    printf("*                  H U R K L E                    *\n");
    printf("***************************************************\n");
    printf("A Hurkle is hiding on a 9x9 grid. You get 5 guesses.\n");
    printf("After every miss I will tell you to go north, northeast,\n");
    printf("east, southeast, south, southwest, west or northwest.\n");
    printf("If you find the Hurkle, you win!\n\n");
    printf("Press Enter to continue...");
    getchar();
}

void line(void)
{
    int k;
    printf("       +");
    for (k = 0; k < 9; k++)
        printf("---+");
    printf("\n");
}

void board(void)
{
    int i, k;
    printf("\n                       NORTH\n      ");
    for (k = 0; k < 9; k++)
        printf("%4d", k);
    printf("\n");
    line();
    for (i = 0; i < 9; i++)
    {
        printf("%-5s%d |", i == 4 ? "WEST" : "", i);
        for (k = 0; k < 9; k++)
            printf("   |");
        printf("%s\n", i == 4 ? " EAST" : "");
        line();
    }
    printf("                       SOUTH\n");
}

void ask(int left, int *r, int *c)
{
    printf("\nYou have %d guess(es) remaining.\nType the row, a space, then the column: ", left);
    scanf("%d%d", r, c);
    while (*r > 8 || *c > 8 || *r < 0 || *c < 0)
    {
        printf("The Hurkle can't be there! Try again: ");
        scanf("%d%d", r, c);
    }
}

int check(int r, int c, int tr, int tc)
{
    if (r == tr)
    {
        if (c == tc)
            return 1;
        else if (c < tc)
            printf("Head east.\n");
        else
            printf("Head west.\n");
    }
    else if (r > tr)
    {
        if (c == tc)
            printf("Head north.\n");
        else if (c < tc)
            printf("Head northeast.\n");
        else
            printf("Head northwest.\n");
    }
    else
    {
        if (c == tc)
            printf("Head south.\n");
        else if (c < tc)
            printf("Head southeast.\n");
        else
            printf("Head southwest.\n");
    }
    return 0;
}

int main(void)
{
    int tr, tc, r, c, left = 5, won = 0;
    srand(time(0));
    tr = rand() % 9;
    tc = rand() % 9;
    instructions();
    board();
    do
    {
        ask(left--, &r, &c);
        won = check(r, c, tr, tc);
    } while (left && !won);
    printf(won ? "Well done, that's the Hurkle!\n" : "No more guesses. Better luck next time!\n");
    printf("The Hurkle was at row %d and column %d. Thanks for playing.\n", tr, tc);
    return 0;
}
