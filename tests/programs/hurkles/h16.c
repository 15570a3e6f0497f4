#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MIN 1
#define MAX 9

char initial(void) {
    char c = '?';
    printf("Type the first letter of your name: ");
    scanf(" %c%*[^\n]", &c);
    return c;
}

void safariMap(void) {
    printf("\n                 N O R T H\n       ");
    for (int n = MIN; n <= MAX; n++) printf("%3d", n);
    printf("\n");
    for (int r = MIN; r <= MAX; r++) {
        printf("%s%3d", r == 5 ? "WEST" : "    ", r);
        for (int c = MIN; c <= MAX; c++) printf("  ,");
        printf("%s\n", r == 5 ? "  EAST" : "");
    }
    printf("                 S O U T H\n\n");
}

void aim(int* c, int* r) {
    do {
        printf("Point the camera at column (%d to %d): ", MIN, MAX);
        scanf("%d", c);
        if (*c < MIN || *c > MAX) printf("There is no column %d.\n", *c);
    } while (*c < MIN || *c > MAX);
    do {
        printf("...and row (%d to %d): ", MIN, MAX);
        scanf("%d", r);
        if (*r < MIN || *r > MAX) printf("There is no row %d.\n", *r);
    } while (*r < MIN || *r > MAX);
}

void guide(int c, int r, int hc, int hr) {
    printf("Click! Just grass. ");
    if (r != hr && c != hc)
        printf("Look %s. Also look %s.\n", hr < r ? "north" : "south", hc < c ? "west" : "east");
    else if (r != hr)
        printf("Look due %s.\n", hr < r ? "north" : "south");
    else
        printf("Look due %s.\n", hc < c ? "west" : "east");
}

int main(void) {
    srand(time(0));
    int hr = MIN + rand() % (MAX - MIN + 1);
    int hc = MIN + rand() % (MAX - MIN + 1);
    int c, r, photo = 0;

    printf("HURKLE SAFARI\n");
    char who = initial();
    printf("Okay Ranger %c, you have film for 5 photos.\n", who);
    safariMap();
    while (++photo <= 5) {
        printf("Photo %d\n", photo);
        aim(&c, &r);
        if (c == hc && r == hr) {
            printf("Click! You got the Hurkle! Well done, Ranger %c.\n", who);
            return 0;
        }
        guide(c, r, hc, hr);
    }
    printf("Out of film. It was napping in column %d, row %d.\n", hc, hr);
    return 0;
}
