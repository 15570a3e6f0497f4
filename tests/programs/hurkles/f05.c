#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LOW = 1, HIGH = 9, TURNS = 5 };

void welcome(void);
void field(void);
int inside(int v);
void sniff(int down, int across);

int main(void) {
  int hideRow, hideCol, row, col, turn;
  srand(time(NULL));
  hideRow = rand() % HIGH + LOW;
  hideCol = rand() % HIGH + LOW;
  welcome();
  field();
  for (turn = 1; turn <= TURNS; turn++) {
    printf("Turn %d of %d - row,column: ", turn, TURNS);
    scanf("%d,%d", &row, &col);
    if (!inside(row) || !inside(col)) {
      printf("That is out of bounds, try again.\n");
      continue;
    }
    if (row == hideRow && col == hideCol) break;
    sniff(hideRow - row, hideCol - col);
  }
  if (turn <= TURNS)
    printf("Woof! There it is! You have found the Hurkle.\n");
  else
    printf("Your dog is tired. The Hurkle was never found.\n");
  return 0;
}

void welcome(void) {
  printf("  / \\__\n (    @\\___\n /         O\n/   (_____/\n/_____/\n");
  printf("You and your dog are tracking a Hurkle. Rows and columns go from 1 to 9.\n\n");
}

void field(void) {
  int r, c;
  printf("               North\n");
  for (r = 0; r <= HIGH; r++) {
    printf(r == 5 ? "West " : "     ");
    for (c = 0; c <= HIGH; c++) {
      if (r == 0 && c == 0) printf("  ");
      else if (r == 0) printf("%2d", c);
      else if (c == 0) printf("%2d", r);
      else printf(" \"");
    }
    printf(r == 5 ? " East\n" : "\n");
  }
  printf("               South\n");
}

int inside(int v) { return v >= LOW && v <= HIGH; }

void sniff(int down, int across) {
  printf("Your dog pulls to the %s%s!\n",
         down < 0 ? "north" : down > 0 ? "south" : "",
         across < 0 ? "west" : across > 0 ? "east" : "");
}
