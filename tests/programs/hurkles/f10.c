#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main()
{
int row;
int column;
int userrow;
int usercolumn;
int guesses = 0;
srand(time(0));
row = rand() % 9;
column = rand() % 9;
printf("This is the hurkle game\n");
printf("             North\n");
printf("       0 1 2 3 4 5 6 7 8\n");
printf("     0 x x x x x x x x x\n");
printf("     1 x x x x x x x x x\n");
printf("     2 x x x x x x x x x\n");
printf("     3 x x x x x x x x x\n");
printf("West 4 x x x x x x x x x East\n");
printf("     5 x x x x x x x x x\n");
printf("     6 x x x x x x x x x\n");
printf("     7 x x x x x x x x x\n");
printf("     8 x x x x x x x x x\n");
printf("             South\n");
while (guesses < 5)
{
printf("Please guess the row\n");
scanf("%d", &userrow);
printf("Please guess the column\n");
scanf("%d", &usercolumn);
while (userrow > 8 || userrow < 0 || usercolumn > 8 || usercolumn < 0)
{
printf("That is not a valid guess\n");
printf("Please guess the row\n");
scanf("%d", &userrow);
printf("Please guess the column\n");
scanf("%d", &usercolumn);
}
guesses = guesses + 1;
if (userrow == row && usercolumn == column)
{
printf("Correct! It took you %d guesses\n", guesses);
return 0;
}
else if (userrow > row && usercolumn == column)
printf("The hurkle is to the north\n");
else if (userrow < row && usercolumn == column)
printf("The hurkle is to the south\n");
else if (userrow == row && usercolumn < column)
printf("The hurkle is to the east\n");
else if (userrow == row && usercolumn > column)
printf("The hurkle is to the west\n");
else if (userrow > row && usercolumn < column)
printf("The hurkle is to the northeast\n");
else if (userrow > row && usercolumn > column)
printf("The hurkle is to the northwest\n");
else if (userrow < row && usercolumn < column)
printf("The hurkle is to the southeast\n");
else
printf("The hurkle is to the southwest\n");
}
printf("You ran out of guesses\n");
return 0;
}
