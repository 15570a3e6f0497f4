/* Hurkle: detective edition */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void briefing(void);
void cityMap(void);
void chooseBlock(int *row, int *col);
void witness(int row, int col, int hideoutRow, int hideoutCol);
void closeCase(int solved, int row, int col);

int main(void)
{
    int hideoutRow, hideoutCol, row, col;
    int searches = 0, solved = 0;

    srand(time(0));
    hideoutRow = rand() % 9;
    hideoutCol = rand() % 9;
    briefing();
    cityMap();
    while (searches < 5 && !solved)
    {
        chooseBlock(&row, &col);
        ++searches;
        if (row == hideoutRow && col == hideoutCol)
            solved = 1;
        else
            witness(row, col, hideoutRow, hideoutCol);
    }
    closeCase(solved, hideoutRow, hideoutCol);
    return 0;
}

void briefing(void)
{
    printf("Detective, the Hurkle has robbed the bank. You have 5 search warrants.\n"
           "Witnesses will point you N, NE, E, SE, S, SW, W or NW.\n"
           "<Hit ENTER to take the case>");
    while (getchar() != '\n' && !feof(stdin))
        ;
}

void cityMap(void)
{
    printf("\n              North\n        0 1 2 3 4 5 6 7 8\n       +-----------------+\n");
    for (int street = 0; street != 9; ++street)
    {
        printf("%s %d |", street == 4 ? "West" : "    ", street);
        for (int avenue = 0; avenue != 9; ++avenue)
            printf(avenue == 8 ? "#" : "# ");
        printf("|%s\n", street == 4 ? " East" : "");
    }
    printf("       +-----------------+\n              South\n");
}

void chooseBlock(int *row, int *col)
{
    printf("\nSearch which block (row, col)? Example 2, 6\n> ");
    scanf("%d ,%d", row, col);
    while (*row < 0 || *row > 8 || *col < 0 || *col > 8)
    {
        printf("That's outside city limits. You keep your warrant.\n> ");
        scanf("%d ,%d", row, col);
    }
}

void witness(int row, int col, int hideoutRow, int hideoutCol)
{
    const char *a = "", *b = "";
    if (hideoutRow < row) a = "N";
    if (hideoutRow > row) a = "S";
    if (hideoutCol < col) b = "W";
    if (hideoutCol > col) b = "E";
    printf("You found nothing. A witness says: \"It's %s%s of here.\"\n", a, b);
}

void closeCase(int solved, int row, int col)
{
    if (solved)
        printf("You found the Hurkle and made the arrest. Congratulations!\n");
    else
        printf("The trail has gone cold. Its hideout was block %d, %d.\n", row, col);
}
