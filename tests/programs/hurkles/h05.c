#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* function prototypes */
void print_map(int n);
void get_guess(int *gr, int *gc);
void print_hint(int gr, int gc, int hr, int hc);
void print_result(int guesses, int hr, int hc);

int main(void)
{
   /* variables */
   int hr, hc;
   int gr = -1, gc = -1;
   int guesses = 0;

   /* hide the hurkle */
   srand(time(0));
   hr = rand() % 9;
   hc = rand() % 9;

   /* play */
   print_map(9);
   while (guesses < 5 && !(gr == hr && gc == hc))
   {
      get_guess(&gr, &gc);
      guesses++;
      if (gr != hr || gc != hc)
         print_hint(gr, gc, hr, hc);
   }
   print_result(guesses, hr, hc);
   return 0;
}

void print_result(int guesses, int hr, int hc)
{
   if (guesses < 5)
      printf("Great job, you found the Hurkle!\n");
   else
      printf("Sorry, you are out of guesses. It was at (%d, %d).\n", hr, hc);
}

void get_guess(int *gr, int *gc)
{
   int ok;
   do
   {
      printf("Where do you think the Hurkle is <row> <column>? ");
      scanf("%d %d", gr, gc);
      ok = (*gr >= 0) && (*gr <= 8) && (*gc >= 0) && (*gc <= 8);
      if (!ok)
         printf("Invalid location.\n");
   } while (!ok);
}

void print_hint(int gr, int gc, int hr, int hc)
{
   printf("From there the Hurkle lies to the ");
   if (gr < hr)
      printf("south");
   else if (gr > hr)
      printf("north");
   if (gc < hc)
      printf("east");
   else if (gc > hc)
      printf("west");
   printf(".\n");
}

void print_map(int n)
{
   int i, j;
   printf("               N\n");
   for (i = -1; i < n; i++)
   {
      if (i < 0)
         printf("      ");
      else
         printf("  %c  %d", i == n / 2 ? 'W' : ' ', i);
      for (j = 0; j < n; j++)
      {
         if (i < 0)
            printf(" %d", j);
         else
            printf(" *");
      }
      printf("%s\n", i == n / 2 ? "  E" : "");
   }
   printf("               S\n");
}
