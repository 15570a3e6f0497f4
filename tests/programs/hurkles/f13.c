/* Hurkle game with a greeting */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* echo the name one letter at a time since we can't use arrays */
void greet(void) {
    int ch;
    printf("What is your name? ");
    ch = getchar();
    printf("Nice to meet you, ");
    while (ch != '\n' && ch != EOF) {
        putchar(ch);
        ch = getchar();
    }
    printf("! I am the Hurkle and I bet you can't find me.\n\n");
}

void showForest(void) {
    int across, down;
    printf("              (N)\n      ");
    for (across = 0; across < 9; across++) printf(" %d", across);
    for (down = 0; down < 9; down++) {
        printf("\n%s  %d", down == 4 ? "(W)" : "   ", down);
        for (across = 0; across < 9; across++) printf(" ^");
        if (down == 4) printf("  (E)");
    }
    printf("\n              (S)\n");
}

int sign(int n) {
    return (n > 0) - (n < 0);
}

void tease(int down, int across) {
    printf("Hee hee, missed me! I'm ");
    switch (3 * sign(down) + sign(across)) {
        case -4: printf("northwest"); break;
        case -3: printf("north"); break;
        case -2: printf("northeast"); break;
        case -1: printf("west"); break;
        case 1: printf("east"); break;
        case 2: printf("southwest"); break;
        case 3: printf("south"); break;
        case 4: printf("southeast"); break;
    }
    printf(" of you.\n");
}

int pick(const char *question) {
    int n;
    printf("%s", question);
    scanf("%d", &n);
    while (n < 0 || n > 8) {
        printf("Silly, my forest only goes from 0 to 8. %s", question);
        scanf("%d", &n);
    }
    return n;
}

int main(void) {
    int myRow, myCol, k;
    srand(time(0));
    myRow = rand() % 9;
    myCol = rand() % 9;
    greet();
    showForest();
    for (k = 0; k < 5; k++) {
        int col = pick("What column am I in? ");
        int row = pick("What row am I in? ");
        if (row == myRow && col == myCol) {
            printf("Aww, you found me!\n");
            return 0;
        }
        tease(myRow - row, myCol - col);
    }
    printf("I win! I was in column %d, row %d the whole time.\n", myCol, myRow);
    return 0;
}
