// hurkle, with colours and a box. A guess is typed like (3,4)
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#define RED "\x1b[31m"
#define OFF "\x1b[0m"
typedef enum { N, NE, E, SE, S, SW, W, NW, HERE } Way;

static void line(void) {
    printf("     +");
    for (int i = 0; i < 9; i++) printf("---+");
    printf("\n");
}

static void map(void) {
    printf("%24s\n     ", "N");
    for (int i = 0; i < 9; i++) printf("  %d ", i);
    printf("\n");
    line();
    for (int y = 0; y < 9; y++) {
        printf("%c  %d │", y == 4 ? 'W' : ' ', y);
        for (int x = 0; x < 9; x++) printf(" 🌲│");
        printf(y == 4 ? "  E\n" : "\n");
        line();
    }
    printf("%24s\n", "S");
}

static Way way(int dy, int dx) {
    if (dy < 0) return dx < 0 ? NW : dx > 0 ? NE : N;
    if (dy > 0) return dx < 0 ? SW : dx > 0 ? SE : S;
    return dx < 0 ? W : dx > 0 ? E : HERE;
}

static const char *name(Way w) {
    switch (w) {
    case N: return "↑ north";
    case NE: return "↗ north-east";
    case E: return "→ east";
    case SE: return "↘ south-east";
    case S: return "↓ south";
    case SW: return "↙ south-west";
    case W: return "← west";
    default: return "↖ north-west";
    }
}

static bool guess(int *y, int *x) {
    printf("Where is it? Type (row,col): ");
    int got = scanf(" (%d ,%d )", y, x);
    while (getchar() != '\n');
    return got == 2 && *y >= 0 && *y < 9 && *x >= 0 && *x < 9;
}

int main(void) {
    srand((unsigned)time(NULL));
    int hy = rand() % 9, hx = rand() % 9, y, x;
    system("clear");
    map();
    for (int hearts = 5; hearts > 0; hearts--) {
        for (int i = 0; i < hearts; i++) printf(RED "♥" OFF);
        printf("\n");
        while (!guess(&y, &x)) printf(RED "Not on the map!\n" OFF);
        printf("Searching");
        for (int i = 0; i < 3; i++) { printf("."); fflush(stdout); usleep(300000); }
        Way w = way(hy - y, hx - x);
        if (w == HERE) { printf("\n🎉 There it is!\n"); return EXIT_SUCCESS; }
        printf("\nTry %s\n", name(w));
    }
    printf("💀 It got away.\n");
    return EXIT_FAILURE;
}
