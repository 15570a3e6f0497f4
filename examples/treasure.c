/* A Treasure Hunt bot that plays legally, and badly: it ignores the survey.
 *
 *     cc treasure.c -o treasure
 *     hurklehall bot treasure -- ./treasure
 */
#include <stdio.h>

#define MAX_PATH_LENGTH 78

static void read_counts(int counts[], int groups)
{
    for (int group = 0; group < groups; group++) {
        if (scanf("%d", &counts[group]) != 1) {
            counts[group] = 0;
        }
    }
}

int main(void)
{
    int lives, moves, groups;
    char path[MAX_PATH_LENGTH + 1];
    int bombs[MAX_PATH_LENGTH], treasures[MAX_PATH_LENGTH];

    /* The input ends when the game does. */
    while (scanf("%d %d %d %78s", &lives, &moves, &groups, path) == 4) {
        /* What each group still hides. A group has strlen(path) / groups positions. */
        read_counts(bombs, groups);
        read_counts(treasures, groups);

        /* IMPROVE THIS. It digs at the first position that is still a '-'. */
        int index = 0;
        while (path[index] != '-') {
            index++;
        }

        printf("%d\n", index + 1); /* Positions count from 1. */
        fflush(stdout);            /* Without this, the move is not sent. */
    }
    return 0;
}
