// Hurkle hunt, using x and y like in math class
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void draw_axes(void) {
    printf("                   NORTH\n");
    for (int y = 8; y >= 0; y--) {
        printf("%s %d |", y == 4 ? "WEST" : "    ", y);
        for (int x = 0; x <= 8; x++) {
            printf(" + ");
        }
        puts(y == 4 ? " EAST" : "");
    }
    printf("        ---------------------------\n        ");
    for (int x = 0; x <= 8; x++) {
        printf(" %d ", x);
    }
    printf("\n                   SOUTH\n\n");
}

void read_point(int *x, int *y) {
    for (;;) {
        printf("Enter your guess as x,y: ");
        if (scanf("%d ,%d", x, y) != 2) {
            int ch;
            while ((ch = getchar()) != '\n')
                if (ch == EOF) exit(1);
            printf("Please put a comma between the numbers.\n");
        } else if (*x < 0 || *x > 8 || *y < 0 || *y > 8) {
            printf("(%d,%d) is outside the map.\n", *x, *y);
        } else {
            return;
        }
    }
}

const char *heading(int dx, int dy) {
    if (dy > 0) return dx > 0 ? "North-East" : dx < 0 ? "North-West" : "North";
    if (dy < 0) return dx > 0 ? "South-East" : dx < 0 ? "South-West" : "South";
    return dx > 0 ? "East" : "West";
}

int main(void) {
    const int tries = 5;
    srand(time(0));
    int hx = rand() % 9;
    int hy = rand() % 9;
    int x, y, used = 0, found = 0;

    puts("=== HURKLE HUNT ===");
    puts("x goes across and y goes up.\n");
    draw_axes();
    while (!found && used < tries) {
        read_point(&x, &y);
        used++;
        found = x == hx && y == hy;
        if (!found)
            printf("The Hurkle is %s of (%d,%d). %d left.\n", heading(hx - x, hy - y), x, y, tries - used);
    }
    if (found) printf("Congratulations! You caught it in %d.\n", used);
    else printf("It was hiding at (%d,%d).\n", hx, hy);
    return 0;
}
