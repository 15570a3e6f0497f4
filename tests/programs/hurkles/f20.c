/* written in Dev-C++ */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void title();
void printgrid();
int getx();
int gety();
void tell(int, int, int, int);

int main(int argc, char *argv[]) {
	int x, y, hx, hy, num = 0, win = 0;
	srand(time(0));
	hx = rand()%9 + 1;
	hy = rand()%9 + 1;
	system("cls");
	title();
	printgrid();
	do {
		num++;
		printf("\n~~~ Round %d ~~~\n", num);
		x = getx();
		y = gety();
		if (x == hx && y == hy) win = 1;
		else tell(x, y, hx, hy);
	} while (win == 0 && num < 5);
	if (win == 1) printf("\n*** WINNER *** The Hurkle was at x=%d, y=%d!\n", hx, hy);
	else printf("\n*** GAME OVER *** The Hurkle was at x=%d, y=%d!\n", hx, hy);
	return 0;
}

void title() {
	printf(" _  _ _   _ ___ _  ___    ___ \n");
	printf("| || | | | | _ \\ |/ / |  | __|\n");
	printf("| __ | |_| |   / ' <| |__| _| \n");
	printf("|_||_|\\___/|_|_\\_|\\_\\____|___|\n\n");
}

void printgrid() {
	int x, y;
	printf("             North\n");
	for (y = 9; y > 0; y--) {
		if (y == 5) printf("West %d", y);
		else printf("     %d", y);
		for (x = 1; x < 10; x++) printf(" *");
		if (y == 5) printf(" East");
		printf("\n");
	}
	printf("       1 2 3 4 5 6 7 8 9\n");
	printf("             South\n");
}

int getx() {
	int x = 0;
	while (x < 1 || x > 9) {
		printf("Enter x coordinate (1-9, west to east): ");
		scanf("%d", &x);
	}
	return x;
}

int gety() {
	int y = 0;
	while (y < 1 || y > 9) {
		printf("Enter y coordinate (1-9, south to north): ");
		scanf("%d", &y);
	}
	return y;
}

void tell(int x, int y, int hx, int hy) {
	if (x == hx) {
		if (y < hy) printf("Go North!\n"); else printf("Go South!\n");
	}
	if (x < hx) {
		if (y < hy) printf("Go North East!\n");
		else if (y > hy) printf("Go South East!\n");
		else printf("Go East!\n");
	}
	if (x > hx) {
		if (y < hy) printf("Go North West!\n");
		else if (y > hy) printf("Go South West!\n");
		else printf("Go West!\n");
	}
}
