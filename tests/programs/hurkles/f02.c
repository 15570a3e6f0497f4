#include<stdio.h>
#include<stdlib.h>
#include<time.h>
void grid(){
	int a,b;
	printf("\t\t\t\t\tN\n\t");
	for(a=0;a<9;a++) printf("%d\t",a);
	printf("\n");
	for(a=0;a<9;a++){
		printf("%c  %d\t",a==4?'W':' ',a);
		for(b=0;b<9;b++){
			printf("*\t");
		}
		printf("%c\n",a==4?'E':' ');
	}
	printf("\t\t\t\t\tS\n");
}
int bad(int a,int b){
	return a<0||a>8||b<0||b>8;
}
void clue(int dr,int dc){
	if(dr>0&&dc==0) printf("hint: N\n");
	else if(dr>0&&dc>0) printf("hint: NE\n");
	else if(dr==0&&dc>0) printf("hint: E\n");
	else if(dr<0&&dc>0) printf("hint: SE\n");
	else if(dr<0&&dc==0) printf("hint: S\n");
	else if(dr<0&&dc<0) printf("hint: SW\n");
	else if(dr==0&&dc<0) printf("hint: W\n");
	else printf("hint: NW\n");
}
int main(){
	int r,c,a,b,n=0;
	srand(time(0));
	r=rand()%9;c=rand()%9;
	grid();
	while(n<5){
		printf("row and col: ");
		scanf("%d %d",&a,&b);
		if(bad(a,b)){printf("not on the grid\n");continue;}
		n++;
		if(a==r&&b==c){printf("you got it!!\n");return 0;}
		clue(a-r,b-c);
	}
	printf("game over\n");
	return 0;
}
