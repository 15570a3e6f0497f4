#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define N 9

int hurkle_row(void) { return rand() % N; }
int hurkle_col(void) { return rand() % N; }

void print_space(void)
{
    int i, j;
    printf("                 north\n");
    printf("       0  1  2  3  4  5  6  7  8\n");
    for (i = 0; i < N; i++)
    {
        printf("%s %d", i == 4 ? "west" : "    ", i);
        for (j = 0; j < N; j++)
            printf(" . ");
        printf("%s\n", i == 4 ? "east" : "");
    }
    printf("                 south\n");
}

int take_turn(int number)
{
    int r, c;
    int hr = hurkle_row();
    int hc = hurkle_col();

    printf("guess %d (row col)> ", number);
    scanf("%d %d", &r, &c);
    while (!(r >= 0 && r < N && c >= 0 && c < N))
    {
        printf("out of range\nguess %d (row col)> ", number);
        scanf("%d %d", &r, &c);
    }
    if (r == hr && c == hc)
        return 1;
    printf("wrong. move ");
    if (r != hr)
        printf("%s", r < hr ? "south" : "north");
    if (c != hc)
        printf("%s", c < hc ? "east" : "west");
    printf("\n");
    return 0;
}

int main(void)
{
    int g, hit = 0;
    srand(time(0));
    print_space();
    for (g = 1; g <= 5 && !hit; g++)
        hit = take_turn(g);
    if (hit)
        printf("you found the hurkle :)\n");
    else
        printf("the hurkle got away :(\n");
    return 0;
}
