#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void map (void)
{
    int p, q;
    printf ("\n              N\n");
    printf ("      0 1 2 3 4 5 6 7 8\n");
    for (p = 0; p < 9; p = p + 1)
      {
        if (p == 4)
          printf ("W - %d", p);
        else
          printf ("    %d", p);
        for (q = 0; q < 9; q = q + 1)
          printf (" O");
        if (p == 4)
          printf (" - E");
        printf ("\n");
      }
    printf ("              S\n\n");
}

void northsouth (int mine, int its)
{
    if (its < mine) printf ("North");
    if (its > mine) printf ("South");
}

void eastwest (int mine, int its)
{
    if (its < mine) printf ("West");
    if (its > mine) printf ("East");
}

int main (void)
{
    int row1 = rand () % 9;
    int col1 = rand () % 9;
    int row2, col2;
    int guess = 1;

    printf ("Hello and welcome. You have five guesses to find my pet Hurkle.\n");
    map ();
    while (guess < 5)
      {
        printf ("Guess number %d, row first and then column: ", guess);
        scanf ("%d %d", &row2, &col2);
        if (row2 < 0 || col2 < 0 || row2 >= 9 || col2 >= 9)
          printf ("Oops, stay inside the map please.\n");
        else if (row1 == row2 && col1 == col2)
          {
            printf ("You found him, thank you!\n");
            return (0);
          }
        else
          {
            printf ("He is not there. Walk ");
            northsouth (row2, row1);
            eastwest (col2, col1);
            printf (".\n");
            guess = guess + 1;
          }
      }
    printf ("Oh no, he is lost forever.\n");
    return (0);
}
