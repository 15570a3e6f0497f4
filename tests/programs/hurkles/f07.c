#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int hurkleX, hurkleY;
int guessX, guessY;

void hide() {
    hurkleX = rand() % 9;
    hurkleY = rand() % 9;
}

void map() {
    printf("            N\n");
    printf("    0 1 2 3 4 5 6 7 8\n");
    for (int y = 0; y < 9; y++) {
        if (y == 4) { printf("W "); } else { printf("  "); }
        printf("%d ", y);
        for (int x = 0; x < 9; x++) { printf("o "); }
        if (y == 4) { printf("E"); }
        printf("\n");
    }
    printf("            S\n");
}

void input() {
    printf("X (column): ");
    scanf("%d", &guessX);
    printf("Y (row): ");
    scanf("%d", &guessY);
    if (guessX < 0 || guessX > 8 || guessY < 0 || guessY > 8) {
        printf("ERROR: off the map\n");
        input();
    }
}

void hint() {
    printf("MOVE ");
    if (guessY > hurkleY) { printf("NORTH"); }
    else if (guessY < hurkleY) { printf("SOUTH"); }
    if (guessX > hurkleX) { printf("WEST"); }
    else if (guessX < hurkleX) { printf("EAST"); }
    printf("\n\n");
}

int main() {
    srand(time(0));
    hide();
    map();
    for (int t = 5; t > 0; t--) {
        printf("Lives: %d\n", t);
        input();
        if (guessX == hurkleX && guessY == hurkleY) {
            printf("SUCCESS! Hurkle located.\n");
            exit(0);
        }
        hint();
    }
    printf("FAILED. Hurkle was at X=%d Y=%d\n", hurkleX, hurkleY);
}
