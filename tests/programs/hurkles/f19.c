#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define FOUND 0
#define NORTH 1
#define NORTHEAST 2
#define EAST 3
#define SOUTHEAST 4
#define SOUTH 5
#define SOUTHWEST 6
#define WEST 7
#define NORTHWEST 8

int which_way(int r, int c, int hr, int hc);
void say(int way);
void show(void);
int valid(int n);

int main(void) {
   int hr, hc, r, c, way = -1, tries = 0;
   srand(time(0));
   hr = rand() % 9;
   hc = rand() % 9;
   printf("Let's play Hurkle! Hints use the compass on the map.\n");
   show();
   while (way != FOUND && tries != 5) {
      printf("Try %d\n  row: ", tries + 1);
      scanf("%d", &r);
      if (!valid(r)) { printf("  Bad row!\n"); continue; }
      printf("  col: ");
      scanf("%d", &c);
      if (!valid(c)) { printf("  Bad column! Start the guess over.\n"); continue; }
      way = which_way(r, c, hr, hc);
      say(way);
      tries++;
   }
   if (way != FOUND)
      printf("Too bad, that was your last try.\n");
   return 0;
}

int valid(int n) {
   if (n >= 0 && n <= 8)
      return 1;
   return 0;
}

int which_way(int r, int c, int hr, int hc) {
   if (hr < r && hc == c) return NORTH;
   if (hr < r && hc > c) return NORTHEAST;
   if (hr == r && hc > c) return EAST;
   if (hr > r && hc > c) return SOUTHEAST;
   if (hr > r && hc == c) return SOUTH;
   if (hr > r && hc < c) return SOUTHWEST;
   if (hr == r && hc < c) return WEST;
   if (hr < r && hc < c) return NORTHWEST;
   return FOUND;
}

void say(int way) {
   switch (way) {
   case FOUND: printf("Bingo! You found it!\n"); break;
   case NORTH: printf("Go north\n"); break;
   case NORTHEAST: printf("Go northeast\n"); break;
   case EAST: printf("Go east\n"); break;
   case SOUTHEAST: printf("Go southeast\n"); break;
   case SOUTH: printf("Go south\n"); break;
   case SOUTHWEST: printf("Go southeast\n"); break;
   case WEST: printf("Go west\n"); break;
   case NORTHWEST: printf("Go northwest\n"); break;
   }
}

void show(void) {
   int i, j;
   printf("            N\n    0 1 2 3 4 5 6 7 8\n");
   for (i = 0; i < 9; i++) {
      printf("%s%d", i == 4 ? "W " : "  ", i);
      for (j = 0; j < 9; j++) printf(" +");
      printf("%s\n", i == 4 ? " E" : "");
   }
   printf("            S\n");
}
