#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// shows the yard
void yard(void){
   int n;
   printf("                 North\n");
   printf("       0  1  2  3  4  5  6  7  8\n");
   for(n=0;n<9;n++){
      if(n==4)
         printf("West %d .  .  .  .  .  .  .  .  . East\n",n);
      else
         printf("     %d .  .  .  .  .  .  .  .  .\n",n);
   }
   printf("                 South\n");
}

// gets one number
int number(int isRow){
   int n;
   printf("Pick a %s: ",isRow?"row":"column");
   scanf("%d",&n);
   while(n>8||n<0){
      printf("Sorry, 0 through 8 only. Pick a %s: ",isRow?"row":"column");
      scanf("%d",&n);
   }
   return n;
}

// says the hint
void help(int a,int b,int c,int d){
   printf("You guessed row %d, column %d. No Hurkle here.\n",a,b);
   printf("Its tracks lead %s%s.\n",a>c?"north":(a<c?"south":""),b>d?"west":(b<d?"east":""));
}

int main(void){
   int a,b,c,d,left;
   char ready;
   srand(time(0));
   c=rand()%9;
   d=rand()%9;
   printf("A Hurkle got loose in the yard! Are you ready? (y/n): ");
   scanf(" %c",&ready);
   if(ready=='n'||ready=='N'){
      printf("Ok, come back later.\n");
      return 0;
   }
   yard();
   for(left=4;left>=0;left--){
      a=number(1);
      b=number(0);
      if(a==c&&b==d){
         printf("You caught the Hurkle with %d guesses to spare!\n",left);
         return 0;
      }
      help(a,b,c,d);
      printf("%d more to go.\n",left);
   }
   printf("The Hurkle escaped.\n");
   return 0;
}
