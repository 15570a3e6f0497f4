// Hurkle - keeps track of all the places you tried
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define DIM 9

void show(char seen[DIM][DIM])
{
    printf("\n              North\n        0 1 2 3 4 5 6 7 8\n");
    for (int i = 0; i < DIM; i++)
    {
        printf("%s  %d", i == 4 ? "West" : "    ", i);
        for (int j = 0; j < DIM; j++)
            printf(" %c", seen[i][j]);
        printf("%s\n", i == 4 ? "  East" : "");
    }
    printf("              South\n\n");
}

int getInt(const char *msg)
{
    char line[40];
    int n;
    for (;;)
    {
        fputs(msg, stdout);
        if (!fgets(line, 40, stdin))
            exit(1);
        if (sscanf(line, "%d", &n) == 1 && n >= 0 && n < DIM)
            return n;
        puts("Please type a number from 0 to 8.");
    }
}

void hint(const char *player, int dr, int dc)
{
    char way[16] = "";
    if (dr < 0) strcat(way, "north");
    if (dr > 0) strcat(way, "south");
    if (dc < 0) strcat(way, "west");
    if (dc > 0) strcat(way, "east");
    printf("Sorry %s, you need to head %s.\n", player, way);
}

int main(void)
{
    char player[40] = "";
    char seen[DIM][DIM];

    memset(seen, '.', sizeof seen);
    srand(time(0));
    int hr = rand() % DIM;
    int hc = rand() % DIM;

    printf("Enter your name: ");
    fgets(player, 40, stdin);
    player[strcspn(player, "\n")] = '\0';
    printf("Good luck, %s!\n", player);

    for (int go = 0; go < 5; go++)
    {
        show(seen);
        int r = getInt("Guess a row: ");
        int c = getInt("Guess a column: ");
        if (r == hr && c == hc)
        {
            printf("Congrats %s, you found the Hurkle!\n", player);
            return 0;
        }
        seen[r][c] = 'X';
        hint(player, hr - r, hc - c);
    }
    printf("Game over, %s. It was at row %d column %d.\n", player, hr, hc);
    return 0;
}
