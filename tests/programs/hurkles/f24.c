/* Hurkle-peli */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void kartta(void)
{
    int i, j;
    printf("             POHJOINEN\n         A B C D E F G H I\n");
    for (i = 1; i <= 9; i++) {
        printf("%s  %d", i == 5 ? "LANSI" : "     ", i);
        for (j = 0; j < 9; j++)
            printf(" .");
        printf("%s\n", i == 5 ? "  ITA" : "");
    }
    printf("               ETELA\n");
}

void kysy(int *rivi, int *sarake)
{
    char kirjain;
    do {
        printf("Anna ruutu: ");
        if (scanf(" %c%d", &kirjain, rivi) != 2)
            exit(1);
        *sarake = kirjain - 'A' + 1;
    } while (*rivi < 1 || *rivi > 9 || *sarake < 1 || *sarake > 9);
}

void vihje(int a, int b)
{
    if (a < 0)
        puts(b < 0 ? "Mene luoteeseen" : b > 0 ? "Mene koilliseen" : "Mene pohjoiseen");
    else if (a > 0)
        puts(b < 0 ? "Mene lounaaseen" : b > 0 ? "Mene kaakkoon" : "Mene etelaan");
    else
        puts(b < 0 ? "Mene lanteen" : "Mene itaan");
}

int main(void)
{
    int r, s, rivi, sarake, kerta;
    srand(time(0));
    r = rand() % 9 + 1;
    s = rand() % 9 + 1;
    puts("Tervetuloa! Sinulla on viisi arvausta.");
    kartta();
    for (kerta = 0; kerta < 5; kerta++) {
        kysy(&rivi, &sarake);
        if (rivi == r && sarake == s) {
            puts("Onneksi olkoon, voitit!");
            return 0;
        }
        vihje(r - rivi, s - sarake);
    }
    puts("Peli loppui.");
    return 0;
}
