/* Lab 06 -- no arrays[], no globals */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum outcome { PLAYING, WON, LOST };

void set_position(int *const row, int *const col);
void display(void);
void read_position(int *const row, int *const col);
enum outcome judge(int dr, int dc, int number);

int main(void)
{
    enum outcome state = PLAYING;
    int row, col, guess_row, guess_col, number = 0;

    srand((unsigned int) time(0));
    set_position(&row, &col);
    printf("Hurkle\n======\nFind the Hurkle in five guesses or fewer.\n");

    while (state == PLAYING) {
        display();
        read_position(&guess_row, &guess_col);
        state = judge(row - guess_row, col - guess_col, ++number);
    }
    printf("The Hurkle was at [%d][%d]. ", row, col);
    printf(state == WON ? "You win!\n" : "You lose!\n");
    return 0;
}

void set_position(int *const row, int *const col)
{
    *col = rand() % 9;
    *row = rand() % 9;
}

void display(void)
{
    int i, j;

    printf("\n                 N\n                 ^\n");
    printf("         0 1 2 3 4 5 6 7 8\n");
    for (i = 0; i < 9; i++) {
        printf("%s  [%d]", i == 4 ? "W <" : "   ", i);
        for (j = 0; j < 9; j++)
            printf(" .");
        printf("%s\n", i == 4 ? " > E" : "");
    }
    printf("                 v\n                 S\n");
}

void read_position(int *const row, int *const col)
{
    char separator;

    while (1) {
        printf("Row and column (a space or a comma between them): ");
        if (scanf("%d%c%d", row, &separator, col) != 3)
            exit(EXIT_FAILURE);
        if (*row < 0)
            printf("Too far north, that is off the map.\n");
        else if (*row > 8)
            printf("Too far south, that is off the map.\n");
        else if (*col < 0)
            printf("Too far west, that is off the map.\n");
        else if (*col > 8)
            printf("Too far east, that is off the map.\n");
        else
            return;
    }
}

enum outcome judge(int dr, int dc, int number)
{
    if (dr == 0 && dc == 0)
        return WON;
    printf("Guess %d missed. Go ", number);
    if (dr) fputs(dr < 0 ? "north" : "south", stdout);
    if (dc) fputs(dc < 0 ? "west" : "east", stdout);
    puts(" next.");
    return number == 5 ? LOST : PLAYING;
}
