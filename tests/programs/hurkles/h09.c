/* Hurkle with a little menu */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CELLS 9
#define GUESS_LIMIT 5

void rules(void)
{
   printf("The Hurkle hides in one square. Guess its row and column.\n");
   printf("North is up, south is down, west is left and east is right.\n");
}

void drawHeader(void)
{
   int col;
   printf("%24s\n%7s", "North", "");
   for (col = 0; col < CELLS; col++)
      printf("%3d", col);
   printf("\n");
}

void drawMap(void)
{
   int row, col;
   drawHeader();
   for (row = 0; row < CELLS; row++)
   {
      printf("%-5s%2d", row == 4 ? "West" : "", row);
      for (col = 0; col < CELLS; col++)
         printf("%3c", '.');
      printf("%6s\n", row == 4 ? "East" : "");
   }
   printf("%24s\n", "South");
}

int offMap(int row, int col)
{
   return row < 0 || col < 0 || row > CELLS - 1 || col > CELLS - 1;
}

void hint(int row, int col, int where)
{
   int dr = where / CELLS - row, dc = where % CELLS - col;
   printf("Not quite. Go %s%s.\n", dr ? (dr > 0 ? "south" : "north") : "", dc ? (dc > 0 ? "east" : "west") : "");
}

void game(void)
{
   int where = rand() % (CELLS * CELLS);
   int row, col, taken = 0;

   drawMap();
   while (taken < GUESS_LIMIT)
   {
      printf("Enter row: ");
      if (scanf("%d", &row) != 1) return;
      printf("Enter column: ");
      if (scanf("%d", &col) != 1) return;
      if (offMap(row, col))
      {
         printf("That square is not on the map. You still have %d guesses.\n", GUESS_LIMIT - taken);
         continue;
      }
      taken++;
      if (row * CELLS + col == where)
      {
         printf("You found the Hurkle on guess %d!\n", taken);
         return;
      }
      hint(row, col, where);
   }
   printf("You could not find it. It was in row %d, column %d.\n", where / CELLS, where % CELLS);
}

int main(void)
{
   int choice = 0;
   srand(time(0));
   while (choice != 1 && choice != 3)
   {
      printf("HURKLE\n1) Play\n2) Rules\n3) Quit\nChoice: ");
      if (scanf("%d", &choice) != 1) return 1;
      if (choice == 2) rules();
   }
   if (choice == 1) game();
   printf("See you later.\n");
   return 0;
}
