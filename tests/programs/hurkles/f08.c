/* Lab 6. The map is redrawn with an X on your last guess. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define ROWS 9
#define COLS 9
#define CHANCES 5
#define TRUE 1
#define FALSE 0

void drawWorld(int markRow, int markCol);
int readNumber(const char *what, int max);
void printHint(int rowDiff, int colDiff);
int playRound(void);

int main(void)
{
   char again;

   srand(time(0));
   do {
      if (playRound())
         printf("Hooray, you found the Hurkle!\n");
      else
         printf("You didn't find the Hurkle this time.\n");
      printf("Play again? (y/n) ");
      if (scanf(" %c", &again) != 1)
         again = 'n';
   } while (again == 'y' || again == 'Y');
   printf("Goodbye!\n");
   return 0;
}

int playRound(void)
{
   int secretRow = rand() % ROWS;
   int secretCol = rand() % COLS;
   int n, row, col;

   drawWorld(-1, -1);
   for (n = 0; n < CHANCES; n++) {
      row = readNumber("Row", ROWS - 1);
      col = readNumber("Column", COLS - 1);
      if (row == secretRow && col == secretCol)
         return TRUE;
      drawWorld(row, col);
      printHint(secretRow - row, secretCol - col);
      printf("Guesses used: %d/%d\n", n + 1, CHANCES);
   }
   return FALSE;
}

void drawWorld(int markRow, int markCol)
{
   int r, c;

   printf("\n%22s\n       ", "North");
   for (c = 0; c < COLS; c++)
      printf("%d  ", c);
   putchar('\n');
   for (r = 0; r < ROWS; r++) {
      printf("%4s %d", r == ROWS / 2 ? "West" : "", r);
      for (c = 0; c < COLS; c++)
         printf(" %c ", r == markRow && c == markCol ? 'X' : '-');
      if (r == ROWS / 2)
         printf("East");
      putchar('\n');
   }
   printf("%22s\n\n", "South");
}

int readNumber(const char *what, int max)
{
   int value = -1;

   while (TRUE) {
      printf("%s [0-%d]: ", what, max);
      if (scanf("%d", &value) != 1)
         exit(EXIT_FAILURE);
      if (value >= 0 && value <= max)
         return value;
      printf("%d is not allowed.\n", value);
   }
}

void printHint(int rowDiff, int colDiff)
{
   printf("Hint: look further ");
   if (rowDiff != 0)
      printf(rowDiff < 0 ? "north" : "south");
   if (rowDiff != 0 && colDiff != 0)
      printf("-");
   if (colDiff != 0)
      printf(colDiff < 0 ? "west" : "east");
   printf("\n");
}
