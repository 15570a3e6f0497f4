#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void picture(){
    int r,c;
    printf("           -North-\n");
    printf("      0 1 2 3 4 5 6 7 8\n");
    for(r=0;r<=8;r++){
        if(r==4){printf("West");}
        else{printf("    ");}
        printf("%d",r);
        for(c=0;c<=8;c++){printf("|_");}
        if(r==4){printf("|East\n");}
        else{printf("|\n");}}
    printf("           -South-\n");}

int entry(int first){
    int e;
    if(first){printf("row please: ");}
    else{printf("column please: ");}
    scanf("%d",&e);
    if(e<0||e>8){
        printf("nope thats off the map\n");
        e=entry(first);}
    return e;}

void whichway(int r,int c,int r2,int c2){
    if(r2<r&&c2<c){printf("go north-west\n");}
    else if(r2<r&&c2>c){printf("go north-east\n");}
    else if(r2>r&&c2<c){printf("go south-west\n");}
    else if(r2>r&&c2>c){printf("go south-east\n");}
    else if(r2<r){printf("go north\n");}
    else if(r2>r){printf("go south\n");}
    else if(c2<c){printf("go west\n");}
    else{printf("go east\n");}}

int main(){
    int r,c,r2,c2,tries=0,gotit=0;
    srand(time(0));
    r2=rand()%9;
    c2=rand()%9;
    printf("hurkle!! you get 5 tries\n");
    picture();
    while(tries<5||gotit==0){
        r=entry(1);
        c=entry(0);
        tries++;
        if(r==r2&&c==c2){
            gotit=1;
            break;}
        whichway(r,c,r2,c2);}
    if(gotit){printf("yay you found it\n");}
    else{printf("no more tries\n");}
    return 0;}
