/*
 * Iteration and Selection Lab
 */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int
get_random(int range)
{
	srand(time(0));
	return rand() % range;
}

void
put_map(int range)
{
	int i, j;

	printf("                North\n      ");
	for (j = 0; j < range; j++)
		printf("  %d", j);
	printf("\n");
	for (i = 0; i < range; i++) {
		printf("%s %d", i * 2 + 1 == range ? "West" : "    ", i);
		for (j = 0; j < range; j++)
			printf("  +");
		printf("%s\n", i * 2 + 1 == range ? " East" : "");
	}
	printf("                South\n");
}

void
put_ordinal(int n)
{
	switch (n) {
	case 1: printf("First"); break;
	case 2: printf("Second"); break;
	case 3: printf("Third"); break;
	case 4: printf("Fourth"); break;
	default: printf("Last");
	}
}

void
put_hint(int v, int h)
{
	printf("Your next guess should be more to the ");
	if (v != 0)
		printf("%s", v > 0 ? "South" : "North");
	if (v != 0 && h != 0)
		printf(" ");
	if (h != 0)
		printf("%s", h > 0 ? "East" : "West");
	printf(".\n");
}

int
main(void)
{
	int row = get_random(9), col = get_random(9);
	int r, c, n = 1;

	put_map(9);
	do {
		put_ordinal(n);
		printf(" guess (column row): ");
		if (scanf("%d %d", &c, &r) != 2)
			return 1;
		if (r > 8 || r < 0 || c > 8 || c < 0) {
			printf("The map does not go that far.\n");
			continue;
		}
		if (r == row && c == col) {
			printf("Success: the Hurkle has been found.\n");
			return 0;
		}
		put_hint(row - r, col - c);
		n++;
	} while (n <= 5);
	printf("Failure: the Hurkle is still hidden.\n");
	return 0;
}
