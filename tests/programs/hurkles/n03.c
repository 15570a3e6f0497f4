/* Hurkle. The guess is one two-digit number, and it asks whether you are sure. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int hide() { return rand() % 81; }

void show_map()
{
    int i = 0, j;
    printf("\t\t\tNorth\n\t    0   1   2   3   4   5   6   7   8\n");
    while (i < 9) {
        if (i == 4) printf("West");
        printf("\t%d", i);
        j = 0;
        do { printf("   *"); } while (++j < 9);
        if (i == 4) printf("   East");
        printf("\n\n");
        i++;
    }
    printf("\t\t\tSouth\n");
}

int read_guess()
{
    int code;
    char sure;
again:
    printf("Row and column as two digits, e.g. 35 for row 3, column 5: ");
    scanf("%d", &code);
    if (code < 0 || code / 10 > 8 || code % 10 > 8) {
        printf("No such square.\n");
        goto again;
    }
    printf("Row %d, column %d. Are you sure? (y/n) ", code / 10, code % 10);
    scanf(" %c", &sure);
    if (sure != 'y') goto again;
    return code / 10 * 9 + code % 10;
}

void hint(int g, int h)
{
    printf("Go %s%s\n", h / 9 < g / 9 ? "north" : h / 9 > g / 9 ? "south" : "",
           h % 9 < g % 9 ? "west" : h % 9 > g % 9 ? "east" : "");
}

int main()
{
    int h, g = -1, n;
    srand(time(0));
    h = hide();
    show_map();
    for (n = 1; n <= 5 && (g = read_guess()) != h; n++) hint(g, h);
    printf(g == h ? "You win!\n" : "You lose!\n");
    return 0;
}
