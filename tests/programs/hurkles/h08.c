/* CPE 101, hurkle game */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    const int size = 9, maxGuess = 5;
    int i, j, hurkle_r, hurkle_c, r, c, g;

    /* ---- setup ---- */
    srand(time(0));
    hurkle_r = rand() % size;
    hurkle_c = rand() % size;

    /* ---- map ---- */
    printf("            NORTH\n");
    printf("      0 1 2 3 4 5 6 7 8\n");
    for (i = 0; i < size; i++) {
        if (i == 4)
            printf("WEST ");
        else
            printf("     ");
        for (j = 0; j < size; j++)
            printf(" o");
        if (i == 4)
            printf("  EAST");
        printf("\n");
    }
    printf("            SOUTH\n\n");

    /* ---- game ---- */
    for (g = 1; g <= maxGuess; g++) {
        printf("Guess %d: enter row,col with no spaces: ", g);
        scanf("%d,%d", &r, &c);
        if (r < 0 || r >= size || c < 0 || c >= size) {
            printf("Use 0-8 for both.\n");
            g--;
        } else if (r == hurkle_r && c == hurkle_c) {
            printf("That's right! The Hurkle is yours.\n");
            break;
        } else {
            printf("HINT: ");
            if (r > hurkle_r) printf("North");
            if (r < hurkle_r) printf("South");
            if (r != hurkle_r && c != hurkle_c) printf("-");
            if (c > hurkle_c) printf("West");
            if (c < hurkle_c) printf("East");
            printf("\n");
        }
    }

    /* ---- ending ---- */
    if (g > maxGuess)
        printf("Unlucky, no guesses left.\n");
    return 0;
}
