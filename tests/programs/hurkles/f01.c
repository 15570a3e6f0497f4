/* CPE 101 Lab 6: Hurkle */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SIZE 9
#define MAX_GUESSES 5

void printMap(void);
int getRow(void);
int getCol(void);
void giveHint(int row, int col, int hRow, int hCol);

int main(void)
{
   int hRow, hCol, row, col, i;

   srand(time(0));
   hRow = rand() % SIZE;
   hCol = rand() % SIZE;

   printf("Welcome to Hurkle!\n\n");
   printMap();
   for (i = 1; i <= MAX_GUESSES; i++)
   {
      printf("\nGuess #%d\n", i);
      row = getRow();
      col = getCol();
      if (row == hRow && col == hCol)
      {
         printf("You found the Hurkle!\n");
         return 0;
      }
      giveHint(row, col, hRow, hCol);
   }
   printf("\nSorry, you lose. The Hurkle was at row %d, column %d.\n", hRow, hCol);
   return 0;
}

void printMap(void)
{
   int r, c;
   printf("              North\n");
   printf("        0 1 2 3 4 5 6 7 8\n");
   for (r = 0; r < SIZE; r++)
   {
      if (r == 4)
         printf("West  %d", r);
      else
         printf("      %d", r);
      for (c = 0; c < SIZE; c++)
         printf(" .");
      if (r == 4)
         printf("  East");
      printf("\n");
   }
   printf("              South\n");
}

int getRow(void)
{
   int r;
   printf("Enter a row (0-8): ");
   scanf("%d", &r);
   while (r < 0 || r >= SIZE)
   {
      printf("Invalid row. Enter a row (0-8): ");
      scanf("%d", &r);
   }
   return r;
}

int getCol(void)
{
   int c;
   printf("Enter a column (0-8): ");
   scanf("%d", &c);
   while (c < 0 || c >= SIZE)
   {
      printf("Invalid column. Enter a column (0-8): ");
      scanf("%d", &c);
   }
   return c;
}

void giveHint(int row, int col, int hRow, int hCol)
{
   printf("Go ");
   if (hRow < row) printf("north");
   if (hRow > row) printf("south");
   if (hCol > col) printf("east");
   if (hCol < col) printf("west");
   printf(".\n");
}
