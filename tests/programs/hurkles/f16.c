#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define GRID 9
#define SCANS 5

void radar(int pr, int pc);
void bearing(int pr, int pc, int tr, int tc);
void coordinates(int *pr, int *pc);

int main(void)
{
    int tr, tc, pr = -1, pc = -1, scans = SCANS;

    srand(time(0));
    tr = rand() % GRID;
    tc = rand() % GRID;

    system("clear");
    printf(">>> HURKLE RADAR v1.0 <<<\n");
    radar(pr, pc);
    while (scans > 0) {
        printf("[%d scans left] ", scans);
        coordinates(&pr, &pc);
        scans--;
        system("clear");
        radar(pr, pc);
        if (pr == tr && pc == tc) {
            printf("DIRECT HIT! Hurkle found. Mission accomplished.\n");
            return 0;
        }
        bearing(pr, pc, tr, tc);
    }
    printf("Battery empty. Mission failed.\n");
    return 0;
}

void radar(int pr, int pc)
{
    int i, j;
    printf("             N\n     0 1 2 3 4 5 6 7 8\n");
    for (i = 0; i < GRID; i++) {
        putchar(i == 4 ? 'W' : ' ');
        printf("  %d", i);
        for (j = 0; j < GRID; j++)
            printf((i == pr && j == pc) ? " @" : " .");
        printf("  %c\n", i == 4 ? 'E' : ' ');
    }
    printf("             S\n");
}

void coordinates(int *pr, int *pc)
{
    printf("Scan at ROW COL: ");
    while (scanf("%d %d", pr, pc) == 2) {
        if (*pr >= 0 && *pr < GRID && *pc >= 0 && *pc < GRID)
            return;
        printf("Beyond radar range. Scan at ROW COL: ");
    }
    exit(1);
}

void bearing(int pr, int pc, int tr, int tc)
{
    printf("Signal bearing: ");
    if (tr < pr) putchar('N');
    if (tr > pr) putchar('S');
    if (tc > pc) putchar('E');
    if (tc < pc) putchar('W');
    putchar('\n');
}
