/**
 * Program: Hurkle
 * Purpose: practise loops and selection
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/** Prints the game space. */
void printGameSpace(int size) {
    printf("   |");
    for (int column = 0; column < size; column++) {
        printf(" %d", column);
    }
    printf("\n---+------------------\n");
    for (int row = 0; row < size; row++) {
        printf(" %d |", row);
        for (int column = 0; column < size; column++) {
            printf(" ?");
        }
        printf("\n");
    }
}

/** Obtains a legal guess. */
void obtainGuess(int size, int *row, int *column) {
    int legal = 0;
    while (!legal) {
        printf("Please enter the row and column separated by a comma: ");
        scanf("%d, %d", row, column);
        legal = *row >= 0 && *row < size && *column >= 0 && *column < size;
        if (!legal) {
            printf("Both values must be between 0 and %d.\n", size - 1);
        }
    }
}

/** Tells the player which way to travel. */
void reportDirection(int vertical, int horizontal) {
    const char *text;
    if (vertical == 0) {
        text = horizontal > 0 ? "East" : "West";
    } else if (horizontal == 0) {
        text = vertical > 0 ? "South" : "North";
    } else if (vertical > 0) {
        text = horizontal > 0 ? "Southeast" : "Southwest";
    } else {
        text = horizontal > 0 ? "Northeast" : "Northwest";
    }
    printf("Incorrect. You should travel %s.\n", text);
}

int main(void) {
    const int SIZE = 9;
    const int ALLOWED = 5;
    int row, column;

    srand(time(0));
    int targetRow = rand() % SIZE;
    int targetColumn = rand() % SIZE;

    printf("The Hurkle is somewhere in this game space:\n\n");
    printGameSpace(SIZE);
    for (int made = 0; made < ALLOWED; made++) {
        obtainGuess(SIZE, &row, &column);
        if (row == targetRow && column == targetColumn) {
            printf("Correct. You have located the Hurkle.\n");
            return EXIT_SUCCESS;
        }
        reportDirection(targetRow - row, targetColumn - column);
    }
    printf("You have used all %d guesses. The answer was %d, %d.\n", ALLOWED, targetRow, targetColumn);
    return EXIT_SUCCESS;
}
