#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void intro() {
  system("cls");
  printf("  (\\_/)\n  (o.o)   <- this is a hurkle\n  (> <)\n\n");
  printf("Possible hints: North, North-East, East, South-East,\n");
  printf("South, South-West, West, North-West\n\n");
}

void oneRow(const char *left, int n, const char *right) {
  printf("%4s %d | | | | | | | | | | %s\n", left, n, right);
}

void theMap() {
  printf("              North\n");
  printf("        0 1 2 3 4 5 6 7 8\n");
  oneRow("", 0, "");
  oneRow("", 1, "");
  oneRow("", 2, "");
  oneRow("", 3, "");
  oneRow("West", 4, "East");
  oneRow("", 5, "");
  oneRow("", 6, "");
  oneRow("", 7, "");
  oneRow("", 8, "");
  printf("              South\n");
}

int theHint(int row, int col, int hRow, int hCol) {
  if (hRow == row && hCol == col) return 1;

  printf("Psst... go ");
  if (hRow > row && hCol > col) printf("North-East");
  else if (hRow > row && hCol < col) printf("North-West");
  else if (hRow < row && hCol > col) printf("South-East");
  else if (hRow < row && hCol < col) printf("South-West");
  else if (hRow > row) printf("North");
  else if (hRow < row) printf("South");
  else if (hCol > col) printf("East");
  else printf("West");
  printf("\n");
  return 0;
}

int main() {
  int row, col, hRow, hCol;
  int hearts = 5;

  srand(time(0));
  hRow = rand() % 9;
  hCol = rand() % 9;
  intro();
  theMap();

  while (hearts != 0) {
    printf("Type a row number: ");
    scanf("%d", &row);
    printf("Now a column number: ");
    scanf("%d", &col);
    if (row >= 0 && row < 9 && col >= 0 && col < 9) {
      if (theHint(row, col, hRow, hCol)) {
        printf("Yay! You found the hurkle <3\n");
        return 0;
      }
      hearts--;
    }
    else printf("Whoops, invalid spot! Try again\n");
  }
  printf("Aww, you lost. It was hiding at %d, %d\n", hRow, hCol);
  return 0;
}
