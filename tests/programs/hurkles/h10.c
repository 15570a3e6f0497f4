#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void cave(void);
void shout(int *row, int *col, int myRow, int myCol);
int outside(int a);

int main(void) {
	int row, col, myRow, myCol, torch;

	srand(time(0));
	row = rand() % 9;
	col = rand() % 9;

	puts("It is dark. Somewhere in this cave sleeps a Hurkle.");
	puts("You carry five torches.");
	cave();

	for (torch = 5; torch >= 1; torch--) {
		printf("Torches: %d. Throw one at which row and column? ", torch);
		scanf("%d %d", &myRow, &myCol);
		while (outside(myRow) || outside(myCol)) {
			printf("That is solid rock, not part of the map. Row and column? ");
			scanf("%d %d", &myRow, &myCol);
		}
		if (myRow == row && myCol == col) {
			puts("Two eyes blink back at you. You found the Hurkle!");
			return 0;
		}
		shout(&row, &col, myRow, myCol);
	}
	printf("Your last torch goes out. The Hurkle was at %d %d.\n", row, col);
	return 0;
}

int outside(int a) {
	return !(a > -1 && a < 9);
}

void shout(int *row, int *col, int myRow, int myCol) {
	printf("Snoring echoes from the ");
	if (*row < myRow) {
		printf("north");
		(*row)++;
	} else if (*row > myRow) {
		printf("south");
		(*row)--;
	}
	if (*col < myCol)
		printf("west");
	else if (*col > myCol)
		printf("east");
	puts(".");
}

void cave(void) {
	int u, v;
	puts("            N");
	puts("    0 1 2 3 4 5 6 7 8");
	for (u = 0; u < 9; u++) {
		printf("%c %d", u == 4 ? 'W' : ' ', u);
		for (v = 0; v < 9; v++)
			printf(" %%");
		puts(u == 4 ? " E" : "");
	}
	puts("            S");
}
