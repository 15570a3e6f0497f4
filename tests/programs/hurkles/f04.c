/*
 * Lab06
 * The player has five guesses to find the hurkle.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#define LIMIT 5

int randomSpot()
{
  return rand() % 9;
}

void showBoard()
{
  int i = 0, j;
  printf("                    N\n    ");
  while (i < 9) { printf("%-4d", i); i++; }
  printf("\n");
  i = 0;
  while (i < 9)
  {
    if (i == 4) printf("W "); else printf("  ");
    printf("%d", i);
    j = 0;
    while (j < 9) { printf("[ ] "); j++; }
    if (i == 4) printf("E");
    printf("\n");
    i++;
  }
  printf("                    S\n");
}

void direction(int gr, int gc, int hr, int hc)
{
  if (gr > hr && gc < hc) printf("Nope! Try going north east\n");
  if (gr > hr && gc > hc) printf("Nope! Try going north west\n");
  if (gr < hr && gc < hc) printf("Nope! Try going south east\n");
  if (gr < hr && gc > hc) printf("Nope! Try going south west\n");
  if (gr > hr && gc == hc) printf("Nope! Try going north\n");
  if (gr < hr && gc == hc) printf("Nope! Try going south\n");
  if (gr == hr && gc < hc) printf("Nope! Try going east\n");
  if (gr == hr && gc > hc) printf("Nope! Try going west\n");
}

int main()
{
  int hr, hc, gr, gc, count;
  srand(time(0));
  hr = randomSpot();
  hc = randomSpot();
  printf("Can you find the Hurkle in 5 tries?\n");
  showBoard();
  for (count = 0; count <= LIMIT; count++)
  {
    do
    {
      printf("Which row? ");
      scanf("%d", &gr);
      printf("Which column? ");
      scanf("%d", &gc);
      if (gr < 0 || gr > 8 || gc < 0 || gc > 8)
        printf("Those need to be 0 to 8.\n");
    } while (gr < 0 || gr > 8 || gc < 0 || gc > 8);
    if (gr == hr && gc == hc)
    {
      printf("YOU WIN\n");
      return 0;
    }
    direction(gr, gc, hr, hc);
  }
  printf("YOU LOSE\n");
  return 0;
}
