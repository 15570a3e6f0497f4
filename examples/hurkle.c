/* A Hurkle bot that plays legally, and badly: it ignores every hint.
 *
 *     cc hurkle.c -o hurkle
 *     hurklehall bot hurkle -- ./hurkle
 */
#include <stdio.h>
#include <string.h>

int main(void)
{
    int rows, columns, guesses;
    char word[16];

    if (scanf("%d %d %d", &rows, &columns, &guesses) != 3) {
        return 1;
    }
    for (int guess = 0; guess < guesses; guess++) {
        /* IMPROVE THIS. It tries the cells one by one. Row 0 is north, and column 0 west. */
        int row = guess / columns % rows;
        int column = guess % columns;

        printf("%d %d\n", row, column);
        fflush(stdout); /* Without this, the guess is not sent. */

        if (scanf("%15s", word) != 1 || strcmp(word, "found") == 0 || strcmp(word, "lost") == 0) {
            break;
        }
        /* Now word is the way to the Hurkle, such as "northeast". Try strstr(word, "north"). */
    }
    return 0;
}
