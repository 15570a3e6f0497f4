#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void Display_Map(void);
int Get_Value(char which);
void Compare(int R, int C, int HR, int HC, int done);

int main(void)
   {
   int HR, HC, R, C;
   int done = 0;
   int Tries = 0;

   srand(time(0));
   HR = rand() % 9;
   HC = rand() % 9;
   printf("FIND THE HURKLE\n---------------\n");
   Display_Map();
   while (Tries < 5 && done == 0)
      {
      R = Get_Value('r');
      C = Get_Value('c');
      Compare(R, C, HR, HC, done);
      Tries++;
      }
   printf("Thanks for playing.\n");
   return 0;
   }

void Display_Map(void)
   {
   int a, b;
   printf("             North\n       0 1 2 3 4 5 6 7 8\n");
   for (a = 0; a <= 8; a++)
      {
      if (a != 4) printf("     %d ", a);
      else printf("West %d ", a);
      for (b = 0; b <= 8; b++)
         {
         printf("# ");
         }
      if (a != 4) printf("\n");
      else printf("East\n");
      }
   printf("             South\n");
   }

int Get_Value(char which)
   {
   int v;
   do
      {
      if (which == 'r') printf("Row guess (0 to 8) => ");
      else printf("Column guess (0 to 8) => ");
      scanf("%d", &v);
      } while (v < 0 || v > 8);
   return v;
   }

void Compare(int R, int C, int HR, int HC, int done)
   {
   if (R == HR && C == HC)
      {
      printf("You found the Hurkle, good job!\n");
      done = 1;
      }
   else if (C == HC) printf("Direction: %s\n", R > HR ? "North" : "South");
   else if (R == HR) printf("Direction: %s\n", C > HC ? "West" : "East");
   else printf("Direction: %s %s\n", R > HR ? "North" : "South", C > HC ? "West" : "East");
   }
