/* Hurkle as a state machine. It reads one character at a time, and draws a compass rose. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum state { START, ASK, JUDGE, WON, LOST, DONE };

void rose(void)
{
   printf("   NW  N  NE\n     \\ | /\n   W - + - E\n     / | \\\n   SW  S  SE\n\n");
}

void board(void)
{
   for (int r = -1; r < 9; r++) {
      for (int c = -1; c < 9; c++) {
         if (r < 0 && c < 0) printf("r\\c");
         else if (r < 0) printf("[%d]", c);
         else if (c < 0) printf("[%d]", r);
         else printf("[ ]");
      }
      printf("\n");
   }
}

/* Both numbers as row * 10 + column, or -1 if the line is not two digits on the board. */
int readLine(void)
{
   int ch, digits = 0, value = 0, bad = 0;
   while ((ch = getchar()) != '\n' && ch != EOF) {
      if (isdigit(ch)) { digits++; value = value * 10 + ch - '0'; }
      if (ch == '9' || ch == '-') bad = 1;
   }
   return digits == 2 && !bad ? value : -1;
}

void tell(int dr, int dc)
{
   printf("Hurkle: \"I'm not there! Head ");
   if (dr) putchar(dr < 0 ? 'N' : 'S');
   if (dc) putchar(dc < 0 ? 'W' : 'E');
   printf(". It's easy!\"\n");
}

int main(void)
{
   enum state now = START;
   int row = 0, col = 0, guess = 0, tries = 0;
   while (now != DONE) switch (now) {
      case START:
         srand(time(0));
         row = rand() % 9;
         col = rand() % 9;
         rose();
         board();
         now = ASK;
         break;
      case ASK:
         printf("\nrow col\n> ");
         guess = readLine();
         if (guess >= 0) now = JUDGE;
         else printf("Hurkle: \"I can't hide there.\"\n");
         break;
      case JUDGE:
         tries++;
         if (guess == row * 10 + col) { now = WON; break; }
         tell(row - guess / 10, col - guess % 10);
         now = tries == 5 ? LOST : ASK;
         break;
      case WON: printf("Hurkle: \"Aw, you got me.\"\n"); now = DONE; break;
      default: printf("Hurkle: \"Too slow!\"\n"); now = DONE;
   }
   return 0;
}
