#include <stdio.h>
#include <time.h>
#include <stdlib.h>

#define MAX 8

/* picks a hiding place */
void place(int *r, int *c)
{
	*r = rand() % MAX;
	*c = rand() % MAX;
}

/* draws the sea */
void chart(void)
{
	int i, j;

	puts("                  N");
	puts("      0  1  2  3  4  5  6  7  8");
	for (i = 0; i <= MAX; ++i) {
		printf(" %c %d", (i == 4) ? 'W' : ' ', i);
		for (j = 0; j <= MAX; ++j)
			printf("  ~");
		puts((i == 4) ? "  E" : "");
	}
	puts("                  S");
}

/* one guess, returns 1 for a hit */
int sail(int r, int c)
{
	int a, b;

	printf("Where to, captain? Give it as (row, column): ");
	if (scanf(" (%d ,%d )", &a, &b) != 2)
		exit(1);
	while (a < 0 || b < 0 || a > MAX || b > MAX) {
		printf("Arr, that be off the chart! Again, (row, column): ");
		if (scanf(" (%d ,%d )", &a, &b) != 2)
			exit(1);
	}
	if (a == r && b == c)
		return 1;
	printf("Empty water. Set sail ");
	if (r < a)
		printf("North");
	if (r > a)
		printf("South");
	if (c < b)
		printf("West");
	if (c > b)
		printf("East");
	puts(", matey!");
	return 0;
}

int main(void)
{
	int r, c, day;

	srand(time(0));
	place(&r, &c);
	puts("Ahoy! The dreaded Hurkle lurks in these waters. We have food for five days.");
	chart();
	for (day = 1; day < 6; ++day) {
		printf("-- Day %d --\n", day);
		if (sail(r, c)) {
			puts("Thar she blows! Ye found the Hurkle!");
			return 0;
		}
	}
	printf("We be out of food. The beast was at (%d, %d).\n", r, c);
	return 0;
}
