// Lab 6 Hurkle Game
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void DrawMap();
int Turn(int, int);
void Hint(int, int, int, int);

int guessCount = 0;

int main()
{
	srand(time(0));
	int hurkRow = rand() % 9;
	int hurkCol = rand() % 9;

	printf("Welcome To The Hurkle Game!\n");
	DrawMap();
	while (guessCount < 5)
	{
		if (Turn(hurkRow, hurkCol) == 1)
		{
			printf("You Found The Hurkle In %d Guesses!\n", guessCount);
			return 0;
		}
	}
	printf("Game Over! Location: Row %d Column %d\n", hurkRow, hurkCol);
	return 0;
}

int Turn(int hurkRow, int hurkCol)
{
	int r, c;
	printf("Enter Row And Column: ");
	scanf("%d %d", &r, &c);
	if (r < 0 || r > 8 || c < 0 || c > 8)
	{
		printf("Out Of Bounds!\n");
		return 0;
	}
	guessCount++;
	if (r == hurkRow && c == hurkCol)
		return 1;
	Hint(r, c, hurkRow, hurkCol);
	return 0;
}

void Hint(int r, int c, int hurkRow, int hurkCol)
{
	if (r > hurkRow)
		printf("Try North\n");
	else if (r < hurkRow)
		printf("Try South\n");
	else if (c < hurkCol)
		printf("Try East\n");
	else if (c > hurkCol)
		printf("Try West\n");
	else if (r > hurkRow && c < hurkCol)
		printf("Try Northeast\n");
	else if (r > hurkRow && c > hurkCol)
		printf("Try Northwest\n");
	else if (r < hurkRow && c < hurkCol)
		printf("Try Southeast\n");
	else
		printf("Try Southwest\n");
}

void DrawMap()
{
	printf("\t        North\n\t  0 1 2 3 4 5 6 7 8\n");
	for (int i = 0; i < 9; i++)
	{
		if (i == 4)
			printf("West");
		printf("\t%d", i);
		for (int j = 0; j < 9; j++)
			printf(" X");
		if (i == 4)
			printf("\tEast");
		printf("\n");
	}
	printf("\t        South\n");
}
