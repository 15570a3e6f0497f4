// Space Hurkle
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int sector(void) { return rand() % 9; }

void starChart(void)
{
  int y = 9;
  printf("               N\n");
  while (y--) {
    int x = 0;
    printf(" %c  %d ", y == 4 ? 'W' : ' ', y);
    do { printf(" *"); } while (++x < 9);
    printf("  %c\n", y == 4 ? 'E' : ' ');
  }
  printf("       0 1 2 3 4 5 6 7 8\n               S\n");
}

int launch(int *x, int *y)
{
  printf("Launch probe at (x,y), brackets included: ");
  if (scanf(" ( %d , %d )", x, y) != 2) {
    printf("Transmission garbled. Aborting.\n");
    exit(2);
  }
  if (*x >= 0 && *x <= 8 && *y >= 0 && *y <= 8) return 1;
  printf("No such sector, probe not launched.\n");
  return 0;
}

void telemetry(int dx, int dy)
{
  printf("Probe reports life signs to the");
  if (dy) printf(dy > 0 ? " NORTH" : " SOUTH");
  if (dx) printf(dx > 0 ? " EAST" : " WEST");
  printf(".\n");
}

void mission(void)
{
  int hx = sector(), hy = sector(), x, y, probes = 5;
  starChart();
  while (probes) {
    if (!launch(&x, &y)) continue;
    probes--;
    if (x == hx && y == hy) {
      printf("Contact! You have discovered the Hurkle!\n");
      return;
    }
    telemetry(hx - x, hy - y);
    printf("Probes remaining: %d\n", probes);
  }
  printf("The Hurkle warps out of sector (%d,%d). You lose.\n", hx, hy);
}

int main(void)
{
  char reply = 'y';
  srand(time(0));
  printf("   /\\\n  |  |   SPACE HURKLE\n /|__|\\\n\n");
  while (reply == 'y') {
    mission();
    reply = 'n';
    printf("Would you like to play again? (y/n): ");
    scanf(" %c", &reply);
  }
  return 0;
}
