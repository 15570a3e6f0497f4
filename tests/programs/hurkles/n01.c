/* Lab 6. Each turn is a recursive call, and the hint is a sentence in two parts. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void drawMap(void)
{
   int r, c;
   puts("                NORTH");
   printf("        ");
   for (c = 0; c < 9; c++) printf("%d ", c);
   putchar('\n');
   for (r = 0; r < 9; r++) {
      printf("%s %d  ", r == 4 ? "WEST" : "    ", r);
      for (c = 0; c < 9; c++) printf("~ ");
      puts(r == 4 ? " EAST" : "");
   }
   puts("                SOUTH");
}

int askFor(char what)
{
   int n;
   printf("  %c> ", what);
   if (scanf("%d", &n) != 1) {
      scanf("%*s");
      n = -1;
   }
   if (n >= 0 && n <= 8) return n;
   puts("  That is in the sea! 0 to 8, please.");
   return askFor(what);
}

void nudge(int down, int across)
{
   printf("A rustle comes from the ");
   if (down) printf(down > 0 ? "SOUTH" : "NORTH");
   if (down && across) printf(" and ");
   if (across) printf(across > 0 ? "EAST" : "WEST");
   puts("...");
}

int turn(int row, int col, int left)
{
   int r, c;
   if (left == 0) return 0;
   printf("\n[%d left] Give the row (R), then the column (C).\n", left);
   r = askFor('R');
   c = askFor('C');
   if (r == row && c == col) return 1;
   nudge(row - r, col - c);
   return turn(row, col, left - 1);
}

int main(void)
{
   int row, col;
   srand(time(0));
   row = rand() % 9;
   col = rand() % 9;
   drawMap();
   if (turn(row, col, 5)) puts("Gotcha! It squeaks with delight.");
   else printf("Night falls. It was at R%d C%d.\n", row, col);
   return 0;
}
