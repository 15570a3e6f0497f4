#include <stdlib.h>
#include <stdio.h>
#include <time.h>
#define BOARD 9
#define TRIES 5

int inRange(int n){
  if(n < 0 || n > BOARD){
    return 0;
  }
  return 1;
}

int askFor(char letter){
  int n;
  printf("%c = ", letter);
  scanf("%d", &n);
  while(inRange(n) == 0){
    printf("Invalid input\n%c = ", letter);
    scanf("%d", &n);
  }
  return n;
}

void makeBoard(){
  int x, y;
  printf("              N\n  y\\x ");
  for(x = 0; x < BOARD; x++){
    printf("%d ", x);
  }
  for(y = 0; y < BOARD; y++){
    printf("\n%c  %d  ", y == 4 ? 'W' : ' ', y);
    for(x = 0; x < BOARD; x++){
      printf("- ");
    }
    if(y == 4){
      printf(" E");
    }
  }
  printf("\n              S\n");
}

void makeHint(int dx, int dy){
  if(dy < 0){ printf("The Hurkle is further north.\n"); }
  if(dy > 0){ printf("The Hurkle is further south.\n"); }
  if(dx < 0){ printf("The Hurkle is further west.\n"); }
  if(dx > 0){ printf("The Hurkle is further east.\n"); }
}

int main(){
  int hx, hy, x, y, t;
  srand(time(0));
  hx = rand() % BOARD;
  hy = rand() % BOARD;
  makeBoard();
  for(t = 0; t < TRIES; t++){
    printf("Make a guess! (%d remaining)\n", TRIES - t);
    x = askFor('x');
    y = askFor('y');
    if(x == hx && y == hy){
      printf("Nice, you won!\n");
      return 0;
    }
    makeHint(hx - x, hy - y);
  }
  printf("You lost.\n");
  return 0;
}
