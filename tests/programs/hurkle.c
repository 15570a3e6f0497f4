/* A correct Hurkle, for testing the checker. Tests replace parts of its text. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void show_map(void) {
    printf("              North\n       0 1 2 3 4 5 6 7 8\n");
    for (int row = 0; row < 9; row++) {
        printf("%-5s%d", row == 4 ? "West" : "", row);
        for (int column = 0; column < 9; column++) printf(" .");
        printf("%s\n", row == 4 ? " East" : "");
    }
    printf("              South\n");
}

void ask(int *row, int *column) {
    printf("Row and column: ");
    scanf("%d %d", row, column);
}

void read_guess(int *row, int *column) {
    ask(row, column);
    while (*row < 0 || *row > 8 || *column < 0 || *column > 8) {
        printf("That is off the map.\n");
        ask(row, column);
    }
}

void give_hint(int down, int across) {
    printf("Go %s", down < 0 ? "north" : down > 0 ? "south" : "");
    printf("%s.\n", across < 0 ? "west" : across > 0 ? "east" : "");
}

int main(void) {
    srand(time(0));
    int its_row = rand() % 9, its_column = rand() % 9;
    int row, column, is_found = 0, turn;
    show_map();
    for (turn = 1; turn <= 5 && !is_found; turn++) {
        read_guess(&row, &column);
        is_found = row == its_row && column == its_column;
        if (!is_found) give_hint(its_row - row, its_column - column);
    }
    if (is_found) printf("You found the Hurkle!\n");
    else printf("Sorry, you never found the Hurkle.\n");
    printf("Goodbye.\n");
    return 0;
}
