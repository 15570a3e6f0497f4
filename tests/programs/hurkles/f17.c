// hurkle lab
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void drawIt()
{
  printf("             NORTH\n       0 1 2 3 4 5 6 7 8\n");
  for(int i=0; i<9; i++)
  {
    i==4 ? printf("WEST ") : printf("     ");
    printf("%i",i);
    for(int j=0; j<9; j++)
      printf(" _");
    i==4 ? printf(" EAST\n") : printf("\n");
  }
  printf("             SOUTH\n\n");
}

void readIt(int* r, int* c)
{
  char buf[64];
  while(1)
  {
    printf("Where is it? (row column) ");
    if(fgets(buf, sizeof buf, stdin)==NULL)
      exit(0);
    if(sscanf(buf,"%d %d",r,c)!=2)
      printf("I need two numbers\n");
    else if(*r>8 || *c>8)
      printf("Thats not on the board\n");
    else
      break;
  }
}

void hintIt(int r, int c, int R, int C)
{
  printf("Not there... maybe try");
  if(R<r) printf(" north");
  if(R>r) printf(" south");
  if(C<c) printf(" west");
  if(C>c) printf(" east");
  printf("?\n");
}

int main()
{
  srand(time(0));
  int R=rand()%9, C=rand()%9;
  int r, c;
  drawIt();
  for(int g=1; g<=5; g++)
  {
    readIt(&r,&c);
    if(r==R && c==C)
    {
      printf("Yes!!! Found it on guess %d\n",g);
      return 0;
    }
    if(g<5)
      hintIt(r,c,R,C);
  }
  printf("Out of guesses, it was %d %d\n",R,C);
}
