/* Hurkle, but you are a fighter pilot */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void scope(int r, int c)
{
    int i, j;
    printf("            N\n    0 1 2 3 4 5 6 7 8\n");
    for (i = 0; i < 9; i++) {
        printf("%c %d", i == 4 ? 'W' : ' ', i);
        for (j = 0; j < 9; j++)
            printf(i == r && j == c ? " A" : " .");
        printf(i == 4 ? " E\n" : "\n");
    }
    printf("            S\n");
}

void fly(int *r, int *c)
{
    char key;
    printf("stick> ");
    while (scanf(" %c", &key) == 1) {
        if (key == '!') return;
        if (key == 'i' && *r > 0) --*r;
        if (key == 'k' && *r < 8) ++*r;
        if (key == 'j' && *c > 0) --*c;
        if (key == 'l' && *c < 8) ++*c;
    }
    exit(0);
}

void callout(int dr, int dc)
{
    const char *t;
    if (dc == 0) t = dr < 0 ? "twelve o'clock" : "six o'clock";
    else if (dc > 0) t = dr < 0 ? "half past one" : dr > 0 ? "half past four" : "three o'clock";
    else t = dr < 0 ? "half past ten" : dr > 0 ? "half past seven" : "nine o'clock";
    printf("Tower: bogey at your %s!\n", t);
}

int main(void)
{
    int r = 4, c = 4, br, bc, nets;
    srand(time(0));
    br = rand() % 9;
    bc = rand() % 9;
    printf("Steer with i j k l and drop a net with ! (like iil!)\n");
    scope(r, c);
    for (nets = 5; nets; nets--) {
        fly(&r, &c);
        scope(r, c);
        if (r == br && c == bc) {
            printf("Tower: that's a bag. Drinks are on us.\n");
            return 0;
        }
        callout(br - r, bc - c);
    }
    printf("Tower: return to base.\n");
    return 0;
}
